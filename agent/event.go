package agent

import (
	"hash/crc32"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/secret"
)

// EventVersion is the version of the JSON of a run's events.
const EventVersion = 1

// An EventKind says what happened.
type EventKind string

// The kinds of event, each with the fields that it sets.
const (
	EventStart   EventKind = "start"    // Version, Goal, Facts
	EventObserve EventKind = "observe"  // Glance
	EventDecide  EventKind = "decide"   // Decision
	EventGate    EventKind = "approval" // Risk, and Note: pending, allowed or denied
	EventAct     EventKind = "act"      // Action, as it is about to be sent
	EventVerify  EventKind = "verify"   // Outcome
	EventCopy    EventKind = "copy"     // Value
	EventUndo    EventKind = "undo"     // Outcome
	EventNote    EventKind = "note"     // Note
	EventEnd     EventKind = "end"      // Result
)

// An Event is one thing that happened in a run. It holds no secret.
type Event struct {
	Kind EventKind `json:"kind"`
	At   time.Time `json:"at"`
	Step int       `json:"step"`

	Version  int             `json:"version,omitempty"`
	Goal     string          `json:"goal,omitempty"`
	Facts    []Fact          `json:"facts,omitempty"`
	Glance   *Glance         `json:"view,omitempty"`
	Decision *turnout.Record `json:"decision,omitempty"`
	Risk     *Risk           `json:"risk,omitempty"`
	Action   *Action         `json:"action,omitempty"`
	Outcome  *Step           `json:"outcome,omitempty"`
	Value    *Value          `json:"value,omitempty"`
	Note     string          `json:"note,omitempty"`
	Result   *Result         `json:"result,omitempty"`
}

// A Glance is as much of a view as a log needs.
type Glance struct {
	URL      string   `json:"url"`
	Title    string   `json:"title"`
	Controls int      `json:"controls"`
	Dialog   string   `json:"dialog,omitempty"`
	Errors   []string `json:"errors,omitempty"`
	// TextSum tells a listener whether the page's text has changed.
	TextSum uint32 `json:"-"`
}

func glanceAt(v View) *Glance {
	return &Glance{URL: v.URL, Title: v.Title, Controls: len(v.Controls), Dialog: v.Dialog, Errors: v.Errors, TextSum: crc32.ChecksumIEEE([]byte(v.Text))}
}

func (r *run) emit(e Event) {
	if r.opts.OnEvent != nil {
		e.At, e.Step = time.Now().UTC(), r.step
		r.opts.OnEvent(secret.Scrubbed(&r.secrets, e))
	}
}
