package cli

import (
	"cmp"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/secret"
)

// A watcher follows a run, for a person and for the log.
type watcher struct {
	screen page
	url    string
	log    *os.File
	logged []agent.Event
	err    error // the log's first
}

func newWatcher(cmd *cobra.Command, log string, quiet bool) (w *watcher, err error) {
	w = &watcher{screen: errorPage(cmd)}
	if quiet {
		w.screen = page{io.Discard}
	}
	if log != "" {
		w.log, err = os.OpenFile(log, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600) // it holds pages' text
	}
	return w, err
}

func (w *watcher) write(e agent.Event) {
	if w.log != nil && w.err == nil {
		w.logged, w.err = append(w.logged, e), writeJSON(w.log, e)
	}
}

// forget writes the log again, without a value that has turned out to be a
// password. What has gone into a pipe cannot be called back.
func (w *watcher) forget(password string) {
	if w.log == nil || w.err != nil {
		return
	}
	if info, err := w.log.Stat(); err == nil && !info.Mode().IsRegular() {
		return
	}
	_, err := w.log.Seek(0, io.SeekStart)
	w.err = cmp.Or(err, w.log.Truncate(0))
	var hidden secret.Set
	hidden.Add(password)
	events := secret.Scrubbed(&hidden, w.logged)
	w.logged = nil
	for _, e := range events {
		w.write(e)
	}
}

func (w *watcher) hear(e agent.Event) {
	w.write(e)
	switch e.Kind {
	case agent.EventObserve:
		if e.Glance.URL != w.url {
			w.url = e.Glance.URL
			w.screen.line(faint, "    %s", strings.TrimSpace(e.Glance.Title+"  "+w.url))
		}
	case agent.EventVerify:
		style := plain
		if !e.Outcome.Worked() {
			style = wary
		}
		w.screen.line(style, "%2d  %s  (%.2f)", e.Step, e.Outcome, e.Outcome.Confidence)
	case agent.EventUndo:
		w.screen.line(wary, "%2d  %s", e.Step, e.Outcome)
	case agent.EventNote:
		w.screen.line(faint, "    %s", e.Note)
	}
}

func (w *watcher) close() error {
	if w.log == nil {
		return nil
	}
	return cmp.Or(w.err, w.log.Close())
}
