package browser

import (
	"strings"
	"unicode"

	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/lazy"
)

var (
	// amount matches a number with nothing but symbols around it: $1,200.50.
	amount     = lazy.Compile(`^[^\pL\d.-]*(-?[\d,]*\.?\d+)[^\pL\d]*$`)
	dialPrefix = lazy.Compile(`^\+\d{1,3}\D`)
)

// sameEntry reports whether a field holds what was typed, allowing for how a mask spaces and punctuates it.
func sameEntry(typed, held string) bool {
	if clip.OneLine(typed) == clip.OneLine(held) {
		return true
	}
	if a, b := amount.FindStringSubmatch(typed), amount.FindStringSubmatch(held); a != nil && b != nil {
		switch ours, theirs := a[1], b[1]; {
		case strings.ContainsAny(ours+theirs, ".-"): // a point or a sign is no mere punctuation
			return sameNumber(strings.ReplaceAll(ours, ",", ""), strings.ReplaceAll(theirs, ",", ""))
		case hasDecimalComma(ours) && !strings.Contains(theirs, ","):
			return false
		}
	}
	if !strings.ContainsFunc(typed, unicode.IsDigit) || strings.Contains(typed, "@") { // only numbers and codes are masked
		return strings.EqualFold(typed, held) || typed == "" && essence(held) == ""
	}
	bare := essence(typed)
	return bare == essence(held) || bare == essence(dialPrefix.ReplaceAllString(held, ""))
}

// hasDecimalComma tells 1,5 from 1,500.
func hasDecimalComma(figure string) bool {
	at := strings.LastIndex(figure, ",")
	return at >= 0 && len(figure[at:]) != len(",000")
}

// essence returns the letters and digits of text, in lower case.
func essence(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
