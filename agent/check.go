package agent

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/clip"
)

// A Check is something that code can confirm about the end of a run.
type Check struct {
	// Name completes "expected …": the text "Saved".
	Name  string
	Holds func(view View, values []Value) bool
}

// TextContains checks that the page shows text. Letter case matters, and the
// amount of white space does not.
func TextContains(text string) Check {
	return Check{
		Name:  fmt.Sprintf("the text %q", text),
		Holds: func(view View, _ []Value) bool { return view.Shows(text) },
	}
}

// URLContains checks that the address contains text, escaped or not.
func URLContains(text string) Check {
	return Check{
		Name: fmt.Sprintf("an address with %q", text),
		Holds: func(view View, _ []Value) bool {
			unescaped, _ := url.QueryUnescape(view.URL)
			return text != "" && (strings.Contains(view.URL, text) || strings.Contains(unescaped, text))
		},
	}
}

// AnswerContains checks that some value that was read contains text.
func AnswerContains(text string) Check {
	return Check{
		Name: fmt.Sprintf("an answer with %q", text),
		Holds: func(_ View, values []Value) bool {
			return text != "" && slices.ContainsFunc(values, func(v Value) bool { return strings.Contains(v.Text, text) })
		},
	}
}

// Shows reports whether text can be read in the view. What a field holds does
// not count: the agent may have typed it.
func (v View) Shows(text string) bool {
	text = clip.OneLine(text)
	has := func(s string) bool { return strings.Contains(s, text) || strings.Contains(clip.OneLine(s), text) }
	return text != "" && (has(v.Text) || has(v.Dialog) || has(strings.ReplaceAll(v.Text, " | ", " ")) ||
		slices.ContainsFunc(v.Controls, func(c Control) bool { return c.Role != RoleWindow && c.Role != RolePage && has(c.Name) }))
}

// unmet returns the names of the checks that do not hold.
func unmet(checks []Check, view View, values []Value) []string {
	var names []string
	for _, check := range checks {
		if !check.Holds(view, values) {
			names = append(names, check.Name)
		}
	}
	return names
}
