package app

import (
	"context"
	"sync"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/store"
)

// A stage is a run under way. It adds key frames to the run's events and, while
// anybody follows the run, keeps the one latest picture of its screen.
type stage struct {
	*recorder
	gate    gate
	changed func()
	camera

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
	s.shooting.Wait()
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
	return func(e agent.Event) { s.illustrate(life, page, e) }
}

// forget takes a password out of all that the run has stored.
func (s *stage) forget(password string) {
	s.shooting.Wait()
	s.redact(password)
	s.outdated = true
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
