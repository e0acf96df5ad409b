package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/target"

	"github.com/turnout/turnout/internal/netguard"
)

// The default viewport is a small laptop's, at which sites show their full layout.
const defaultWidth, defaultHeight = 1280, 800

// PageOptions set up a [Page].
type PageOptions struct {
	// Secrets are masked in all that the page returns.
	Secrets []string
	// DownloadDir receives downloads. If it is empty, they are refused.
	DownloadDir string
	// Width and Height are the viewport's, in CSS pixels. The default is 1280 by 800.
	Width, Height int
	// SignIn is put in place before the first load, and then Cookies. Their tokens join the secrets.
	SignIn  *SignIn
	Cookies []Cookie
}

// Open loads url in a fresh context, which shares no cookies or storage with any
// other. In a kept profile or an attached browser it opens a tab that shares
// them; there, an empty url borrows a tab that is already open.
//
// url may be on this machine or a private network. A public site cannot lead there.
func (b *Browser) Open(ctx context.Context, url string, opts PageOptions) (*Page, error) {
	opts.Width, opts.Height = cmp.Or(opts.Width, defaultWidth), cmp.Or(opts.Height, defaultHeight)
	p := newPage(b, cmp.Or(b.shared, netguard.New(b.network)), opts)
	if err := p.open(ctx, url); err != nil {
		return nil, p.secrets.Error(errors.Join(fmt.Errorf("opening %s: %w", cmp.Or(url, "a tab"), err), p.Close()))
	}
	return p, nil
}

func (p *Page) open(ctx context.Context, url string) (err error) {
	borrow := url == "" && p.browser.attached
	if borrow {
		if url, err = p.borrowTab(ctx); err != nil {
			return err
		}
		p.borrowed = p.current()
	}
	if url != "about:blank" {
		if err := p.guard.Allow(url); err != nil {
			return err
		}
	}
	if borrow {
		return errors.Join(p.guard.Check(ctx, url), p.keepCookiesSecret(ctx, url))
	}
	if err := p.isolate(ctx); err != nil {
		return err
	}
	if err := p.openTab(ctx); err != nil {
		return err
	}
	if err := p.signIn(ctx, url); err != nil {
		return err
	}
	if err := p.navigate(ctx, url); err != nil {
		return cmp.Or(p.takeRefusal(), p.guard.Failure(url), err)
	}
	return p.takeRefusal()
}

// isolate gives the page a context of its own, behind the guard, unless it is to share the browser's.
func (p *Page) isolate(ctx context.Context) (err error) {
	if p.browser.attached || p.browser.shared != nil {
		return nil
	}
	if p.proxy, err = p.guard.Listen(); err != nil {
		return err
	}
	context.AfterFunc(p.life, func() { p.proxy.Close() })
	created, err := call(ctx, p.browser.conn.root, target.CreateBrowserContext, target.CreateBrowserContextParams{
		DisposeOnDetach: new(true), ProxyServer: p.proxy.URL, ProxyBypassList: bypassNothing,
	})
	p.contextID = created.BrowserContextID
	return err
}

// Close closes the tabs that the page opened and, if it had a context of its
// own, forgets its cookies and storage.
func (p *Page) Close() (err error) {
	p.closing.Do(func() {
		if err = p.leave(context.Background()); errors.Is(err, errBrowserGone) {
			err = nil
		}
	})
	return err
}

func (p *Page) leave(ctx context.Context) (err error) {
	root, tabs := p.browser.conn.root, p.allTabs()
	p.end(errClosed) // which lets go of its sessions, and closes nothing in the browser
	if p.proxy != nil && p.contextID != "" {
		_, err = call(ctx, root, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: p.contextID})
		return err
	}
	for _, t := range tabs {
		var failure error
		if t == p.borrowed {
			_, failure = call(ctx, root, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: t.session.id})
		} else {
			_, failure = call(ctx, root, target.CloseTarget, target.CloseTargetParams{TargetID: t.session.target.TargetID})
		}
		err = errors.Join(err, failure)
	}
	return err
}
