package suite

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/turnout/turnout/flow"
)

// checksRoute reports whether the step says where the conversation should be.
func (s Step) checksRoute() bool { return len(s.State) > 0 || s.Moved != nil }

func (s Step) checksAnything() bool {
	return s.checksRoute() || len(s.Values) > 0 || s.Actions != nil ||
		len(s.ReplyContains) > 0 || len(s.ReplyExcludes) > 0 || s.ReplyMatches != ""
}

// routeFailure says how turn went astray, if it did.
func (s Step) routeFailure(f *flow.Flow, turn flow.Turn) string {
	outcome := "stayed in " + list(turn.State)
	if turn.Moved {
		outcome = "moved to " + list(turn.State)
	}
	switch {
	case slices.ContainsFunc(s.State, func(id string) bool { return !f.Inside(turn.State, id) }):
		return fmt.Sprintf("expected %s, but it %s", list(s.State), outcome)
	case s.Moved == nil || *s.Moved == turn.Moved:
		return ""
	case *s.Moved:
		return "expected a move, but it " + outcome
	}
	return "expected it to stay, but it " + outcome
}

// failures lists the checks that turn does not meet.
func (s Step) failures(f *flow.Flow, turn flow.Turn) []string {
	var failures []string
	if failure := s.routeFailure(f, turn); failure != "" {
		failures = append(failures, failure)
	}
	for _, name := range keys(s.Values) {
		if want, got := spelt(s.Values[name]), spelt(turn.Values[name]); got != want {
			failures = append(failures, fmt.Sprintf("expected %s to be %s, but it is %s", name, want, got))
		}
	}
	if called := names(turn.Actions); s.Actions != nil && !slices.Equal(called, s.Actions) {
		failures = append(failures, fmt.Sprintf("expected the actions [%s], but got [%s]", strings.Join(s.Actions, ", "), strings.Join(called, ", ")))
	}
	says := func(text string) bool { return strings.Contains(strings.ToLower(turn.Reply), strings.ToLower(text)) }
	for _, text := range s.ReplyContains {
		if !says(text) {
			failures = append(failures, fmt.Sprintf("the reply does not contain %q", text))
		}
	}
	for _, text := range s.ReplyExcludes {
		if says(text) {
			failures = append(failures, fmt.Sprintf("the reply contains %q", text))
		}
	}
	if s.ReplyMatches != "" {
		if matched, _ := regexp.MatchString(s.ReplyMatches, turn.Reply); !matched { // it has been validated
			failures = append(failures, fmt.Sprintf("the reply does not match /%s/", s.ReplyMatches))
		}
	}
	return failures
}

// spelt returns a value as JSON, in which equal values look alike whatever their Go types.
func spelt(value any) string {
	if value == nil {
		return "unknown"
	}
	text, err := json.Marshal(value)
	if err != nil {
		return fmt.Sprint(value)
	}
	return string(text)
}

func names(calls []flow.Call) []string {
	all := make([]string, len(calls))
	for i, call := range calls {
		all[i] = call.Name
	}
	return all
}
