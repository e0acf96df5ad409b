package suite

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/turnout/turnout/flow"
)

// A Case is one conversation and what is expected of it.
type Case struct {
	// Name ties the case to its earlier results; by default it is the first message.
	Name string   `json:"name,omitempty"`
	Tags []string `json:"tags,omitempty" file:"inline"`
	// Start is the state to begin in; by default, the flow's initial state.
	Start string `json:"start,omitempty"`
	// Data is what the application supplies at the start.
	Data map[string]any `json:"data,omitempty" file:"inline"`
	// Now, a date or an RFC 3339 time, sets the case's clock, which only [Step.Wait] moves.
	Now string `json:"now,omitempty"`
	// Stubs stand in for the application.
	Stubs []Stub `json:"stubs,omitempty"`
	Turns []Step `json:"turns"`

	// File and Line say where the case was read from.
	File string `json:"-"`
	Line int    `json:"-"`
}

// A Stub answers an action as soon as a turn calls for it.
type Stub struct {
	Action string `json:"action" file:"short"`
	// Event is the answer; by default, "done." and the action's name.
	Event string         `json:"event,omitempty"`
	Data  map[string]any `json:"data,omitempty" file:"inline"`
}

// A Step is one message, event or wait, and what should hold once the stubs have
// answered it. Every check that is set must hold.
type Step struct {
	Say string `json:"say,omitempty" file:"short"`
	// Event is sent as if by the application, with Data.
	Event string         `json:"event,omitempty"`
	Data  map[string]any `json:"data,omitempty" file:"inline"`
	// Wait, such as "30s", lets time pass.
	Wait string `json:"wait,omitempty"`

	// State lists states that must be active. They may be parents.
	State []string `json:"state,omitempty" file:"single"`
	// Moved says whether the conversation must move or stay.
	Moved *bool `json:"moved,omitempty"`
	// Values must equal the conversation's values and data. One that is nil must be unknown.
	Values map[string]any `json:"values,omitempty" file:"inline"`
	// Actions names all the actions that must be called for, in order.
	Actions []string `json:"actions,omitempty" file:"inline"`
	// ReplyContains and ReplyExcludes ignore letter case.
	ReplyContains []string `json:"reply_contains,omitempty" file:"single"`
	ReplyExcludes []string `json:"reply_excludes,omitempty" file:"single"`
	// ReplyMatches is a regular expression, in the syntax of package regexp.
	ReplyMatches string `json:"reply_matches,omitempty"`
}

// checksRoute reports whether the step says where the conversation should be.
func (s Step) checksRoute() bool { return len(s.State) > 0 || s.Moved != nil }

func (s Step) checksAnything() bool {
	return s.checksRoute() || len(s.ReplyContains) > 0 || len(s.ReplyExcludes) > 0 || s.ReplyMatches != ""
}

// routeFailure says how turn went astray, if it did.
func (s Step) routeFailure(turn flow.Turn) string {
	outcome := "stayed in " + list(turn.State)
	if turn.Moved {
		outcome = "moved to " + list(turn.State)
	}
	switch {
	case slices.ContainsFunc(s.State, func(id string) bool { return !slices.Contains(turn.State, id) }):
		return fmt.Sprintf("expected %s, but it %s", list(s.State), outcome)
	case s.Moved == nil || *s.Moved == turn.Moved:
		return ""
	case *s.Moved:
		return "expected a move, but it " + outcome
	}
	return "expected it to stay, but it " + outcome
}

// failures lists the checks that turn does not meet.
func (s Step) failures(turn flow.Turn) []string {
	var failures []string
	if failure := s.routeFailure(turn); failure != "" {
		failures = append(failures, failure)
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
		if matched, _ := regexp.MatchString(s.ReplyMatches, turn.Reply); !matched { // validate has compiled it
			failures = append(failures, fmt.Sprintf("the reply does not match /%s/", s.ReplyMatches))
		}
	}
	return failures
}

// begin returns the conversation that the case's first message meets.
func (c Case) begin(f *flow.Flow) (flow.Conversation, error) {
	if c.Start == "" {
		return f.Start(), nil
	}
	return f.StartAt(c.Start)
}

// digest identifies what the case does and expects; its name and tags do not count.
func (c Case) digest() string { return digest(Case{Start: c.Start, Turns: c.Turns}) }

func digest(v any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(v) // text and flags always encode
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

func list(ids []string) string { return strings.Join(ids, " + ") }
