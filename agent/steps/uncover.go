package steps

import (
	"context"
	"errors"
	"slices"

	"github.com/turnout/turnout/agent"
)

const (
	// maxWaits is how often to wait, a second at most each time, for a target to appear.
	maxWaits = 3
	// maxLoadingWaits takes its place while the page says that it is loading.
	maxLoadingWaits = 10
	// maxOpened is how many menus to look in for one target.
	maxOpened = 4
)

var aMenu = anyOf(`menu|more|actions|options|navigation|hamburger`)

func isMenuButton(c agent.Control) bool {
	return c.Role == "button" && aMenu.MatchString(c.Name+" "+c.Hint) && len(words(c.Name)) < 3
}

// uncover looks for a target that the page does not show: behind a cookie
// banner, in a row that must be hovered, in a closed menu, or yet to appear.
func (p *policy) uncover(in instruction, err error) (move, error) {
	stuck, _ := errors.AsType[*impasse](err)
	if p.bannerInTheWay() {
		p.todo = slices.Insert(p.todo, 0, in.as(clearBanner, reading{}))
		return move{}, nil
	}
	cover, hinted := p.cover(in, stuck.absent)
	switch {
	case in.kind == visit && !hinted && superlative.MatchString(mask(stuck.absent)):
		return move{}, cannot(needsPlanning, stuck.absent)
	case in.kind == visit && !hinted:
		return instead(in.as(seek, in.first())), nil
	case cover.Verb != "" && len(p.opened) < maxOpened && (hinted || p.waits > 0):
		return move{actions: []agent.Action{cover}, optional: true, then: func() { p.opened = append(p.opened, cover.Target.ID) }}, nil
	}
	return p.linger(err)
}

// cover returns the likeliest harmless action to bring a target to light, and
// whether the step's own words point to it.
func (p *policy) cover(in instruction, text string) (action agent.Action, hinted bool) {
	untried := p.controls(func(c agent.Control) bool { return onPageItself(c) && !slices.Contains(p.opened, c.ID) })
	closed := filter(untried, func(c agent.Control) bool {
		return c.Can(agent.Click) && !c.Can(agent.Type) && !c.Can(agent.Select) && !c.Is(agent.Submits) && !c.Is(agent.Danger) &&
			(c.Is(agent.Collapsed) || !c.Is(agent.Expanded) && isMenuButton(c))
	})
	for _, ph := range phrases(p.expand(text)) {
		inPlace := func(c agent.Control) bool { return hasAll(words(c.Name+" "+c.Hint+" "+c.Context), ph.near) }
		if i := slices.IndexFunc(closed, inPlace); i >= 0 {
			return clickOn(closed[i]), true
		}
		if i := slices.IndexFunc(untried, inPlace); i >= 0 && len(p.opened) == 0 && in.kind != visit {
			return agent.Action{Verb: agent.Hover, Target: untried[i]}, true
		}
	}
	// A menu in some row is that row's, and no step means it without saying so.
	namesakes := map[string]int{}
	for _, c := range p.now.View.Controls {
		namesakes[c.Role+title(c)]++
	}
	closed = filter(closed, func(c agent.Control) bool { return namesakes[c.Role+title(c)] == 1 })
	if len(closed) > 0 {
		best := nearest(text, closed, 1)[0]
		return clickOn(best), in.kind != visit && hasAny(keywords(title(best)), keywords(text))
	}
	if menus := filter(untried, func(c agent.Control) bool { return len(c.Verbs) > 0 && c.Verbs[0] == agent.Hover && c.Context == "" }); len(menus) > 0 {
		return agent.Action{Verb: agent.Hover, Target: nearest(text, menus, 1)[0]}, false
	}
	return agent.Action{}, false
}

// unfold opens a menu on the way to an item: by pointing at it, or else by a click.
func (p *policy) unfold(ctx context.Context, in instruction) (move, error) {
	pool := p.controls(clickable)
	if p.stage == 0 {
		c, err := p.find(ctx, pool, in.first().target)
		m := p.proceed(agent.Action{Verb: agent.Hover, Target: c})
		m.optional = true
		return m, err
	}
	if p.present(filter(pool, p.appeared()), exactly, in.first().value) {
		return finish(), nil
	}
	return instead(in.as(open, reading{target: in.first().target})), nil
}

// placeInRow gives the items of a menu that has just opened the row of its
// button, since pages often draw such a menu far from it.
func (p *policy) placeInRow(controls []agent.Control) {
	opener := p.clicked
	if opener.Context == "" || !opener.Is(agent.Collapsed) && !isMenuButton(opener) {
		return
	}
	isNew := p.appeared()
	for i, c := range controls {
		if c.Context == "" && isNew(c) {
			controls[i].Context = opener.Context
		}
	}
}
