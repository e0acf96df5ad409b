package steps

import (
	"context"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
)

// choose picks a value: from a native list, a dropdown that must be opened or
// typed into first, a group of radio buttons, or anything else that can be clicked.
func (p *policy) choose(ctx context.Context, in instruction) (move, error) {
	if p.stage > 0 {
		return p.chooseOffered(ctx, in)
	}
	all := choices(p.controls(clickable))
	if p.rejoin(all) {
		return move{}, nil
	}
	plain := in.readings[len(in.readings)-1]
	if plain.target == "" {
		if c, err := p.match(all, exactly, p.wanted(plain)); err == nil || len(in.readings) == 1 && !isAbsent(err) {
			return p.take(c), err
		}
	}
	if len(in.readings) == 1 && plain.target == "" {
		if p.unlist(in, all, plain.value, func(name string) reading { return reading{value: name} }) {
			return move{}, nil
		}
		c, err := p.find(ctx, all, p.wanted(plain))
		return p.take(c), err
	}
	return p.chooseUnder(ctx, in, all)
}

// chooseUnder picks a value whose field or group the step names. all are the page's [choices].
func (p *policy) chooseUnder(ctx context.Context, in instruction, all []agent.Control) (move, error) {
	fields := p.controls(func(c agent.Control) bool { return isDropdown(c) || c.Can(agent.Type) })
	readings := filter(in.readings, func(r reading) bool { return r.target != "" })
	field, r, err := p.matchReading(fields, anyhow, readings)
	meansGroup := err == nil && p.hasGroup(r.target) && !field.Can(agent.Select) && !same(words(field.Name), plainest(r.target).words)
	if isAbsent(err) || meansGroup {
		for _, r := range readings {
			if p.hasGroup(r.target) && p.unlist(in, all, r.value, func(name string) reading { return reading{r.target, name} }) {
				return move{}, nil
			}
			if c, err := p.match(all, anyhow, p.wanted(r)+" in "+r.target); !isAbsent(err) {
				return p.take(c), err
			}
		}
		if field, r, err = p.matchReading(p.controls(isButton), anyhow, readings); isAbsent(err) {
			field, r, err = p.drawnDropdown(readings)
		}
		if isAbsent(err) {
			field, r, err = p.findReading(ctx, fields, readings)
		}
	}
	if err != nil {
		return move{}, err
	}
	return p.chooseIn(ctx, in, field, r)
}

// drawnDropdown finds a dropdown that is only a thing to click, named after what
// it holds, by the label that the page's text has just before it.
func (p *policy) drawnDropdown(readings []reading) (agent.Control, reading, error) {
	byName := map[string][]agent.Control{}
	for _, c := range p.controls(hasRole(agent.RoleClickable, "button")) {
		if c.Name != "" && !c.Is(agent.Submits) && (c.Role == agent.RoleClickable || isDropdown(c)) {
			byName[c.Name] = append(byName[c.Name], c)
		}
	}
	var relabelled []agent.Control
	add := func(label, name string) {
		if named := byName[name]; len(named) == 1 { // the text does not tell namesakes apart
			c := named[0]
			c.Name = label
			relabelled = append(relabelled, c)
		}
	}
	previous := ""
	for line := range strings.SplitSeq(p.now.View.Text, "\n") {
		add(previous, line)
		parts := strings.SplitN(line, " ", maxLabelWords+1)
		for n := 1; n < len(parts); n++ {
			add(strings.Join(parts[:n], " "), strings.Join(parts[n:], " "))
		}
		previous = line
	}
	c, r, err := p.matchReading(relabelled, exactly, readings)
	actual, _ := p.now.View.Control(c.ID)
	return actual, r, err
}

// chooseIn picks a value in a known field, or starts to.
func (p *policy) chooseIn(ctx context.Context, in instruction, field agent.Control, r reading) (move, error) {
	p.todo[0].readings = []reading{r}
	switch {
	case len(field.Choices) > 0 && field.Can(agent.Select):
		own := choices([]agent.Control{field})
		if p.unlist(in, own, r.value, func(name string) reading { return reading{r.target, name} }) {
			return move{}, nil
		}
		c, err := p.find(ctx, own, p.wanted(r))
		return p.take(c), err
	case field.Can(agent.Type):
		action, err := p.value(r.value)
		if action.Target = field; field.Role != "combobox" && !slices.Contains([]string{"", "text", "search"}, field.Type) {
			return finish(action), err // a date or a number has nothing on offer
		}
		return p.proceed(action), err
	case field.Is(agent.Expanded) || field.Role == "listbox":
		p.stage++
		return move{}, nil
	}
	return p.proceed(clickOn(field)), nil
}

// chooseOffered picks among what an opened dropdown shows.
func (p *policy) chooseOffered(ctx context.Context, in instruction) (move, error) {
	text := p.wanted(in.first())
	isNew := p.appeared()
	offered := p.controls(func(c agent.Control) bool { return isOption(c) || isNew(c) && clickable(c) && !c.Can(agent.Type) })
	c, err := p.find(ctx, offered, text)
	if isAbsent(err) {
		return p.linger(&impasse{why: quoted(text) + " is not on offer", near: nearest(text, offered, maxCandidates)})
	}
	return p.take(c), err
}

// wanted returns the words for the choice of a reading, which may name a fact.
func (p *policy) wanted(r reading) string {
	if a, ok := p.referred(r.value); ok && a.Secret == "" {
		return `"` + a.Value + `"`
	}
	return r.value
}

// choices returns what can be chosen among controls. Each choice of a native
// list becomes an option with the list's ID.
func choices(controls []agent.Control) []agent.Control {
	var all []agent.Control
	for _, c := range controls {
		if !c.Can(agent.Select) {
			if !c.Can(agent.Type) {
				all = append(all, c)
			}
			continue
		}
		for _, choice := range c.Choices {
			all = append(all, agent.Control{ID: c.ID, Role: "option", Name: choice, Context: title(c), Section: c.Section, Form: c.Form, Verbs: []agent.Verb{agent.Select}})
		}
	}
	return all
}

// take returns the move that chooses one of [choices].
func (p *policy) take(c agent.Control) move {
	switch {
	case c.Can(agent.Select):
		list, _ := p.now.View.Control(c.ID)
		return finish(agent.Action{Verb: agent.Select, Target: list, Value: c.Name})
	case c.Can(agent.Tick) || c.Can(agent.Untick):
		return turn(c, true)
	}
	m := finish(clickOn(c))
	m.quiet = c.Is(agent.Selected) || c.Is(agent.Checked)
	return m
}
