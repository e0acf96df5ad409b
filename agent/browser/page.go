package browser

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/netguard"
	"github.com/turnout/turnout/internal/secret"
)

var errClosed = errors.New("the page has been closed")

// A Page is a tab, and the tabs that it opens, in a browser context of its own.
// It is an [agent.Env], so one run uses it at a time.
type Page struct {
	browser   *Browser
	contextID cdp.BrowserContextID // empty for the browser's own profile
	opts      PageOptions
	secrets   secret.Set

	guard    *netguard.Guard
	proxy    *netguard.Proxy // nil unless the page has a context of its own
	borrowed *tab            // the user's own tab, which is never closed
	closing  sync.Once

	life context.Context
	end  context.CancelCauseFunc

	// mu guards what events change: the fields below, and those of tabs and frames.
	mu       sync.Mutex
	changed  chan struct{} // closed and replaced by each update
	tabs     []*tab        // oldest first
	active   *tab
	serial   int // numbers tabs and documents, so that no ID is used twice
	activity activity
	sent     bool // the action under way has reached the page, so it can no longer be stale
	console  consoleLog
	refusal  error    // why a navigation was last blocked, until an action reports it
	origins  []string // of the top documents so far, whose storage a sign-in saves
	staging  bool     // every request is answered with an empty page
	walled   string   // the address of a challenge that was waited for in vain
}

var _ agent.Env = (*Page)(nil)

// newPage returns a page with no tab yet.
func newPage(b *Browser, guard *netguard.Guard, opts PageOptions) *Page {
	p := &Page{browser: b, guard: guard, opts: opts, changed: make(chan struct{})}
	p.activity.failed = newFailures()
	p.life, p.end = context.WithCancelCause(b.conn.root.life)
	p.KeepSecret(opts.Secrets...)
	context.AfterFunc(p.life, b.enrol(p))
	return p
}

// KeepSecret masks values from now on, as [PageOptions.Secrets] are, also as a view would space them.
func (p *Page) KeepSecret(values ...string) {
	for _, value := range values {
		p.secrets.Add(value, clip.OneLine(value))
	}
}

// update makes a change under the lock, and wakes those who wait for one.
func (p *Page) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
	close(p.changed)
	p.changed = make(chan struct{})
}

// until waits, for at most limit, for a condition that it tests under the lock.
func (p *Page) until(ctx context.Context, limit time.Duration, holds func() bool) (bool, error) {
	expired := time.After(limit)
	for {
		p.mu.Lock()
		ok, changed := holds(), p.changed
		p.mu.Unlock()
		if ok {
			return true, nil
		}
		select {
		case <-changed:
		case <-expired:
			return false, nil
		case <-ctx.Done():
			return false, context.Cause(ctx)
		case <-p.life.Done():
			return false, context.Cause(p.life)
		}
	}
}

// locked returns what read finds under the page's lock.
func locked[T any](p *Page, read func() T) T {
	p.mu.Lock()
	defer p.mu.Unlock()
	return read()
}

// current returns the tab that is observed and acted on.
func (p *Page) current() *tab { return locked(p, func() *tab { return p.active }) }
