package app

import (
	"context"
	"sync"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/browselog"
	"github.com/turnout/turnout/internal/store"
)

// pictureWait is how long a run waits for a key frame of a page that is stuck.
const pictureWait = 3 * time.Second

// A stage is a run under way. It adds key frames to the run's events and, while
// anybody follows the run, keeps the one latest picture of its screen.
type stage struct {
	*recorder
	gate    gate
	changed func()
	acted   bool // since the last key frame

	casting sync.Mutex // held by the screencast
	mu      sync.Mutex
	page    *browser.Page
	viewers int
	endCast context.CancelFunc
	screen  []byte
	screens int // counts them
}

// raise stores a new run and sets its stage. It must be followed by [Viewer.strike].
func (v *Viewer) raise(run store.BrowserRun) (*stage, error) {
	s := &stage{recorder: v.record(run), changed: func() { v.followers.tell(run.ID) }}
	v.stages.Store(run.ID, s) // first, so that whoever hears of the run finds it
	if err := v.save(run); err != nil {
		_ = v.strike(s) // it has no entries
		return nil, err
	}
	return s, nil
}

// strike ends a stage's screencast, and waits until its entries are stored.
func (v *Viewer) strike(s *stage) error {
	s.adjust(func() { s.page = nil })
	v.stages.Delete(s.run.ID)
	return s.flush()
}

func (v *Viewer) stage(id string) (*stage, bool) {
	s, ok := v.stages.Load(id)
	if !ok {
		return nil, false
	}
	return s.(*stage), true
}

// present gives the stage its page, and returns who is to hear the run's events.
func (s *stage) present(life context.Context, page *browser.Page) (hear func(agent.Event)) {
	s.adjust(func() { s.page = page })
	return func(e agent.Event) {
		if asks(e) {
			s.gate.open(s.seq + 1) // before anybody can hear of it
		}
		s.add(s.illustrate(life, page, e))
	}
}

// illustrate adds a picture to an event if the page may look different, and its target's box.
func (s *stage) illustrate(ctx context.Context, page *browser.Page, e agent.Event) browselog.Entry {
	ctx, cancel := context.WithTimeout(ctx, pictureWait)
	defer cancel()
	entry, action := browselog.Of(e), e.Action
	if e.Risk != nil {
		action = &e.Risk.Action
	}
	stale := s.acted || s.picture == nil
	wanted := e.Kind == agent.EventObserve || stale && (action != nil || e.Kind == agent.EventEnd)
	if action != nil && action.Verb != agent.Scroll { // revealing its target would be a scroll of its own
		var moved bool
		entry.Box, moved = page.Reveal(ctx, action.Target)
		wanted = wanted || moved
	}
	if wanted {
		var err error
		if entry.Screenshot, err = page.Screenshot(ctx); err != nil {
			entry.Box = nil // it would be drawn on an older picture
		}
		s.acted = err != nil
	}
	s.acted = s.acted || e.Kind == agent.EventAct || e.Kind == agent.EventUndo
	return entry
}

// adjust makes a change, and then has the screencast run only if there is a page and a viewer.
func (s *stage) adjust(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	switch wanted := s.page != nil && s.viewers > 0; {
	case wanted && s.endCast == nil:
		var ctx context.Context
		ctx, s.endCast = context.WithCancel(context.Background())
		go s.cast(ctx, s.page)
	case !wanted && s.endCast != nil:
		s.endCast()
		s.endCast, s.screen = nil, nil
	}
}

func (s *stage) cast(ctx context.Context, page *browser.Page) {
	s.casting.Lock()
	defer s.casting.Unlock()
	page.Screencast(ctx, func(jpeg []byte) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if ctx.Err() == nil {
			s.screen, s.screens = jpeg, s.screens+1
			s.changed()
		}
	})
}

func (s *stage) latest() (jpeg []byte, number int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.screen, s.screens
}
