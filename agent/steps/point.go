package steps

import (
	"cmp"
	"context"

	"github.com/turnout/turnout/agent"
)

var (
	pointerVerbs = map[kind]agent.Verb{doubleClick: agent.DoubleClick, rightClick: agent.RightClick, hover: agent.Hover}
	address      = whole(`https?://\S+|/\S*`)
	aResult      = whole(`(?:search )?(?:result|hit|match)(?: link)?`)
)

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
		return p.match(filter(pool, func(c agent.Control) bool { return !c.Can(agent.Type) }), exactly, text)
	}
	return p.find(ctx, pool, texts...)
}

// downloaded confirms that the click, or a wait since, brought a file.
func (p *policy) downloaded() (move, error) {
	if len(p.lastStep().Files) > 0 {
		return finish(), nil
	}
	return p.linger(cannot("no file was downloaded"))
}
