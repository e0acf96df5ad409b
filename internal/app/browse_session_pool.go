package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
)

// The default limits of [Sessions].
const (
	// DefaultMaxSessions bounds memory: each holds a page, of 50 MB or more.
	DefaultMaxSessions = 8
	// DefaultSessionIdle outlasts an agent's edit and rebuild between two looks at a page.
	DefaultSessionIdle = 30 * time.Minute
)

// Sessions are pages that are kept, by name, from one call to the next. They
// are safe for concurrent use.
type Sessions struct {
	chromium *Chromium
	most     int
	idle     time.Duration

	mu   sync.Mutex
	open map[string]*slot
}

// A slot holds a session, and lets one caller at it at a time.
type slot struct {
	turn    chan struct{} // full while someone has the session
	session *Session      // nil until it has opened, and once it has closed
	callers int           // those who have it or wait for it
	expiry  *time.Timer
}

// NewSessions returns room for most sessions, each of which is closed once it has been idle.
func NewSessions(c *Chromium, most int, idle time.Duration) *Sessions {
	return &Sessions{chromium: c, most: most, idle: idle, open: map[string]*slot{}}
}

// With waits for its turn at the named session, and calls use.
func (s *Sessions) With(ctx context.Context, name string, use func(*Session) error) error {
	return s.hold(ctx, name, false, func(at *slot) error {
		if at.session == nil {
			return fmt.Errorf("the session %q ended with its browser; open it again", name)
		}
		return use(at.session)
	})
}

// Visit is [Sessions.With] for a session that may be new. If so, it opens at the
// visit's address; if not, it gains the visit's secrets and stays where it is.
func (s *Sessions) Visit(ctx context.Context, name string, v Visit, use func(session *Session, isNew bool) error) error {
	return s.hold(ctx, name, true, func(at *slot) error {
		isNew := at.session == nil
		if isNew {
			tab, err := s.chromium.Open(ctx, v)
			if err != nil {
				return err
			}
			at.session = &Session{Tab: tab}
		} else if len(v.Cookies) > 0 {
			return errors.New("cookies are set only when a session opens; close this one first")
		}
		at.session.keep(v.Secrets)
		return use(at.session, isNew)
	})
}

// Close ends the named session.
func (s *Sessions) Close(ctx context.Context, name string) error {
	return s.hold(ctx, name, false, func(at *slot) error {
		at.close()
		return nil
	})
}

func (s *Sessions) hold(ctx context.Context, name string, create bool, use func(*slot) error) error {
	at, err := s.join(name, create)
	if err != nil {
		return err
	}
	defer s.leave(name, at)
	select {
	case at.turn <- struct{}{}:
		defer func() { <-at.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if at.session != nil && !at.session.Alive() {
		at.close()
	}
	return use(at)
}

func (s *Sessions) join(name string, create bool) (*slot, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := s.open[name]
	switch {
	case at != nil:
	case !create:
		return nil, fmt.Errorf("there is no session %q; open it first (one that is idle for %s is closed)", name, s.idle)
	case len(s.open) >= s.most:
		return nil, fmt.Errorf("no more than %d sessions may be open; close one of %s", s.most, strings.Join(slices.Sorted(maps.Keys(s.open)), ", "))
	default:
		at = &slot{turn: make(chan struct{}, 1)}
		s.open[name] = at
	}
	if at.callers++; at.expiry != nil {
		at.expiry.Stop()
		at.expiry = nil
	}
	return at, nil
}

// leave starts the clock on a session that nobody else wants.
func (s *Sessions) leave(name string, at *slot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at.callers--; at.callers > 0 {
		return
	}
	if at.session == nil {
		delete(s.open, name)
		return
	}
	var expiry *time.Timer
	expiry = time.AfterFunc(s.idle, func() {
		s.mu.Lock()
		unwanted := at.expiry == expiry
		if unwanted {
			delete(s.open, name)
		}
		s.mu.Unlock()
		if unwanted {
			at.close()
		}
	})
	at.expiry = expiry
}

func (at *slot) close() {
	if at.session != nil {
		_ = at.session.Close() // a page that will not close goes with its browser
		at.session = nil
	}
}
