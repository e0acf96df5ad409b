package steps

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/rank"
)

// maxCandidates is as many as a person will read in an error.
const maxCandidates = 5

// A label is a control with its words cut once.
type label struct {
	*agent.Control
	name, hint []string
}

// A likeness is a way in which a control can answer to a phrase.
type likeness func(ph phrase, spelt [][]string, l label) bool

// exactly are the ways to be the very thing named, and roughly the ways to be
// it in part. Each list has the closest first.
var (
	exactly = []likeness{
		func(ph phrase, _ [][]string, l label) bool {
			return ph.name != "" && strings.EqualFold(ph.name, l.Name)
		},
		func(ph phrase, _ [][]string, l label) bool { return same(ph.words, l.name) },
		func(ph phrase, _ [][]string, l label) bool { return same(ph.words, unnumbered(l.name)) },
		func(ph phrase, _ [][]string, l label) bool { return same(ph.words, l.hint) },
		func(_ phrase, spelt [][]string, l label) bool {
			return slices.ContainsFunc(spelt, func(s []string) bool { return same(s, l.name) || same(s, l.hint) })
		},
	}
	roughly = []likeness{
		func(ph phrase, _ [][]string, l label) bool {
			return runAt(l.name, ph.words) == 0 || runAt(unnumbered(l.name), ph.words) == 0
		},
		func(ph phrase, spelt [][]string, l label) bool {
			return slices.ContainsFunc(spelt, func(s []string) bool { return runAt(l.name, s) >= 0 || runAt(l.hint, s) >= 0 }) &&
				!contradicts(ph.words, slices.Concat(l.name, l.hint))
		},
		func(ph phrase, _ [][]string, l label) bool { // "Ada's Delete", "billing postcode"
			wanted := without(ph.words, minor)
			return (hasAny(l.name, wanted) || hasAny(l.hint, wanted) || l.Can(agent.Read)) &&
				hasAll(words(l.Name+" "+l.Hint+" "+l.Context+" "+l.Section), wanted) && (l.Can(agent.Read) || !contradicts(ph.words, l.name))
		},
		func(ph phrase, _ [][]string, l label) bool {
			return abbreviates(ph.name, l.name) || abbreviates(l.Name, ph.words)
		},
		func(ph phrase, _ [][]string, _ label) bool { return ph.name == "" }, // "the checkbox"
	}
	anyhow = slices.Concat(exactly, roughly)
	// verbatim are the ways in which the name itself has all the words, in order.
	verbatim = slices.Concat(exactly, roughly[:2])
)

// same reports whether two names differ only in where their words are cut.
func same(a, b []string) bool {
	if len(a) == 0 || len(b) == 0 || a[0][0] != b[0][0] {
		return false
	}
	return slices.Equal(a, b) || len(a) != len(b) && !slices.ContainsFunc(a, isNumber) && strings.Join(a, "") == strings.Join(b, "")
}

// abbreviates reports whether short is the initials of a name: UK, FAQs.
func abbreviates(short string, name []string) bool {
	short = strings.TrimSuffix(short, "s")
	if len(short) < 2 || len(short) != len(name) || short != strings.ToUpper(short) {
		return false
	}
	for i, word := range name {
		if !strings.EqualFold(word[:1], short[i:i+1]) {
			return false
		}
	}
	return true
}

// unnumbered returns a name without a chapter's number before it or a count after it.
func unnumbered(name []string) []string {
	for len(name) > 1 && isNumber(name[0]) {
		name = name[1:]
	}
	if last := len(name) - 1; last > 0 && isNumber(name[last]) {
		return name[:last]
	}
	return name
}

