package browser

import (
	"context"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/secret"
)

// pageID is that of the control which stands for the whole page.
const pageID = "page"

// Observe returns what a person would see in the current tab. A challenge that
// clears by itself is waited for, and never answered.
func (p *Page) Observe(ctx context.Context) (agent.View, error) {
	for deadline := time.Now().Add(challengeLimit); ; {
		view, err := p.observe(ctx)
		if err != nil {
			return view, p.secrets.Error(err)
		}
		view.Wall = wallIn(view, locked(p, func() *network.Response { return p.active.response }))
		if view.Wall == nil || view.Wall.Kind != challenge || view.URL == locked(p, func() string { return p.walled }) {
			return view, nil
		}
		if time.Now().After(deadline) {
			p.update(func() { p.walled = view.URL })
			return view, nil
		}
		if _, err := p.until(ctx, challengePoll, func() bool { return false }); err != nil {
			return view, err
		}
	}
}

// observe takes one look, and another if the document is replaced under it.
func (p *Page) observe(ctx context.Context) (view agent.View, err error) {
	for range maxRounds {
		t := p.current()
		if d := p.openDialog(); d != nil {
			return secret.Scrubbed(&p.secrets, locked(p, func() agent.View {
				return agent.View{URL: t.url, Title: t.title, Text: d.control.Name, Dialog: d.control.Name, Controls: []agent.Control{d.control}}
			})), nil
		}
		if view, err = t.view(ctx); !interrupted(err) {
			break
		}
	}
	return view, err
}

func (t *tab) view(ctx context.Context) (agent.View, error) {
	p := t.page
	top, err := t.main(ctx)
	if err != nil {
		return agent.View{}, err
	}
	history := post(t.session, page.GetNavigationHistory, cdp.Empty{})
	seen, err := t.wholeSnapshot(ctx, top)
	if err != nil {
		return agent.View{}, err
	}
	entries, err := history.wait(ctx)

	whole := agent.Control{ID: pageID, Role: agent.RolePage, Verbs: []agent.Verb{agent.Wait, agent.Press, agent.Go}}
	if err == nil && previousEntry(entries) != nil {
		whole.Verbs = slices.Insert(whole.Verbs, 0, agent.Back)
	}
	if seen.Scrolls {
		whole.Verbs = slices.Insert(whole.Verbs, 0, agent.Scroll)
	}
	p.update(func() {
		if t.title = seen.Title; t.unreachable {
			seen.URL = t.url
		}
		if fault := t.fault(); fault != "" {
			seen.Errors = append(seen.Errors, fault)
		}
		seen.Errors = append(seen.Errors, p.activity.failed.list()...)
		seen.Controls = append(append(seen.Controls, p.windows()...), whole)
	})
	return secret.Scrubbed(&p.secrets, seen).view(), nil
}
