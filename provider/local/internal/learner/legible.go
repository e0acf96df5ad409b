package learner

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/turnout/turnout/provider/local/internal/prose"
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

// Reads reports whether the encoder can make sense of the texts as a whole.
func (r *Reader) Reads(texts ...string) bool {
	var letters, pieces, sentenceLength, sentencePieces float64
	var foreignLead int // how many more texts are foreign than not
	for chunk := range slices.Chunk(texts, 1+len(texts)/legibilitySample) {
		words := prose.SpelledWords(chunk[0])
		length, count := r.measure(words)
		letters += float64(length)
		pieces += float64(count)
		if len(words) >= sentenceWords {
			sentenceLength += float64(len(words))
			sentencePieces += float64(count)
		}

		foreignness := prose.Foreignness(words)
		if len(words) > 1 && count >= len(words)+strangePieces {
			foreignness++ // so strange a text needs a mark of English
		}
		if foreignness > 0 {
			foreignLead++
		} else {
			foreignLead--
		}
	}
	return foreignLead <= 0 && pieces < maxPiecesPerLetter*letters && sentencePieces <= maxPiecesPerWord*sentenceLength+sparePieces
}

// measure returns how many letters the words have, and how many pieces the encoder breaks them into.
func (r *Reader) measure(words []string) (letters, pieces int) {
	letters = utf8.RuneCountInString(strings.Join(words, ""))
	tokens := r.encoder.Tokens(strings.Join(words, " "))
	pieces = len(tokens) - 2 // all but [CLS] and [SEP]
	for _, token := range tokens {
		if token == r.encoder.Unknown() {
			pieces += letters / len(words) // as bad as spelling the word out
		}
	}
	return letters, pieces
}

// IsEnglish reports whether English cues and the encoder, if there is one, apply to text.
func (lr *Learner) IsEnglish(text string) bool {
	if lr.reader != nil {
		return lr.reader.Reads(text)
	}
	return prose.Foreignness(prose.SpelledWords(text)) <= 0
}