// match finds the control that one of the texts names, by words alone, and says which text it was.
func (p *policy) match(pool []agent.Control, ways []likeness, texts ...string) (agent.Control, int, error) {
	labels := make([]label, len(pool))
	for i := range pool {
		labels[i] = label{&pool[i], words(pool[i].Name), words(pool[i].Hint)}
	}
	readings := make([][]phrase, len(texts))
	for i, text := range texts {
		readings[i] = phrases(p.expand(text))
	}
	for way, alike := range ways {
		for i, text := range texts {
			several := plural.FindStringSubmatch(mask(text))
			counts := slices.ContainsFunc(readings[i], phrase.counts)
			for _, ph := range readings[i] {
				if counts && way >= len(exactly) && !ph.counts() { // a label that mentions "the third box" is not it
					continue
				}
				var found []agent.Control
				spelt := spellings(ph.words)
				for _, l := range labels {
					if alike(ph, spelt, l) && ph.admits(*l.Control) && (several == nil || hasAll(words(l.Name+" "+l.Hint), words(several[1]))) {
						found = append(found, *l.Control)
					}
				}
				if len(found) > 0 {
					c, err := p.single(text, ph, found)
					return c, i, err
				}
			}
		}
	}
	text := texts[0]
	return agent.Control{}, 0, &impasse{why: "nothing here matches " + quoted(text), near: nearest(text, pool, maxCandidates), absent: text}
}

// find is match, with the model to judge paraphrases.
func (p *policy) find(ctx context.Context, pool []agent.Control, texts ...string) (agent.Control, int, error) {
	c, i, err := p.match(pool, anyhow, texts...)
	if !isAbsent(err) || c.Is(agent.Disabled) || p.bannerInTheWay() {
		return c, i, err
	}
	if len(cutAt(texts[0], pathJoint)) > 1 { // a model would settle for one part of it
		return c, i, err
	}
	if hedge.MatchString(mask(texts[0])) {
		stuck := cannot(needsPlanning, texts[0])
		stuck.near = nearest(texts[0], pool, maxCandidates)
		return c, i, stuck
	}
	ph := placed(p.expand(texts[0]), pool)
	alike, askErr := p.paraphrased(ctx, ph, filter(pool, ph.admits))
	if askErr != nil || len(alike) == 0 {
		return c, i, cmp.Or(askErr, err)
	}
	c, err = p.single(texts[0], ph, alike)
	return c, 0, err
}

// placed returns the barest reading of text whose place is on the page.
func placed(text string, pool []agent.Control) phrase {
	for _, ph := range slices.Backward(phrases(text)) {
		if len(ph.near) > 0 && slices.ContainsFunc(pool, func(c agent.Control) bool { return hasAll(words(c.Context+" "+c.Section), ph.near) }) {
			return ph
		}
	}
	return plainest(text)
}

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
		return c.Is(agent.InDialog) && !aboutCookies.MatchString(p.now.View.Dialog)
	})
	if len(ph.near) > 0 {
		prefer(func(c agent.Control) bool { return hasAll(words(c.Context), ph.near) })
		prefer(func(c agent.Control) bool { // "Ada" rather than "Ada Smith", if a cell says just that
			return slices.ContainsFunc(strings.Split(c.Context, " | "), func(cell string) bool { return same(keywords(cell), ph.near) })
		})
	}
	switch {
	case ph.nth > len(found):
		return agent.Control{}, &impasse{why: "there are too few matches for " + quoted(text), near: found[:min(len(found), maxCandidates)], absent: text}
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
		stuck := cannot(ambiguous, quoted(text), len(found))
		stuck.near = found[:min(len(found), maxCandidates)]
		return c, stuck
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

func documentOf(address string) string {
	document, fragment, _ := strings.Cut(address, "#")
	if strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!") { // an application's route
		return address
	}
	return document
}

// nearest returns at most n controls, those that share the most with text first.
func nearest(text string, pool []agent.Control, n int) []agent.Control {
	scores := rank.Scores(text, len(pool), func(i int) []rank.Field {
		c := pool[i]
		return []rank.Field{{Text: c.Name, Weight: 1}, {Text: c.Hint, Weight: 0.7}, {Text: c.Context, Weight: 0.4}, {Text: c.Section, Weight: 0.3}}
	})
	var best []agent.Control
	for _, i := range rank.Order(scores)[:min(n, len(pool))] {
		best = append(best, pool[i])
	}
	return best
}

func describeAll(controls []agent.Control) []string {
	var texts []string
	for _, c := range controls {
		text := c.String()
		if c.Context == "" && c.Section != "" {
			text += " under " + quoted(c.Section)
		}
		texts = append(texts, text)
	}
	return texts
}

func quoted(text string) string {
	text, _ = unquote(text)
	return "“" + text + "”"
}
