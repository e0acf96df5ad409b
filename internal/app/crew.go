package app

import (
	"context"
	"errors"
	"sync"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
)

// Why a run ended early.
var (
	errStopped  = errors.New("stopped on request")
	errShutDown = errors.New("the server shut down; start the run again")
	errCutOff   = errors.New("the server ended without warning; start the run again")
)

// A crew is the runs of one kind that are under way in this process. Browser runs
// join it directly and are never queued, as a job is stored and they hold secrets.
// The zero value is ready to use.
type crew[T any] struct {
	mu      sync.Mutex
	members map[string]member[T]
	closed  bool
}

type member[T any] struct {
	run  T
	stop context.CancelCauseFunc
	// ended is closed once its outcome is stored.
	ended chan struct{}
}

// join adds a run, unless admit objects to it beside the others. The run lasts
// until life ends, and must then call leave.
func (c *crew[T]) join(id string, run T, admit func(others []T) error) (life context.Context, leave func(), err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed {
		return nil, nil, fault.Conflict("the server is shutting down")
	}
	var others []T
	for _, m := range c.members {
		others = append(others, m.run)
	}
	if err := admit(others); err != nil {
		return nil, nil, err
	}
	life, stop := context.WithCancelCause(context.Background())
	m := member[T]{run: run, stop: stop, ended: make(chan struct{})}
	if c.members == nil {
		c.members = map[string]member[T]{}
	}
	c.members[id] = m
	return life, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.members, id)
		stop(nil)
		close(m.ended)
	}, nil
}

func (c *crew[T]) find(id string) (member[T], bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	m, ok := c.members[id]
	return m, ok
}

// halt stops a run, if it is under way, and waits for it to leave.
func (c *crew[T]) halt(ctx context.Context, id string) error {
	m, ok := c.find(id)
	if !ok {
		return nil
	}
	m.stop(errStopped)
	select {
	case <-m.ended:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// dismiss stops every run, waits for them, and admits no more.
func (c *crew[T]) dismiss() {
	c.mu.Lock()
	c.closed = true
	var leaving []chan struct{}
	for _, m := range c.members {
		m.stop(errShutDown)
		leaving = append(leaving, m.ended)
	}
	c.mu.Unlock()
	for _, ended := range leaving {
		<-ended
	}
}

// finalStatus returns how a run stands that has ended, early if there is a reason.
func finalStatus(early error) (status store.RunStatus, why string) {
	switch {
	case errors.Is(early, errStopped):
		return store.Stopped, ""
	case errors.Is(early, errShutDown):
		return store.Stopped, early.Error()
	case early != nil:
		return store.Failed, early.Error()
	}
	return store.Done, ""
}

// blame returns why life was ended, if it was and that led to err.
func blame(life context.Context, err error) error {
	if err != nil && life.Err() != nil {
		return context.Cause(life)
	}
	return err
}
