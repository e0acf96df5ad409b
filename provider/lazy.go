package provider

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hosted"
	"github.com/turnout/turnout/internal/hub"
	"github.com/turnout/turnout/provider/replay"
)

// open opens one decider of a chain or, as far as [Config.Lazy] allows, puts that off.
func (c Config) open(ctx context.Context, want replay.Source) (turnout.Decider, error) {
	open := func(ctx context.Context) (turnout.Decider, error) { return opener(want.Provider)(ctx, want.Model, c) }
	if !c.Lazy || c.Record != "" { // a recording must name the model before anything is asked
		return open(ctx)
	}
	if _, listed := hub.Lookup(want.Model); listed && want.Provider == "local" {
		return newLazyModel(ctx, open), nil
	}
	d, err := open(ctx)
	if errors.Is(err, hosted.ErrNoKey) {
		return turnout.DeciderFunc(func(context.Context, turnout.Request) (turnout.Response, error) {
			return turnout.Response{}, err
		}), nil
	}
	return d, err
}

// A lazyModel opens at the first question. It does so in the background, so that
// an asker who gives up does not end the download that others wait for.
type lazyModel struct {
	starting sync.Once
	load     func()
	cancel   context.CancelFunc

	ready   chan struct{} // closed once the fields below are set
	decider turnout.Decider
	err     error
}

func newLazyModel(ctx context.Context, open func(context.Context) (turnout.Decider, error)) *lazyModel {
	m := &lazyModel{ready: make(chan struct{})}
	ctx, m.cancel = context.WithCancel(context.WithoutCancel(ctx))
	m.load = func() {
		defer close(m.ready)
		m.decider, m.err = open(ctx)
	}
	return m
}

func (m *lazyModel) Decide(ctx context.Context, req turnout.Request) (turnout.Response, error) {
	m.starting.Do(func() { go m.load() })
	select {
	case <-ctx.Done():
		return turnout.Response{}, context.Cause(ctx)
	case <-m.ready:
	}
	if m.err != nil {
		return turnout.Response{}, m.err
	}
	return m.decider.Decide(ctx, req)
}

func (m *lazyModel) Close() error {
	m.cancel()
	m.starting.Do(func() {
		m.err = errors.New("the provider has been closed")
		close(m.ready)
	})
	<-m.ready
	if closer, ok := m.decider.(io.Closer); ok && m.err == nil {
		return closer.Close()
	}
	return nil
}
