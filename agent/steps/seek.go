package steps

import (
	"context"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
)

const (
	// maxHops is how many links one step follows. With the way back from each, it
	// fits the default budget of steps.
	maxHops = 10
	// maxDepth is how far from the start a guess is followed, and maxGuesses how
	// many are made on one page.
	maxDepth   = 3
	maxGuesses = 3
	// promising is the share of a topic's words from which a link is worth following.
	promising = 0.5
)

var (
	// genre words say what sort of page is wanted, and need not be in its title.
	genre = keywords("page documentation docs module library package section chapter article guide information how do i use using work about")
	// hubs list a site's pages, the fullest first.
	hubs        = []*lazy.Regexp{anyOf(`site ?map|(?:complete|full) (?:table of )?contents|all (?:pages|topics|articles)`), whole(`(?:table of )?contents|index|a\W+z`)}
	aroundTopic = lazy.Compile(`(?i)^(?:the|an?|my) | (?:page|docs|documentation|section)$|\?$`)
	titleEnd    = lazy.Compile(`^(.+)\s[-–—|·•»:]+\s`)
	notAPage    = lazy.Compile(`(?i)\.(?:pdf|zip|gz|bz2|xz|exe|dmg|msi|csv|txt|py|png|jpe?g|svg|epub)$`)
	// hasEffect matches a link that does something, and so is no way to a page.
	hasEffect = anyOf(`(?:sign|log)[- ]?(?:out|off)|delete|remove|unsubscribe`)
)

// A trip is the search for a page: a walk along the best links, backing out of dead ends.
type trip struct {
	topic    string
	words    []string
	origin   string
	visited  map[string]bool
	path     []hop // from the start to the current page
	guesses  map[string]int
	hops     int
	triedHub bool
	searched bool
	nearest  []agent.Control // the best links seen, and how much of the topic they had
	best     float64
}

// A hop is a link that was followed.
type hop struct {
	name  string
	share float64 // of the topic's words that the link had
	// lists marks a page of links to everything, where a guess is worth little.
	lists, results bool
}

// seek plans the next move towards the page about a topic.
func (p *policy) seek(ctx context.Context, in instruction) (move, error) {
	view := p.now.View
	if p.trip == nil {
		topic, _ := unquote(aroundTopic.ReplaceAllString(p.expand(in.first().target), ""))
		p.trip = &trip{topic: topic, words: keywords(topic), origin: agent.Origin(view.URL), visited: map[string]bool{}, guesses: map[string]int{}, path: []hop{{}}}
		if specific := without(p.trip.words, genre); len(specific) > 0 {
			p.trip.words = specific
		}
	}
	t := p.trip
	t.visited[documentOf(view.URL)] = true
	here := t.path[len(t.path)-1]
	if arrived, err := p.arrived(ctx, here); arrived || err != nil {
		return finish(), err
	}
	if exit, ok := p.bannerExit(); ok && !p.metBanner {
		return move{actions: []agent.Action{clickOn(exit)}, optional: true, then: func() { p.metBanner = true }}, nil
	}
	if t.hops < maxHops {
		if m, err := p.onward(ctx, here); len(m.actions) > 0 || err != nil {
			return m, err
		}
	}
	if len(t.path) > 1 && t.hops < maxHops {
		return move{actions: []agent.Action{p.onPage(agent.Back, "")}, then: func() { t.path = t.path[:len(t.path)-1] }}, nil
	}
	return move{}, &impasse{why: "no page within reach has a title about " + quoted(t.topic) + ". " + planningAdvice, near: t.nearest}
}

// arrived reports whether the page is about the topic, by its title or the heading that a link led to.
func (p *policy) arrived(ctx context.Context, here hop) (bool, error) {
	t, view := p.trip, p.now.View
	if here.results || len(without(view.Errors, p.oldErrors)) > 0 {
		return false, nil
	}
	names := []string{view.Title}
	if match := titleEnd.FindStringSubmatch(view.Title); match != nil {
		names[0] = match[1] // the rest is the site's name, which every page has
	}
	for i, heading := range view.Headings {
		ledHere := strings.Contains(view.URL, "#") && same(unnumbered(words(heading)), unnumbered(words(here.name)))
		if i == 0 || ledHere || runAt(words(view.Title), words(heading)) >= 0 {
			names = append(names, heading)
		}
	}
	if slices.ContainsFunc(names, func(name string) bool { return t.share(keywords(name)) == 1 }) {
		return true, nil
	}
	if here.lists || len(t.path) == 1 {
		return false, nil
	}
	names = slices.Compact(filter(names, func(name string) bool { return name != "" }))
	v, err := p.pick(ctx, whichTitle, t.topic, names)
	if err != nil || !v.sure {
		return false, err
	}
	return p.agrees(ctx, t.topic, names[v.best], false)
}

