package prose

import (
	"slices"
	"strings"

	"github.com/turnout/turnout/provider/local/internal/cue"
)

// Echoes reports whether two plain texts share a topical word, in some form.
func Echoes(text, other string) bool { return CountEchoes(text, other) > 0 }

// CountEchoes counts the topical words of text that other has too, in some form.
func CountEchoes(text, other string) (n int) {
	others := strings.Fields(other)
	for word := range strings.FieldsSeq(text) {
		isForm := func(o string) bool { return sameStem(word, o) }
		if IsTopical(word) && slices.ContainsFunc(others, isForm) && !cue.Negation.In(word) {
			n++
		}
	}
	return n
}

// stemLetters is how many letters two words must share to be forms of one.
const stemLetters = 4

// sameStem reports whether two words differ only in their endings.
func sameStem(short, long string) bool {
	if len(short) > len(long) {
		short, long = long, short
	}
	switch {
	case len(short) >= stemLetters: // "booked" and "booking"
		return strings.HasPrefix(long, short[:max(stemLetters, len(short)-len("ed"))])
	case len(short) == stemLetters-1: // "fee" and "fees", but not "feeling"
		return strings.HasPrefix(long, short) && len(long) <= stemLetters
	}
	return short == long
}

// Denied returns the topical words that a plain text negates, with spaces
// between: "interested" for "they are not interested".
func Denied(text string) string {
	var words []string
	for _, denial := range cue.Denial.All(text) {
		if word := denial[strings.LastIndexByte(denial, ' ')+1:]; IsTopical(word) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
