package qa

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/turnout/turnout/agent"
)

// An eventLog keeps an attempt's events as JSON Lines, if it has a folder. Each
// leg runs from a start to an end, and a note says why the attempt did not pass.
type eventLog struct {
	dir, name string
	listener  func(agent.Event)

	out     *os.File
	started bool
	err     error
}

func openLog(dir, name string) *eventLog {
	l := &eventLog{dir: dir, name: name}
	if dir != "" {
		l.out, l.err = os.Create(filepath.Join(dir, l.file()))
	}
	return l
}

func (l *eventLog) file() string { return l.name + ".jsonl" }

// downloads returns the folder for what the attempt downloads, or "" if there is none.
func (l *eventLog) downloads() string {
	if l.dir == "" {
		return ""
	}
	return filepath.Join(l.dir, l.name+"-downloads")
}

func (l *eventLog) write(e agent.Event) {
	if l.started = true; l.listener != nil {
		l.listener(e)
	}
	if l.out != nil && l.err == nil {
		l.err = json.NewEncoder(l.out).Encode(e)
	}
}

// close ends the log of an attempt at the named case, and returns its file's name.
func (l *eventLog) close(name string, a Attempt) (file string, err error) {
	l.listener = nil // it has been told that the page is closed
	now, problem := time.Now().UTC(), cmp.Or(a.Error, a.Failure)
	if !l.started {
		l.write(agent.Event{Kind: agent.EventStart, At: now, Version: agent.EventVersion, Goal: name})
		l.write(agent.Event{Kind: agent.EventEnd, At: now, Result: &agent.Result{Status: agent.Errored, Reason: problem, Values: []agent.Value{}, Steps: []agent.Step{}}})
	}
	if problem != "" {
		l.write(agent.Event{Kind: agent.EventNote, At: now, Note: "the case did not pass: " + problem})
	}
	if l.out == nil {
		return "", l.err
	}
	_ = os.Remove(l.downloads()) // only if it is empty
	return l.file(), errors.Join(l.err, l.out.Close())
}
