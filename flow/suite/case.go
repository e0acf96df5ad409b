package suite

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"
	"time"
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