// share returns how much of the topic a name has.
func (t *trip) share(name []string) float64 {
	if len(t.words) == 0 {
		return 0
	}
	return 1 - float64(len(without(t.words, name)))/float64(len(t.words))
}

// onward returns the best way on from this page, if there is one: a link that
// names the topic, a list of all pages, a link that names part of it, the site's
// search, and last the model's guess.
func (p *policy) onward(ctx context.Context, here hop) (move, error) {
	t, page := p.trip, documentOf(p.now.View.URL)
	links := p.controls(func(c agent.Control) bool {
		return isLink(c) && strings.HasPrefix(c.URL, t.origin+"/") && !t.visited[documentOf(c.URL)] &&
			!notAPage.MatchString(pathOf(c.URL)) && !c.Is(agent.Danger)
	})
	best, share := t.bestLink(links)
	if share > t.best || t.nearest == nil {
		t.best, t.nearest = share, nearest(t.topic, links, maxCandidates)
	}
	if share == 1 {
		return p.follow(best, hop{share: 1}), nil
	}
	if here.results && p.waits < maxWaits && len(p.results()) == 0 {
		return p.pause(), nil
	}
	if hub, ok := firstNamed(links, hubs); ok && !t.triedHub {
		m := p.follow(hub, hop{lists: true})
		followed := m.then
		m.then = func() { followed(); t.triedHub = true }
		return m, nil
	}
	mayGuess := len(t.path) <= maxDepth && t.guesses[page] < maxGuesses
	if mayGuess && share >= promising && share > here.share && t.guesses[page] == 0 {
		return p.follow(best, hop{share: share}), nil
	}
	if m, ok := p.searchFor(t); ok {
		return m, nil
	}
	if !mayGuess {
		return move{}, nil
	}
	links = filter(links, func(c agent.Control) bool { return !hasEffect.MatchString(c.Name) })
	names := titles(t.topic, links)
	v, err := p.pick(ctx, whichLink, t.topic, names)
	if err != nil || len(names) == 0 || !v.sure && (here.lists || len(t.path) > 1 && t.guesses[page] > 0) {
		return move{}, err
	}
	p.sure = v.Judgement
	return p.follow(links[slices.IndexFunc(links, func(c agent.Control) bool { return title(c) == names[v.best] })], hop{}), nil
}

// bestLink returns the link with the most of the topic. Among equals it takes a
// whole page over a passage, then one that starts with the topic, then the shortest.
func (t *trip) bestLink(links []agent.Control) (best agent.Control, share float64) {
	var least []int // the cost of the best
	for _, c := range links {
		name := keywords(c.Name)
		s := t.share(name)
		if s == 0 || s < share || hasEffect.MatchString(c.Name) && !hasEffect.MatchString(t.topic) {
			continue
		}
		name = unnumbered(name)
		passage, startsElsewhere, otherWords := strings.Count(c.URL, "#"), len(without(name[:1], t.words)), len(without(without(name, t.words), genre))
		cost := []int{passage, startsElsewhere, otherWords}
		if s > share || slices.Compare(cost, least) < 0 {
			best, share, least = c, s, cost
		}
	}
	return best, share
}

func (p *policy) follow(link agent.Control, h hop) move {
	t, from := p.trip, p.now.View.URL
	h.name = link.Name
	return move{actions: []agent.Action{clickOn(link)}, optional: true, then: func() {
		t.visited[documentOf(link.URL)] = true
		t.guesses[documentOf(from)]++
		if t.hops++; p.now.View.URL != from {
			t.path = append(t.path, h)
		}
	}}
}

// searchFor puts the topic to the site's own search, once.
func (p *policy) searchFor(t *trip) (move, bool) {
	boxes, from := p.controls(isSearchBox), p.now.View.URL
	if t.searched || len(boxes) == 0 || boxes[0].Is(agent.Posts) {
		return move{}, false
	}
	actions := []agent.Action{{Verb: agent.Type, Target: boxes[0], Value: t.topic}, {Verb: agent.Press, Target: boxes[0], Value: "Enter"}}
	t.searched = true
	return move{actions: actions, optional: true, then: func() {
		if t.hops++; p.now.View.URL != from {
			t.path = append(t.path, hop{lists: true, results: true})
		}
	}}, true
}
