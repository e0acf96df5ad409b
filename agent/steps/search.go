package steps

import (
	"context"
	"slices"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
)

var (
	aSearch       = anyOf(`search|find|query|filter|q`)
	aSearchButton = lazy.Compile(`(?i)\b(?:search|find|filter|look up)\b|^go\W*$`)
)

func isSearchBox(c agent.Control) bool {
	return typeable(c) && (c.Role == "searchbox" || c.Type == "search" || aSearch.MatchString(c.Name+" "+c.Hint+" "+c.Submit))
}

// searchBox returns the page's search field: one that says so itself, or else
// the only field that a Search button could be for.
func (p *policy) searchBox() (agent.Control, error) {
	fields := p.controls(func(c agent.Control) bool { return typeable(c) && !isPassword(c) })
	boxes := filter(fields, func(c agent.Control) bool {
		c.Submit = ""
		return isSearchBox(c)
	})
	if len(boxes) == 0 {
		buttons := p.controls(func(c agent.Control) bool {
			return isButton(c) && aSearchButton.MatchString(title(c))
		})
		for _, button := range buttons {
			if own := filter(fields, func(c agent.Control) bool { return c.Form == button.Form }); len(own) == 1 {
				boxes = append(boxes, own[0])
			}
		}
	}
	if len(boxes) == 0 {
		return agent.Control{}, &impasse{why: "there is no search field", absent: "search"}
	}
	return boxes[0], nil
}

// wholeSite are the words for all that a site's own search covers.
const wholeSite = "search site website page app docs documentation shop store catalogue catalog here everything"

// typedQuery is the stage at which a search has still to be sent.
const typedQuery = 1

// search types a query and sends it: by Enter, and failing that by a suggestion or a button.
func (p *policy) search(ctx context.Context, in instruction) (move, error) {
	if p.stage > 0 {
		return p.sendQuery()
	}
	r := in.first()
	box, err := p.searchBox()
	if r.target != "" {
		named, err := p.match(p.controls(typeable), anyhow, r.target)
		here := words(p.now.View.Title + " " + p.now.View.URL + " " + box.Section + " " + wholeSite)
		if err == nil {
			box = named
		} else if box.ID != "" && !hasAny(here, keywords(r.target)) { // the field that there is searches something else
			return move{}, err
		}
	}
	if box.ID == "" {
		return p.openSearch(ctx, err)
	}
	action, err := p.value(r.value)
	action.Target = box
	return p.proceed(action), err
}

// openSearch clicks the button or link that a search field is behind, once. If
// there is none, it returns missing.
func (p *policy) openSearch(ctx context.Context, missing error) (move, error) {
	fields := p.controls(typeable)
	openers := p.controls(func(c agent.Control) bool { // a button beside fields would send them, empty
		return c.Can(agent.Click) && (isLink(c) || c.Is(agent.Collapsed) ||
			!slices.ContainsFunc(fields, func(field agent.Control) bool { return field.Form == c.Form }))
	})
	c, err := p.find(ctx, openers, "search")
	switch {
	case err != nil && !isImpasse(err):
		return move{}, err
	case err != nil || len(p.opened) > 0:
		return move{}, missing
	}
	return move{actions: []agent.Action{clickOn(c)}, then: func() { p.opened = append(p.opened, c.ID) }}, nil
}

// sendQuery follows the typing of a query.
func (p *policy) sendQuery() (move, error) {
	switch box, present := p.now.View.Control(p.field.ID); {
	case p.stage == typedQuery && present:
		p.narrowed = p.now.View.Text != p.before.Text && len(p.suggestions()) == 0
		m := p.proceed(agent.Action{Verb: agent.Press, Target: box, Value: "Enter"})
		m.quiet = true
		return m, nil
	case p.narrowed || p.lastStep().Worked():
		return finish(), nil
	}
	c, err := p.match(p.suggestions(), anyhow, `"`+p.query+`"`)
	if isAbsent(err) {
		c, err = p.match(p.controls(isButton), exactly, "search", "go")
	}
	if isAbsent(err) {
		err = cannot("Enter did nothing, and no suggestion matches")
	}
	return finish(clickOn(c)), err
}

// results returns the links that a search found: those under a heading that
// says so, or else the new ones that mention what was typed. With nothing typed,
// they are the links that are headings.
func (p *policy) results() []agent.Control {
	links := p.controls(func(c agent.Control) bool {
		return isLink(c) && c.Name != "" && pathOf(c.URL) != pathOf(p.now.View.URL)
	})
	found := filter(links, func(c agent.Control) bool { return slices.Contains(words(c.Section), "result") && !p.oldLinks[c.URL] })
	if query := keywords(p.query); len(found) == 0 {
		found = filter(links, func(c agent.Control) bool { return !p.oldLinks[c.URL] && hasAny(words(c.Name+" "+c.Context), query) })
		if len(found) == 0 { // the list was there before, and has been narrowed
			found = filter(links, func(c agent.Control) bool { return hasAll(words(c.Name), query) })
		}
	}
	if len(found) == 0 && p.query == "" { // a listing that no search led to
		found = filter(links, func(c agent.Control) bool { return slices.Contains(p.now.View.Headings, c.Name) })
	}
	return slices.CompactFunc(found, interchangeable)
}
