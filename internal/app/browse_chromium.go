package app

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/jevenv"
)

// A Chromium is a browser that is kept warm: it starts in the background, and
// again if it dies. It is safe for concurrent use.
type Chromium struct {
	opts browser.Options
	life context.Context // ends with Close, and so does a launch under way
	end  context.CancelFunc

	mu      sync.Mutex
	running *browser.Browser
}

// StartChromium begins to launch a browser and returns at once, so that the
// caller's own set-up costs no time. What opts leaves open comes from the
// variables of jev-browser and JevOnly.
func StartChromium(ctx context.Context, opts browser.Options) (*Chromium, error) {
	var jev jevenv.Env
	opts.Headed = jev.On("BROWSER_HEADED") || jev.On("HEADED") || opts.Headed
	opts.ProfileDir = cmp.Or(opts.ProfileDir, jev.Get("PROFILE_DIR"))
	if err := jev.Err(); err != nil {
		return nil, err
	}
	c := newChromium(ctx, opts)
	go func() { _, _ = c.browser() }() // whoever needs the browser meets the error again
	return c, nil
}

// newChromium returns a browser that starts when a page is first wanted.
func newChromium(ctx context.Context, opts browser.Options) *Chromium {
	c := &Chromium{opts: opts}
	c.life, c.end = context.WithCancel(ctx)
	return c
}

func (c *Chromium) browser() (_ *browser.Browser, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.life.Err() != nil {
		return nil, errors.New("the browser has been closed")
	}
	if c.running != nil {
		if c.running.Alive() {
			return c.running, nil
		}
		_ = c.running.Close() // it is dead; this only removes its profile
	}
	c.running, err = browser.Launch(c.life, c.opts)
	return c.running, err
}

// Close ends the browser.
func (c *Chromium) Close() error {
	c.end()
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running == nil {
		return nil
	}
	return c.running.Close()
}
