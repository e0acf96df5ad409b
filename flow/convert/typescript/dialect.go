package typescript

import (
	"fmt"
	"slices"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/lazy"
)

// dialectNotes names each pattern of a flow and its cases that JavaScript would refuse or read differently.
func dialectNotes(def flow.Definition, cases []suite.Case) (notes []string) {
	note := func(owner, pattern string, pieces *lazy.Regexp) {
		if syntax := onlyRE2(pattern, pieces); syntax != "" {
			text := fmt.Sprintf("%s uses `%s`, which JavaScript does not read as RE2 does; rewrite `%s` without it.", owner, syntax, pattern)
			if !slices.Contains(notes, text) {
				notes = append(notes, text)
			}
		}
	}
	for state := range def.All() {
		for _, field := range state.Collect {
			note(fmt.Sprintf("The pattern of %q", field.Name), field.Pattern, fieldPieces)
		}
	}
	for _, c := range cases {
		for _, turn := range c.Turns {
			note("A case's reply_matches", turn.ReplyMatches, replyPieces)
		}
	}
	return notes
}

// The pieces of a pattern that matter. The runner itself takes some flags off the front.
const (
	category  = `\\p\{[A-Z][a-z]?\}` // a general one; a script needs "Script=" in JavaScript
	ownSyntax = `\\[pP](?:\{[^}]*\}|.)|\\x\{\w*\}|\\[AzQa]|\[:\^?[a-z]+:\]|\(\?P<|\(\?[imsU-]+[:)]`
	pieces    = category + `|(` + ownSyntax + `)|\\.`
)

var (
	fieldPieces = lazy.Compile(`^\(\?i+\)|` + pieces)
	replyPieces = lazy.Compile(`^\(\?[ims]+\)|` + pieces)
)

// onlyRE2 returns the first piece of a pattern that RE2 alone understands, or "".
func onlyRE2(pattern string, pieces *lazy.Regexp) string {
	for _, at := range pieces.FindAllStringSubmatchIndex(pattern, -1) {
		if start, end := at[2], at[3]; start >= 0 {
			return pattern[start:end]
		}
	}
	return ""
}
