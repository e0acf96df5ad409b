package steps

import (
	"cmp"
	"context"
	"strings"

	"github.com/turnout/turnout/agent"
)

const (
	// maxScrolls is how often to scroll for something that loads on scrolling.
	maxScrolls = 10
	// screenful is about as much text as a screen holds.
	screenful = 2000
)

func (p *policy) scroll(ctx context.Context, in instruction) (move, error) {
	r := in.first()
	action := p.onPage(agent.Scroll, strings.Replace(strings.ToLower(cmp.Or(r.value, "down")), "end", "bottom", 1))
	regions := p.controls(func(c agent.Control) bool { return c.Can(agent.Scroll) && c.Role != agent.RolePage })
	switch {
	case r.target != "" && r.value != "":
		c, err := p.find(ctx, regions, r.target)
		return finish(agent.Action{Verb: agent.Scroll, Target: c, Value: action.Value}), err
	case len(regions) == 1 && !action.Target.Can(agent.Scroll):
		action.Target = regions[0]
	}
	if r.target == "" {
		m := finish(action)
		m.quiet = action.Value == "top" || action.Value == "bottom"
		return m, nil
	}
	return p.scrollTo(r.target, action)
}

// scrollTo brings something onto the screen, scrolling for it if it has yet to load.
func (p *policy) scrollTo(text string, scroll agent.Action) (move, error) {
	if c, err := p.match(p.controls(onPageItself), exactly, text); err == nil {
		return move{actions: []agent.Action{{Verb: agent.Hover, Target: c}}, finishes: true, quiet: true}, nil
	}
	view := p.now.View
	at := strings.Index(strings.ToLower(view.Text), strings.ToLower(plainest(p.expand(text)).name))
	atEnd := p.stage > 0 && !p.lastStep().Worked()
	switch {
	case at >= 0 && (atEnd || at >= view.OnScreen && at-view.OnScreen < screenful):
		return finish(), nil
	case atEnd || p.stage == maxScrolls:
		return move{}, cannot("scrolling did not reach %s", quoted(text))
	case at < 0:
		scroll.Value = "bottom"
	case at < view.OnScreen:
		scroll.Value = "up"
	}
	m := p.proceed(scroll)
	m.optional = true
	return m, nil
}
