package browser

import (
	"context"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// A switchboard hands each new tab, before it runs, to the [Page] that opened it.
type switchboard struct {
	conn *conn

	pagesMu sync.Mutex
	pages   []*Page
}

// connect takes charge of a browser's connection, and returns once the browser answers.
func connect(ctx context.Context, transport chromedp.Transport) (*switchboard, error) {
	b := &switchboard{conn: newConn(transport)}
	on(b.conn.root, target.AttachedToTarget, b.route)
	_, err := call(ctx, b.conn.root, target.SetAutoAttach, target.SetAutoAttachParams{
		AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true), Filter: target.Filter{{Type: "page"}},
	})
	if err != nil {
		transport.Close()
		return nil, err
	}
	return b, nil
}

func (b *switchboard) route(e *target.EventAttachedToTarget) {
	if !e.WaitingForDebugger {
		return // it was there before us, or openTab asked for it
	}
	b.pagesMu.Lock()
	pages := slices.Clone(b.pages)
	b.pagesMu.Unlock()
	for _, p := range pages {
		if opener := p.tabByID(e.TargetInfo.OpenerID); opener != nil {
			p.addTab(e.SessionID, e.TargetInfo, opener)
			return
		}
	}
	stranger := b.conn.newSession(b.conn.root.life, e.SessionID, e.TargetInfo)
	post(stranger, runtime.RunIfWaitingForDebugger, cdp.Empty{})
	post(b.conn.root, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: e.SessionID})
}

// enrol routes tabs to p until leave is called.
func (b *switchboard) enrol(p *Page) (leave func()) {
	b.pagesMu.Lock()
	defer b.pagesMu.Unlock()
	b.pages = append(b.pages, p)
	return func() {
		b.pagesMu.Lock()
		defer b.pagesMu.Unlock()
		b.pages = slices.DeleteFunc(b.pages, func(other *Page) bool { return other == p })
	}
}
