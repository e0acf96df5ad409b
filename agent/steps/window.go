package steps

import (
	"cmp"
	"context"

	"github.com/turnout/turnout/agent"
)

var otherWindow = whole(`(?:the )?(?:new|other|next|previous|original|first|second|last|main|old)? ?(?:browser )?(?:tab|window)`)

// window switches to or closes another tab. A tab within the page is clicked.
func (p *policy) window(ctx context.Context, in instruction) (move, error) {
	verb, text := agent.Switch, in.first().target
	if in.kind == closeTab {
		verb = agent.Close
	}
	if here := p.onPage(verb, ""); in.kind == closeTab && (text == "" || p.justOpened(text)) && here.Target.Can(verb) {
		return finish(here), nil
	}
	windows := p.controls(hasRole(agent.RoleWindow))
	switch {
	case in.kind == closeTab && (text == "" || p.justOpened(text)):
		return move{}, cannot("the tab in use cannot be closed; switch to another first, and close this one by its title")
	case p.justOpened(text):
		return finish(), nil
	case len(windows) == 1 && (text == "" || otherWindow.MatchString(text)):
		return finish(agent.Action{Verb: verb, Target: windows[0]}), nil
	}
	text = cmp.Or(text, "the tab")
	if !p.present(windows, anyhow, text) && in.kind == switchTab && !otherWindow.MatchString(text) {
		if hasAll(words(p.now.View.Title), plainest(text).words) && len(windows) > 0 {
			return finish(), nil
		}
		return instead(in.as(open, in.first())), nil
	}
	c, err := p.find(ctx, windows, text)
	return finish(agent.Action{Verb: verb, Target: c}), err
}

// justOpened reports whether text means a new tab that the last action opened,
// and that the run has therefore followed already.
func (p *policy) justOpened(text string) bool {
	count := func(v agent.View) int { return len(filter(v.Controls, hasRole(agent.RoleWindow))) }
	return otherWindow.MatchString(text) && hasAny(words(text), words("new second last next")) &&
		p.seen > 0 && count(p.now.View) > count(p.before) && p.now.View.URL != p.before.URL
}
