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
	legibilitySample   = 200 // texts are enough to judge thousands by
)

// reads reports whether the encoder can make sense of the texts as a whole.
func (r *reader) reads(texts ...string) bool {
	var letters, pieces, words, sentencePieces float64
	for chunk := range slices.Chunk(texts, 1+len(texts)/legibilitySample) {
		// Numbers, codes and punctuation come apart in every language.
		plain := strings.Fields(chunk[0])
		plain = slices.DeleteFunc(plain, func(word string) bool { return strings.ContainsAny(word, "0123456789@") })
		plain = strings.FieldsFunc(strings.Join(plain, " "), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
		plain = plain[:min(len(plain), legibilitySample/4)] // within what the encoder reads

		tokens := r.encoder.Tokens(strings.Join(plain, " "))
		length := utf8.RuneCountInString(strings.Join(plain, ""))
		count := len(tokens) - 2 // all but [CLS] and [SEP]
		for _, token := range tokens {
			if token == r.encoder.Unknown() {
				count += length / len(plain) // as bad as spelling the word out
			}
		}
		letters += float64(length)
		pieces += float64(count)
		if len(plain) >= sentenceWords {
			words += float64(len(plain))
			sentencePieces += float64(count)
		}
	}
	return pieces < maxPiecesPerLetter*letters && sentencePieces <= maxPiecesPerWord*words+sparePieces
}
