// Package browselog is the log of a browser run as the viewer shows it: events
// with their pictures. It writes such logs, and reads them back, along with those
// of `turnout browse`, `turnout qa` and JevOnly.
package browselog

import (
	"encoding/json"
	"io"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
)

// A log is JSON Lines: a header, and then the entries.
const (
	format  = "turnout-browser-log"
	version = 1
)

// An Entry is an event, and what was on the screen.
type Entry struct {
	// Seq counts from 1.
	Seq int `json:"seq"`
	agent.Event
	// Text says in words what the event's action was, or what came of it.
	Text string `json:"text,omitempty"`
	// Frame is the Seq of the latest entry that brought a picture, and Box is
	// where the action's target is in that picture.
	Frame int          `json:"frame,omitempty"`
	Box   *browser.Box `json:"box,omitempty"`
	// Screenshot is the JPEG that this entry brings, if it does.
	Screenshot []byte `json:"screenshot,omitempty"`
}

// Of returns the entry for an event, with no number or picture yet.
func Of(e agent.Event) Entry {
	entry := Entry{Event: e}
	switch {
	case e.Action != nil:
		entry.Text = e.Action.String()
	case e.Risk != nil:
		entry.Text = e.Risk.Action.String()
	case e.Outcome != nil:
		entry.Text = e.Outcome.String()
	}
	return entry
}

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// Begin writes a log's header, and returns what writes each entry.
func Begin(w io.Writer) (write func(Entry) error, err error) {
	lines := json.NewEncoder(w)
	lines.SetEscapeHTML(false)
	return func(e Entry) error { return lines.Encode(e) }, lines.Encode(header{format, version})
}
