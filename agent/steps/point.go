package steps

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
)

var (
	pointerVerbs = map[kind]agent.Verb{doubleClick: agent.DoubleClick, rightClick: agent.RightClick, hover: agent.Hover}
	address      = whole(`https?://\S+|/\S*`)
	aResult      = whole(`(?:search )?(?:result|hit|match)(?: link)?`)
	// listJoint separates names that share a verb: "Red, Green and Blue".
	listJoint = lazy.Compile(`(?i),? and |, `)
	// pathJoint separates a menu from its item: "File > Save".
	pathJoint = lazy.Compile(`->|[>→»›]`)
)

func onPageItself(c agent.Control) bool {
	return !hasRole(agent.RolePage, agent.RoleWindow, agent.RoleDialog)(c)
}

// point plans every instruction that puts the pointer on one thing.
func (p *policy) point(ctx context.Context, in instruction) (move, error) {
	text := in.first().target
	if url, _ := unquote(p.expand(text)); address.MatchString(url) && (in.kind == open || in.kind == visit) {
		return finish(p.onPage(agent.Go, url)), nil
	}
	if m, ok := p.nativeButton(text); ok {
		return m, nil
	}
	if in.kind == download && p.stage > 0 {
		return p.downloaded()
	}
	verb := cmp.Or(pointerVerbs[in.kind], agent.Click)
	pool := p.controls(clickable)
	if verb != agent.Click {
		pool = p.controls(onPageItself)
	}
	if p.rejoin(pool) || p.unlist(in, pool, text, func(name string) reading { return reading{target: name} }) {
		return move{}, nil
	}
	c, err := p.aim(ctx, in, pool)
	if err != nil {
		return move{}, err
	}

	m := finish(agent.Action{Verb: verb, Target: c})
	switch {
	case verb != agent.Click:
		m.quiet = verb == agent.Hover
	case in.kind == download:
		return p.proceed(m.actions...), nil
	case in.kind != click && (c.Is(agent.Expanded) || c.Is(agent.Selected) && !isLink(c)):
		return finish(), nil
	case isBox(c) && !c.Can(agent.Click):
		return turn(c, c.Role == "radio" || !c.Is(agent.Checked)), nil
	default: // a field only takes the focus, and what is current stays so
		m.quiet = c.Can(agent.Type) || c.Can(agent.Select) || c.Is(agent.Selected) || isLink(c) && c.URL == p.now.View.URL
	}
	return m, nil
}

// aim finds the target of a pointing instruction.
func (p *policy) aim(ctx context.Context, in instruction, pool []agent.Control) (agent.Control, error) {
	text := in.first().target
	if nth, what := nthOf(article.ReplaceAllString(text, "")); nth != 0 && aResult.MatchString(what) {
		results := p.results()
		if len(results) == 0 {
			return agent.Control{}, &impasse{why: "the page shows no results", absent: text}
		}
		return p.single(text, phrase{nth: nth}, results)
	}
	texts := []string{text}
	if in.kind == download {
		texts = []string{"download " + text, text, "download for " + text}
	}
	if in.kind == visit { // anything less than the very name is better left to the search for its page
		c, _, err := p.match(filter(pool, func(c agent.Control) bool { return !c.Can(agent.Type) }), exactly, text)
		return c, err
	}
	c, _, err := p.find(ctx, pool, texts...)
	return c, err
}

// rejoin makes one step of two if the words between them are part of a name: "Save and close".
func (p *policy) rejoin(pool []agent.Control) bool {
	if len(p.todo) < 2 || p.todo[1].joint == "" {
		return false
	}
	in := p.todo[0]
	joined := understand(in.text + p.todo[1].joint + p.todo[1].text)
	if joined.kind != in.kind {
		return false
	}
	r := joined.readings[len(joined.readings)-1]
	c, _, err := p.match(pool, exactly[:2], cmp.Or(r.target, r.value))
	if verb, _, _ := strings.Cut(p.todo[1].text, " "); isAbsent(err) || !hasAll(words(c.Name), words(verb)) {
		return false
	}
	in.text, in.readings = joined.text, []reading{r}
	p.todo = slices.Replace(p.todo, 0, 2, in)
	return true
}

