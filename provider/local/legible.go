package local

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An encoder breaks words that it does not know into small pieces, and then
// finds all such texts alike. English takes about 0.25 pieces a letter and 1.1 a word.
const (
	maxPiecesPerLetter = 0.7 // beyond it, the script is unknown
	maxPiecesPerWord   = 1.6 // beyond it, the language is
	sparePieces        = 3   // allow a short text one rare word
	sentenceWords      = 4   // shorter texts may be jargon in any language
	strangePieces      = 4   // more than its words: with no English among them, a text is not just misspelt
	legibilitySample   = 200 // texts are enough to judge thousands by
)

// reads reports whether the encoder can make sense of the texts as a whole.
func (r *reader) reads(texts ...string) bool {
	var letters, pieces, words, sentencePieces float64
	var foreignLead int // how many more texts are foreign than not
	for chunk := range slices.Chunk(texts, 1+len(texts)/legibilitySample) {
		plain := spelledWords(chunk[0])

		tokens := r.encoder.Tokens(strings.Join(plain, " "))
		length := utf8.RuneCountInString(strings.Join(plain, ""))
		count := len(tokens) - 2 // all but [CLS] and [SEP]
		for _, token := range tokens {
			if token == r.encoder.Unknown() {
				count += length / len(plain) // as bad as spelling the word out
			}
		}
		if isForeign(plain, count >= len(plain)+strangePieces) {
			foreignLead++
		} else {
			foreignLead--
		}
		letters += float64(length)
		pieces += float64(count)
		if len(plain) >= sentenceWords {
			words += float64(len(plain))
			sentencePieces += float64(count)
		}
	}
	return foreignLead <= 0 && pieces < maxPiecesPerLetter*letters && sentencePieces <= maxPiecesPerWord*words+sparePieces
}

// understands reports whether English cues and the encoder, if there is one, apply to text.
func (d *Decider) understands(text string) bool {
	if d.reader != nil {
		return d.reader.reads(text)
	}
	return !isForeign(spelledWords(text), false)
}

// spelledWords returns the first words of text. It leaves out numbers, codes
// and punctuation, which come apart in every language.
func spelledWords(text string) []string {
	words := slices.DeleteFunc(strings.Fields(text), func(word string) bool { return strings.ContainsAny(word, "0123456789@") })
	words = strings.FieldsFunc(strings.Join(words, " "), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	return words[:min(len(words), legibilitySample/4)] // within what the encoder reads
}

var (
	// foreignWords are common in German, Dutch, the Romance languages, Turkish,
	// Indonesian or romanised Hindi, and not English. The encoder knows many of
	// them whole, so a phrase made of them does not come apart.
	foreignWords = wordSet(`der das ein eine ist und ich nicht mein meine wo wie bitte kein sie zu auf het een niet ik mijn
		el la mi mis un una que por para con es en del de quiero puedo gracias hola
		le les une je pas est mon vous du il che sono di uma meu minha eu nao
		bir ve bu yok ne saya tidak yang hai nahi kya mera meri mujhe ka ki ko kab`)
	// sharedWords are English function words that are common in those languages too.
	sharedWords = wordSet(`a an me no so in on as am do was will he has`)
)

// isForeign reports whether more of the words mark another language than mark
// English. If the text is strange to the encoder, it needs a mark of English.
func isForeign(words []string, strange bool) bool {
	var lead int
	if strange && len(words) > 1 {
		lead++
	}
	for _, word := range words {
		switch word = strings.ToLower(word); {
		case foreignWords[word], len(words) > 1 && len(word) > utf8.RuneCountInString(word):
			lead++
		case functionWords[word] && !sharedWords[word]:
			lead--
		}
	}
	return lead > 0
}
