package browser

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
)

//go:embed js/storage.js
var storageScript string

// SignIn returns the page's cookies, the local storage of every site that it has
// been to, and the current tab's session storage.
func (p *Page) SignIn(ctx context.Context) (*SignIn, error) {
	f, err := p.gatherSignIn(ctx)
	if err != nil {
		return nil, p.secrets.Error(fmt.Errorf("reading the sign-in: %w", err))
	}
	p.secrets.Add(f.tokens()...)
	return &SignIn{f}, nil
}

func (p *Page) gatherSignIn(ctx context.Context) (signInFile, error) {
	// A shared profile holds the cookies of every site that its owner uses, so ask it for the visited ones.
	visited := locked(p, func() []string { return slices.Clone(p.origins) })
	all, err := call(ctx, p.browser.conn.root, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: p.contextID})
	if err != nil {
		return signInFile{}, err
	}
	here, err := exchangeStorage(ctx, p.current(), savedOrigin{})
	if err != nil {
		return signInFile{}, err
	}
	f := signInFile{Cookies: savedCookies(all.Cookies), Origins: []savedOrigin{here}}
	if p.contextID == "" {
		f.Cookies = slices.DeleteFunc(f.Cookies, func(c savedCookie) bool { return !slices.ContainsFunc(append(visited, here.Origin), c.reaches) })
	}
	if earlier := slices.DeleteFunc(visited, func(origin string) bool { return origin == here.Origin }); len(earlier) > 0 {
		stored, err := p.storageOf(ctx, earlier)
		if err != nil {
			return signInFile{}, err
		}
		f.Origins = append(f.Origins, stored...)
	}
	f.Origins = slices.DeleteFunc(f.Origins, func(o savedOrigin) bool { return len(o.Local)+len(o.Session) == 0 })
	return f, nil
}

// storageOf reads the storage of origins in a tab of its own, so that the page stays where it is.
func (p *Page) storageOf(ctx context.Context, origins []string) ([]savedOrigin, error) {
	aside := newPage(p.browser, p.guard, PageOptions{Width: p.opts.Width, Height: p.opts.Height, DownloadDir: p.opts.DownloadDir})
	aside.contextID = p.contextID
	defer aside.Close()
	if err := aside.openTab(ctx); err != nil {
		return nil, err
	}
	var asked []savedOrigin
	for _, origin := range origins {
		asked = append(asked, savedOrigin{Origin: origin})
	}
	return aside.staged(ctx, asked)
}

// signIn puts the options' sign-in and cookies in place for the first load, of address.
func (p *Page) signIn(ctx context.Context, address string) error {
	f := cmp.Or(p.opts.SignIn, &SignIn{}).file
	for _, given := range p.opts.Cookies {
		start, err := url.Parse(address)
		if err != nil {
			return err
		}
		c, err := given.on(start)
		if err != nil {
			return err
		}
		f.Cookies = append(slices.Clip(f.Cookies), c)
	}
	p.secrets.Add(f.tokens()...)
	for _, c := range f.Cookies {
		params := storage.SetCookiesParams{Cookies: []*network.CookieParam{c.param()}, BrowserContextID: p.contextID}
		if _, err := call(ctx, p.browser.conn.root, storage.SetCookies, params); err != nil {
			return fmt.Errorf("the browser refuses the cookie %q for %s: %w", c.Name, c.Domain, err)
		}
	}
	if len(f.Origins) > 0 {
		if _, err := p.staged(ctx, f.Origins); err != nil {
			return fmt.Errorf("restoring web storage: %w", err)
		}
	}
	if p.contextID == "" {
		return p.keepCookiesSecret(ctx, address)
	}
	return nil
}

// staged adds to each origin's storage, and returns all that it then holds. Only
// a document of the origin can, so the tab visits an empty one that we make up.
// No site hears of it.
func (p *Page) staged(ctx context.Context, origins []savedOrigin) (stored []savedOrigin, err error) {
	s := p.current().session
	stage := func(on bool) {
		p.update(func() { p.staging = on })
		post(s, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: on})
	}
	stage(true)
	defer stage(false)
	if _, err := call(ctx, s, fetch.Enable, fetch.EnableParams{}); err != nil {
		return nil, err
	}
	for _, origin := range origins {
		if err := p.navigate(ctx, origin.Origin); err != nil {
			return nil, err
		}
		now, err := exchangeStorage(ctx, p.current(), origin)
		if err != nil {
			return nil, err
		}
		stored = append(stored, now)
	}
	// Leave nothing to go back to, and no document that the start address could be a fragment of.
	if err := p.navigate(ctx, "about:blank"); err != nil {
		return nil, err
	}
	_, err = call(ctx, s, page.ResetNavigationHistory, cdp.Empty{})
	if !p.browser.attached {
		_, disabling := call(ctx, s, fetch.Disable, cdp.Empty{})
		err = errors.Join(err, disabling)
	}
	return stored, err
}

func exchangeStorage(ctx context.Context, t *tab, add savedOrigin) (savedOrigin, error) {
	top, err := t.main(ctx)
	if err != nil {
		return savedOrigin{}, err
	}
	return evaluate[savedOrigin](ctx, top, "(add) => {"+storageScript+"\nreturn exchangeStorage(add); }", add)
}

func (p *Page) trackOrigins(s *session) {
	on(s, page.FrameNavigated, func(e *page.EventFrameNavigated) {
		p.mu.Lock()
		defer p.mu.Unlock()
		if origin := e.Frame.SecurityOrigin; e.Frame.ID == s.tab.mainID() && isWeb(origin) && !slices.Contains(p.origins, origin) {
			p.origins = append(p.origins, origin)
		}
	})
}
