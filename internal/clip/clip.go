// Package clip shortens text for a person or a model to read.
package clip

import (
	"fmt"
	"strings"
)

// To returns text cut to length characters, with an ellipsis if it was longer.
func To(text string, length int) string {
	if len(text) <= length {
		return text
	}
	if short := fmt.Sprintf("%.*s", length, text); short != text {
		return short + "…"
	}
	return text
}

// OneLine returns text with one space for each run of white space, and none at its ends.
func OneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Quote returns text on one line, cut to length, in quotes that JSON need not escape.
func Quote(text string, length int) string {
	return "“" + To(OneLine(text), length) + "”"
}
