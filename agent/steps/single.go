package steps

import (
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
)

// single returns the one control that a phrase means among those that answer to
// it. It prefers what a person would take for granted, and never guesses.
func (p *policy) single(text string, ph phrase, found []agent.Control) (agent.Control, error) {
	prefer := func(keep func(agent.Control) bool) {
		if kept := filter(found, keep); len(kept) > 0 {
			found = kept
		}
	}
	if ph.noun != nil {
		prefer(ph.noun.fits)
	}
	if ph.counts() { // a menu's button, or a disabled one, only passes for a field
		prefer(func(c agent.Control) bool {
			return !hasRole("button", "link", "tab", "menuitem", agent.RoleClickable)(c)
		})
	}
	found = p.unwrapped(found)
	prefer(func(c agent.Control) bool {
		return c.Is(agent.InDialog) && !IsCookieBanner(p.now.View.Dialog)
	})
	if len(ph.near) > 0 {
		prefer(func(c agent.Control) bool { return hasAll(words(c.Context), ph.near) })
		prefer(func(c agent.Control) bool { // "Ada" rather than "Ada Smith", if a cell says just that
			return slices.ContainsFunc(strings.Split(c.Context, " | "), func(cell string) bool { return same(keywords(cell), ph.near) })
		})
	}
	switch {
	case ph.nth > len(found):
		return agent.Control{}, &impasse{why: "there are too few matches for " + quoted(text), near: found, absent: text}
	case ph.nth > 0:
		found = found[ph.nth-1 : ph.nth]
	case ph.nth < 0:
		found = found[len(found)-1:]
	}
	prefer(func(c agent.Control) bool { return !c.Is(agent.Disabled) || c.Context != "" })
	prefer(func(c agent.Control) bool { return c.Form != "" && c.Form == p.field.Form })
	prefer(func(c agent.Control) bool { return !isLink(c) || c.URL != p.now.View.URL })
	if !slices.ContainsFunc(found, func(c agent.Control) bool { return !isLink(c) || documentOf(c.URL) != documentOf(found[0].URL) }) {
		prefer(func(c agent.Control) bool { return !strings.Contains(c.URL, "#") })
	}
	prefer(func(c agent.Control) bool { return c.Name == ph.name })
	if !slices.ContainsFunc(found, func(c agent.Control) bool { return !isLink(c) }) {
		prefer(func(c agent.Control) bool { return strings.Contains(c.Name, ph.name) })     // spelt just so
		prefer(func(c agent.Control) bool { return strings.HasSuffix(c.URL, "#"+ph.name) }) // the thing itself, not a mention
	}

	c := found[0]
	if slices.ContainsFunc(found[1:], func(other agent.Control) bool { return !interchangeable(c, other) }) {
		return c, cannot(ambiguous, quoted(text), len(found)).among(found)
	}
	if c.Is(agent.Disabled) {
		return c, &impasse{why: c.String() + " is disabled", absent: text}
	}
	return c, nil
}

// unwrapped counts a tab or a menu item and the link inside it once. It keeps
// the link, whose address the gate reads, unless the other says that it is open.
func (p *policy) unwrapped(found []agent.Control) []agent.Control {
	spare := map[string]bool{}
	for i, inner := range p.now.View.Controls {
		if i == 0 || !isLink(inner) {
			continue
		}
		outer := p.now.View.Controls[i-1]
		among := func(c agent.Control) bool {
			return slices.ContainsFunc(found, func(other agent.Control) bool { return other.ID == c.ID })
		}
		switch {
		case outer.Name != inner.Name || outer.Role != "tab" && !isOption(outer) || !among(outer) || !among(inner):
		case outer.Is(agent.Selected) || outer.Is(agent.Expanded):
			spare[inner.ID] = true
		default:
			spare[outer.ID] = true
		}
	}
	return filter(found, func(c agent.Control) bool { return !spare[c.ID] })
}

// interchangeable reports whether it makes no difference which of two controls is used.
func interchangeable(a, b agent.Control) bool {
	switch {
	case isLink(a) && isLink(b):
		return a.URL == b.URL && strings.HasPrefix(a.URL, "http") && !strings.HasSuffix(a.URL, "#")
	case a.Role == roleText:
		return a.Value == b.Value
	}
	return isSearchBox(a) && isSearchBox(b) && a.Name == b.Name && a.URL == b.URL
}
