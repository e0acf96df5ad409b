package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxSpelledWords is within what the encoder reads.
const maxSpelledWords = 50

// SpelledWords returns the first words of text, as they are written. It leaves
// out numbers, codes and punctuation, which are alike in every language.
func SpelledWords(text string) []string {
	words := strings.FieldsFunc(WithoutCodes(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	return words[:min(len(words), maxSpelledWords)]
}

var (
	// foreignWords are common in German, Dutch, the Romance languages, Turkish,
	// Indonesian or romanised Hindi, and not English. The encoder knows many of
	// them whole, so a phrase made of them does not come apart.
	foreignWords = Set(`der das ein eine ist und ich nicht mein meine wo wie bitte kein sie zu auf het een niet ik mijn
		el la mi mis un una que por para con es en del de quiero puedo gracias hola
		le les une je pas est mon vous du il che sono di uma meu minha eu nao
		bir ve bu yok ne saya tidak yang hai nahi kya mera meri mujhe ka ki ko kab`)
	// sharedWords are English function words that are common in those languages too.
	sharedWords = Set(`a an me no so in on as am do was will he has`)
)

// Foreignness returns how many more of the words mark another language than mark English.
func Foreignness(words []string) (lead int) {
	for _, word := range words {
		word = strings.ToLower(word)
		accented := len(word) > utf8.RuneCountInString(word)
		switch {
		case foreignWords[word], accented && len(words) > 1:
			lead++
		case functionWords[word] && !sharedWords[word]:
			lead--
		}
	}
	return lead
}
