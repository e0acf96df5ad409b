package browser

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/turnout/turnout/agent"
)

// navigate loads address in the current tab, and waits until it can be used.
func (p *Page) navigate(ctx context.Context, address string) error {
	out, err := p.load(ctx, address)
	if err == nil && out.Problem != "" {
		return errors.New(out.Problem)
	}
	p.update(func() { p.activity.notes, p.activity.files = out.Notes, out.Files }) // for the first action to report
	return err
}

func (p *Page) load(ctx context.Context, address string) (outcome, error) {
	t := p.current()
	var result page.NavigateResult
	out, err := p.watch(ctx, node{tab: t}, unwatched, func() (err error) {
		result, err = call(ctx, t.session, page.Navigate, page.NavigateParams{URL: address})
		if result.IsDownload {
			p.expectDownload()
		}
		return err
	})
	switch {
	case result.ErrorText == "net::ERR_HTTP_RESPONSE_CODE_FAILURE":
		out.Problem = "" // the site did answer, and the view has its status
	case result.ErrorText != "" && !result.IsDownload:
		out.Problem = "the page could not be loaded: " + result.ErrorText
	}
	return out, err
}

func (p *Page) goTo(ctx context.Context, address string) (agent.Effect, error) {
	if address = strings.TrimSpace(address); !strings.Contains(address, "://") && !strings.HasPrefix(address, "/") {
		address = "https://" + address
	}
	t := p.current()
	from := t.address()
	to, err := url.Parse(from)
	if err == nil {
		to, err = to.Parse(address)
	}
	if err != nil || agent.CheckURL(to.String()) != nil {
		return problem("that is not a web address"), nil //nolint:nilerr // bad input is a problem, not a fault
	}
	out, err := p.load(ctx, to.String())
	out.Verified, out.Undo = out.Problem == "" && out.navigated, p.wayBack(t, from, out)
	return out.Effect, err
}

// previousEntry returns where Back leads, which is never the blank page that a tab starts with.
func previousEntry(history page.GetNavigationHistoryResult) *page.NavigationEntry {
	if i := history.CurrentIndex - 1; i >= 0 && history.Entries[i].URL != "about:blank" {
		return history.Entries[i]
	}
	return nil
}

func (p *Page) back(ctx context.Context) (agent.Effect, error) {
	t := p.current()
	history, err := call(ctx, t.session, page.GetNavigationHistory, cdp.Empty{})
	entry := previousEntry(history)
	if err != nil || entry == nil {
		return problem("there is no earlier page"), err
	}
	out, err := p.watch(ctx, node{tab: t}, unwatched, func() error {
		p.update(func() { p.activity.await(string(t.mainID()), promiseLimit, errand{session: t.session}) })
		_, err := call(ctx, t.session, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: entry.ID})
		return err
	})
	out.Verified = out.navigated && out.Problem == ""
	return out.Effect, err
}

// wayBack returns the undoing of input that led away from a tab's address, or nil if it did not.
func (p *Page) wayBack(t *tab, from string, out outcome) func(context.Context) error {
	now := p.current()
	switch {
	case now.opener == t:
		return func(ctx context.Context) error { return restored(p.closeTab(ctx, now)) }
	case now != t || !out.navigated || t.address() == from:
		return nil
	}
	return func(ctx context.Context) error {
		history, err := call(ctx, t.session, page.GetNavigationHistory, cdp.Empty{})
		if entry := previousEntry(history); err != nil || p.current() != t || entry == nil || entry.URL != from {
			return errors.Join(errNotRestored, err)
		}
		effect, err := p.back(ctx)
		effect.Verified = effect.Verified && t.address() == from
		return restored(effect, err)
	}
}
