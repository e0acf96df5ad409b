package app

import (
	"context"
	"reflect"
	"sync"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/browselog"
)

// pictureWait is how long a run waits for a key frame of a page that is stuck.
const pictureWait = 3 * time.Second

// A camera knows when a stage needs a key frame. Each costs Chromium more than
// a click does, so none is taken of a page that has not changed.
type camera struct {
	// shooting is waited for before the stage's recorder, or the fields below, are used.
	shooting sync.WaitGroup
	outdated bool          // the last key frame is from before an action
	seen     *agent.Glance // at the last look
}

// illustrate records an event, with its target's box, and a picture if the page may look different.
func (s *stage) illustrate(life context.Context, page *browser.Page, e agent.Event) {
	entry, action := browselog.Of(e), e.Action
	if e.Risk != nil {
		action = &e.Risk.Action
	}
	var moved bool
	if action != nil && action.Verb != agent.Scroll { // revealing its target would be a scroll of its own
		ctx, cancel := context.WithTimeout(life, pictureWait)
		entry.Box, moved = page.Reveal(ctx, action.Target)
		cancel()
	}
	s.shooting.Wait()
	if asks(e) {
		s.gate.open(s.seq + 1) // before anybody can hear of it
	}

	switch {
	case e.Kind == agent.EventObserve && (s.outdated || !reflect.DeepEqual(e.Glance, s.seen)):
		s.seen = e.Glance
		s.shooting.Go(func() { s.addPictured(life, page, entry) }) // while the run decides what to do
		return
	case moved, s.outdated && action != nil, e.Kind == agent.EventEnd && (s.outdated || !e.Result.Success):
		s.addPictured(life, page, entry)
	default:
		s.add(entry)
	}
	s.outdated = s.outdated || e.Kind == agent.EventAct || e.Kind == agent.EventUndo
}

func (s *stage) addPictured(life context.Context, page *browser.Page, entry browselog.Entry) {
	ctx, cancel := context.WithTimeout(life, pictureWait)
	defer cancel()
	var err error
	if entry.Screenshot, err = page.Screenshot(ctx); err != nil {
		entry.Box = nil // it would be drawn on an older picture
	}
	s.outdated = err != nil
	s.add(entry)
}
