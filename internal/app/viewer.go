package app

import (
	"context"
	"math"
	"sync"

	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/workspace"
)

// A Viewer runs the browser agent for people to watch, and keeps what it did. Each
// change in a run is published as a "browser_run". It is safe for concurrent use.
type Viewer struct {
	db        *store.DB
	folder    *workspace.Folder
	providers *Providers
	demo      *Demo
	node      *node
	chromium  *Chromium

	watched   crew[struct{}]
	stages    sync.Map // ID → *stage, of watched runs and suites' attempts alike
	followers followers
}

func newViewer(s *Service) *Viewer {
	chromium := newChromium(context.Background(), browser.Options{}) // never with a kept profile, which could hold the studio's cookie
	return &Viewer{db: s.DB, folder: s.Folder, providers: s.Providers, demo: s.Demo, node: s.node, chromium: chromium}
}

// Shun keeps the browser from a port of this machine: the server's own. Call it before any run.
func (v *Viewer) Shun(port uint16) { v.chromium.opts = browser.Options{ShunPort: port} }

// Close stops every run, and the browser.
func (v *Viewer) Close() error {
	v.watched.dismiss()
	return v.chromium.Close()
}

// Answer allows or skips the step that the given entry asked about.
func (v *Viewer) Answer(ctx context.Context, id string, seq int, allow bool) error {
	if v.answerHere(id, seq, allow) {
		return nil
	}
	if _, err := v.db.BrowserRun(ctx, id); err != nil {
		return err
	}
	if taken, err := v.node.ask(ctx, store.Note{Topic: answerStep, ID: id, Seq: seq, Yes: allow}); taken || err != nil {
		return err
	}
	return fault.Conflict("that step no longer waits for an answer")
}

// answerHere reports whether the step waited on this node.
func (v *Viewer) answerHere(id string, seq int, allow bool) bool {
	s, ok := v.stage(id)
	return ok && s.gate.answer(seq, allow)
}

// Stop ends a run. One that has ended is left as it is.
func (v *Viewer) Stop(ctx context.Context, id string) (store.BrowserRun, error) {
	if err := v.watched.halt(ctx, id); err != nil {
		return store.BrowserRun{}, err
	}
	run, err := v.db.BrowserRun(ctx, id)
	if err != nil || run.Status != store.Running {
		return run, err
	}
	if run.Source != store.FromViewer {
		return run, fault.Conflict("this run is part of a suite's run or of an upload; stop that instead")
	}
	if _, err := v.node.ask(ctx, store.Note{Topic: stopRun, ID: id}); err != nil {
		return run, err
	}
	return v.db.BrowserRun(ctx, id)
}

// Delete stops a run and forgets it.
func (v *Viewer) Delete(ctx context.Context, id string) error {
	run, err := v.Stop(ctx, id)
	if err != nil {
		return err
	}
	if run.Source == store.FromSuite {
		return fault.Conflict("this run is part of a suite's run; delete that instead")
	}
	return v.db.DeleteBrowserRun(ctx, id)
}

// Follow returns a channel that is ready whenever a run or its screen has changed
// since it was last read. It carries nothing, so a slow follower holds nothing up.
func (v *Viewer) Follow(id string) (changed <-chan struct{}, stop func()) {
	changed, unfollow := v.followers.follow(id)
	s, ok := v.stage(id)
	if !ok {
		return changed, unfollow
	}
	s.adjust(func() { s.viewers++ })
	return changed, func() {
		unfollow()
		s.adjust(func() { s.viewers-- })
	}
}

// Screens counts the live pictures that a run under way on this node has had.
func (v *Viewer) Screens(id string) (n int) {
	if s, ok := v.stage(id); ok {
		_, n = s.latest()
	}
	return n
}

// Screen returns the newest JPEG of a run: a live one, or else its last key frame.
func (v *Viewer) Screen(ctx context.Context, id string) ([]byte, error) {
	if s, ok := v.stage(id); ok {
		if jpeg, _ := s.latest(); jpeg != nil {
			return jpeg, nil
		}
	}
	return v.db.Frame(ctx, id, math.MaxInt32)
}
