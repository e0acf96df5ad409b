package qa

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/secret"
	"github.com/turnout/turnout/internal/textfile"
)

const (
	// RolePrefix starts the names of the files that belong to a role's sign-in.
	RolePrefix = "@"
	// DidNotPass starts the note that ends the log of such an attempt. Each leg of
	// it runs from a start to an end, and they may all have succeeded.
	DidNotPass = "the case did not pass: "
)

// An eventLog keeps an attempt's events as JSON Lines, if it has a folder. It
// writes them at the end, as a value may be known for a secret only once it has
// been typed into a password field.
type eventLog struct {
	dir, name string
	events    []agent.Event
}

func (l *eventLog) file() string { return l.name + ".jsonl" }

// downloads returns the folder for what the attempt downloads, or "" if there is none.
func (l *eventLog) downloads() string {
	if l.dir == "" {
		return ""
	}
	return filepath.Join(l.dir, l.name+"-downloads")
}

// close writes the log of an attempt at the named case, and returns its file's name.
func (l *eventLog) close(name string, a Attempt, hidden *secret.Set) (file string, err error) {
	if l.dir == "" {
		return "", nil
	}
	now, problem := time.Now().UTC(), cmp.Or(a.Error, a.Failure)
	if len(l.events) == 0 {
		l.events = []agent.Event{
			{Kind: agent.EventStart, At: now, Version: agent.EventVersion, Goal: name},
			{Kind: agent.EventEnd, At: now, Result: &agent.Result{Status: agent.Errored, Reason: problem, Values: []agent.Value{}, Steps: []agent.Step{}}},
		}
	}
	if problem != "" {
		l.events = append(l.events, agent.Event{Kind: agent.EventNote, At: now, Note: DidNotPass + problem})
	}
	var text bytes.Buffer
	for _, e := range l.events {
		if err := json.NewEncoder(&text).Encode(secret.Scrubbed(hidden, e)); err != nil {
			return "", err
		}
	}
	_ = os.Remove(l.downloads()) // only if it is empty
	return l.file(), textfile.Write(filepath.Join(l.dir, l.file()), text.Bytes())
}
