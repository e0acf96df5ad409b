package provider

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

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

// reopenAfter is how long a failure to open stands. A server outlives a fault of
// the network, and a suite does not wait for a download once for each case.
const reopenAfter = 30 * time.Second

// A lazyModel opens at the first question. It does so in the background, so that
// an asker who gives up does not end the download that others wait for.
type lazyModel struct {
	open   func() (turnout.Decider, error)
	cancel context.CancelFunc

	mu     sync.Mutex
	latest *opening // nil until the first question
	closed bool
}

// An opening is one attempt to open a model.
type opening struct {
	done    chan struct{} // closed once the fields below are set
	decider turnout.Decider
	err     error
	ended   time.Time
}

func newLazyModel(ctx context.Context, open func(context.Context) (turnout.Decider, error)) *lazyModel {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	return &lazyModel{open: func() (turnout.Decider, error) { return open(ctx) }, cancel: cancel}
}

func (m *lazyModel) Decide(ctx context.Context, req turnout.Request) (turnout.Response, error) {
	o, err := m.start()
	if err != nil {
		return turnout.Response{}, err
	}
	select {
	case <-ctx.Done():
		return turnout.Response{}, context.Cause(ctx)
	case <-o.done:
	}
	if o.err != nil {
		return turnout.Response{}, o.err
	}
	return o.decider.Decide(ctx, req)
}

// start returns the attempt to wait for, which it begins if need be.
func (m *lazyModel) start() (*opening, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		return nil, errors.New("the provider has been closed")
	}
	if m.latest == nil || m.latest.failedLongAgo() {
		o := &opening{done: make(chan struct{})}
		m.latest = o
		go func() {
			defer close(o.done)
			o.decider, o.err = m.open()
			o.ended = time.Now()
		}()
	}
	return m.latest, nil
}

func (o *opening) failedLongAgo() bool {
	select {
	case <-o.done:
		return o.err != nil && time.Since(o.ended) >= reopenAfter
	default:
		return false
	}
}

func (m *lazyModel) Close() error {
	m.cancel()
	m.mu.Lock()
	o := m.latest
	m.closed = true
	m.mu.Unlock()
	if o == nil {
		return nil
	}
	<-o.done
	if closer, ok := o.decider.(io.Closer); ok && o.err == nil {
		return closer.Close()
	}
	return nil
}
