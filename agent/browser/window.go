package browser

import (
	"context"
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/turnout/turnout/agent"
)

// windows returns the other tabs as controls. The lock is held.
func (p *Page) windows() (controls []agent.Control) {
	for _, t := range p.tabs {
		if t != p.active {
			controls = append(controls, agent.Control{ID: t.controlID(), Role: agent.RoleWindow, Name: t.title, Hint: t.url, URL: t.url, Verbs: []agent.Verb{agent.Switch, agent.Close}})
		}
	}
	return controls
}

func (t *tab) controlID() string { return fmt.Sprintf("tab%d", t.serial) }

func (p *Page) actOnWindow(ctx context.Context, a agent.Action) (agent.Effect, error) {
	tabs := p.allTabs()
	i := slices.IndexFunc(tabs, func(t *tab) bool { return t.controlID() == a.Target.ID })
	switch {
	case i < 0 || tabs[i] == p.current():
		return agent.Effect{}, agent.ErrStale
	case a.Verb == agent.Close:
		return p.closeTab(ctx, tabs[i])
	case a.Verb == agent.Switch:
		from := p.current()
		undo := func(ctx context.Context) error { return p.switchTo(ctx, from) }
		return agent.Effect{Changed: true, Verified: true, Undo: undo}, p.switchTo(ctx, tabs[i])
	}
	return cannot(a), nil
}

func (p *Page) switchTo(ctx context.Context, t *tab) error {
	_, err := call(ctx, t.session, page.BringToFront, cdp.Empty{})
	if err == nil {
		p.update(func() { p.active = t })
	}
	return err
}

func (p *Page) closeTab(ctx context.Context, t *tab) (agent.Effect, error) {
	if _, err := call(ctx, p.browser.conn.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.session.target.TargetID}); err != nil {
		return agent.Effect{}, err
	}
	t.session.end(errDetached)
	p.update(p.dropClosedTabs)
	return agent.Effect{Changed: true, Verified: true}, p.switchTo(ctx, p.current())
}
