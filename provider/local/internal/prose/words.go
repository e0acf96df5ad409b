package prose

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Words returns text's words in lower case and without apostrophes. In
// scripts that use no spaces each character is a word, and so is each emoji.
func Words(text string) []string {
	var spaced strings.Builder
	for _, r := range norm.NFKC.String(text) {
		switch {
		case r == '\'' || r == '’':
		case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.So):
			spaced.WriteString(" " + string(r) + " ")
		case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r):
			spaced.WriteRune(unicode.ToLower(r))
		default:
			spaced.WriteByte(' ')
		}
	}
	return strings.Fields(spaced.String())
}

// Plain returns text's [Words] with a space between each two, which is how cues read it.
func Plain(text string) string { return strings.Join(Words(text), " ") }

// WithoutCodes returns text less any number, code or address. Those say nothing
// about its topic or its language.
func WithoutCodes(text string) string {
	isCode := func(field string) bool { return strings.ContainsAny(field, "0123456789@") }
	return strings.Join(slices.DeleteFunc(strings.Fields(text), isCode), " ")
}

var functionWords = Set(`a an the i im ive id me my we us our you your he she it its they them their this that thats
	these those there here is am are was were be been being do does did have has had can could will would shall should may
	might must to of in on at for with from by about as into and or but if so then than what whats which who how when where
	why please just some any something want wants need needs like get got know tell yes no true false
	up down out off over back away`)

// Set returns the words of a list that has spaces between them.
func Set(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// IsFunctionWord reports whether a word is one of the commonest in English, which any text may have.
func IsFunctionWord(word string) bool { return functionWords[word] }

// IsTopical reports whether a word says something about what a text is about.
func IsTopical(word string) bool {
	return !functionWords[word] && strings.ContainsFunc(word, unicode.IsLetter)
}

// HasTopic reports whether any word of text is topical.
func HasTopic(text string) bool { return slices.ContainsFunc(Words(text), IsTopical) }