// unlist makes a step of each name in a list or a path, unless the whole list is one name.
// At least the first must be on the page.
func (p *policy) unlist(in instruction, pool []agent.Control, list string, each func(name string) reading) bool {
	names := cutAt(list, pathJoint)
	isPath := len(names) > 1
	if !isPath {
		names = cutAt(list, listJoint)
	}
	if len(names) < 2 {
		return false
	}
	if _, _, err := p.match(pool, verbatim, list); !isAbsent(err) {
		return false
	}
	if _, _, err := p.match(pool, exactly, names[0]); isAbsent(err) {
		return false
	}
	var steps []instruction
	for i, name := range names {
		if isPath && i+1 < len(names) {
			steps = append(steps, in.as(unfold, reading{name, names[i+1]}))
		} else {
			steps = append(steps, in.as(in.kind, each(name)))
		}
	}
	p.rewrite(steps...)
	return true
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

func pathOf(url string) string {
	if strings.HasSuffix(url, "#") {
		return url
	}
	path, _, _ := strings.Cut(documentOf(url), "?")
	return path
}

// downloaded confirms that the click, or a wait since, brought a file.
func (p *policy) downloaded() (move, error) {
	if len(p.now.History[p.seen-1].Files) > 0 {
		return finish(), nil
	}
	return p.linger(cannot("no file was downloaded"))
}

// command presses the button that a step's own words are on. That may only
// begin what the step asks for, so it counts if the page then wants no more.
func (p *policy) command(in instruction) (move, error) {
	text := in.first().target
	leaves := signsOut.MatchString(text)
	if p.stage > 0 {
		fields := p.controls(func(c agent.Control) bool { return typeable(c) && !isSearchBox(c) })
		asks := p.now.View.Dialog != "" && p.now.View.Dialog != p.before.Dialog ||
			!leaves && !p.now.History[p.seen-1].Submitted && slices.ContainsFunc(fields, p.appeared())
		if asks && len(p.todo) == 1 && !p.now.Proven {
			return move{}, cannot("the page asks for more than that one click. " + planningAdvice)
		}
		return finish(), nil
	}
	pool := p.controls(func(c agent.Control) bool { return clickable(c) && !isBox(c) && !c.Can(agent.Type) })
	if p.rejoin(pool) {
		return move{}, nil
	}
	texts := []string{text}
	if verb, object, ok := strings.Cut(text, " "); ok {
		texts = append(texts, verb+" for "+object) // "delete Ada" is Delete in her row
		if parts := movedThing.FindStringSubmatch(object); parts != nil {
			texts[1] = verb + " " + parts[2] + " for " + parts[1]
		}
		if itself.MatchString(object) {
			texts[1] = verb
		}
	}
	c, _, err := p.match(pool, exactly, texts...)
	if stuck, ok := errors.AsType[*impasse](err); ok && stuck.absent != "" {
		stuck.why += ". " + planningAdvice
	}
	if err == nil && isLink(c) && !leaves && len(p.todo) == 1 && len(p.now.Task.Checks) == 0 {
		err = &impasse{why: "a link by that name would only lead to another page. " + planningAdvice, near: []agent.Control{c}}
	}
	return p.proceed(agent.Action{Verb: agent.Click, Target: c}), err
}

var (
	signsOut = whole(`(?:sign|log)[- ]?(?:out|off)`)
	itself   = whole(`it|(?:the |my )?(?:changes|form|settings)`)
	// movedThing is the rest of "add Kettle to the cart".
	movedThing = whole(`(.+) ((?:to|from) .+)`)
	sideways   = whole(`up|down|left|right`)
)

func (p *policy) drag(ctx context.Context, in instruction) (move, error) {
	pool := p.controls(onPageItself)
	handles := p.controls(can(agent.Drag))
	if len(handles) == 0 {
		handles = pool
	}
	c, i, err := p.find(ctx, handles, targets(in.readings)...)
	if err != nil {
		return move{}, err
	}
	to := in.readings[i].value
	switch {
	case c.Can(agent.Type) && isNumber(to): // a slider
		return instead(in.as(set, in.readings[i])), nil
	case sideways.MatchString(to):
		return finish(agent.Action{Verb: agent.Drag, Target: c, Value: strings.ToLower(to)}), nil
	}
	onto, _, err := p.match(filter(pool, func(c agent.Control) bool { return c.Is(agent.DropZone) }), anyhow, to)
	if isAbsent(err) {
		onto, _, err = p.find(ctx, filter(pool, func(other agent.Control) bool { return other.ID != c.ID }), to)
	}
	return finish(agent.Action{Verb: agent.Drag, Target: c, Onto: onto}), err
}

func targets(readings []reading) []string {
	var texts []string
	for _, r := range readings {
		if r.target != "" {
			texts = append(texts, r.target)
		}
	}
	return texts
}
