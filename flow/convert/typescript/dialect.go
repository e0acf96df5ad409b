package typescript

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
)

// dialectNotes names each pattern of a flow and its cases that JavaScript would refuse or read differently.
func dialectNotes(def flow.Definition, cases []suite.Case) (notes []string) {
	note := func(owner, pattern, flags string) {
		if syntax := onlyRE2(pattern, flags); syntax != "" {
			text := fmt.Sprintf("%s uses `%s`, which JavaScript does not read as RE2 does; rewrite `%s` without it.", owner, syntax, pattern)
			if !slices.Contains(notes, text) {
				notes = append(notes, text)
			}
		}
	}
	for state := range def.All() {
		for _, field := range state.Collect {
			note(fmt.Sprintf("The pattern of %q", field.Name), field.Pattern, "i")
		}
	}
	for _, c := range cases {
		for _, turn := range c.Turns {
			note("A case's reply_matches", turn.ReplyMatches, "ims")
		}
	}
	return notes
}

// onlyRE2 returns the first piece of a pattern that RE2 alone understands, or "".
// The runner itself takes the given flags off the front.
func onlyRE2(pattern, flags string) string {
	if pattern == "" {
		return ""
	}
	const (
		shared = `\\p\{[A-Z][a-z]?\}` // a general category; a script needs "Script=" in JavaScript
		own    = `\\[pP](?:\{[^}]*\}|.)|\\x\{\w*\}|\\[AzQa]|\[:\^?[a-z]+:\]|\(\?P<|\(\?[imsU-]+[:)]`
	)
	pieces := regexp.MustCompile(`^\(\?[` + flags + `]+\)|` + shared + `|(` + own + `)|\\.`)
	for _, piece := range pieces.FindAllStringSubmatch(pattern, -1) {
		if piece[1] != "" {
			return piece[1]
		}
	}
	return ""
}
