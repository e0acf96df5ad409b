package suite

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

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
	// Now, a date or an RFC 3339 time, sets the case's clock, which only
	// [Step.Wait] moves; by default, [DefaultNow].
	Now string `json:"now,omitempty"`
	// Stubs stand in for the application.
	Stubs []Stub `json:"stubs,omitempty"`
	Turns []Step `json:"turns"`

	// File and Line say where the case was read from.
	File string `json:"-"`
	Line int    `json:"-"`
}

// A Stub answers an action as soon as a turn calls for it. Several for one action
// answer in order, and the last repeats.
type Stub struct {
	Action string `json:"action" file:"short"`
	// Event is the answer; by default, "done." and the action's name.
	Event string         `json:"event,omitempty"`
	Data  map[string]any `json:"data,omitempty" file:"inline"`
}

func (s Stub) event() string { return cmp.Or(s.Event, "done."+s.Action) }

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
	// Actions names all the actions that must be called for, in order. If it is
	// empty but not nil, there must be none.
	Actions []string `json:"actions,omitzero" file:"inline"`
	// ReplyContains and ReplyExcludes ignore letter case.
	ReplyContains []string `json:"reply_contains,omitempty" file:"single"`
	ReplyExcludes []string `json:"reply_excludes,omitempty" file:"single"`
	// ReplyMatches is a regular expression, in the syntax of package regexp.
	ReplyMatches string `json:"reply_matches,omitempty"`
}

// input says what the step does, as `flow chat` would take it.
func (s Step) input() string {
	switch {
	case s.Wait != "":
		return "/wait " + s.Wait
	case s.Event != "":
		return "/event " + s.Event
	}
	return s.Say
}

func (s Step) delay() (time.Duration, error) {
	delay, err := time.ParseDuration(s.Wait)
	if err != nil || delay < 0 {
		return 0, fmt.Errorf("%q is not a delay; write it like 30s or 1h30m", s.Wait)
	}
	return delay, nil
}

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

// clock returns the time at which the case begins.
func (c Case) clock() (time.Time, error) {
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if now, err := time.Parse(layout, cmp.Or(c.Now, DefaultNow)); err == nil {
			return now, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time; write it like 2027-03-14 or 2027-03-14T09:30:00Z", c.Now)
}

// digest identifies what the case does and expects; its name and tags do not count.
func (c Case) digest() string {
	c.Name, c.Tags = "", nil
	return digest(c)
}

func digest(v any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(v) // all that a file can hold encodes
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

func list(ids []string) string { return strings.Join(ids, " + ") }
