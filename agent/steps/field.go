package steps

import (
	"context"
	"slices"

	"github.com/turnout/turnout/agent"
)

var (
	meansOn  = whole(`on|yes|true|checked|ticked|enabled|1`)
	meansOff = whole(`off|no|false|unchecked|unticked|disabled|0`)
)

// enter puts a value into a field of any sort.
func (p *policy) enter(ctx context.Context, in instruction) (move, error) {
	if p.stage > 0 {
		return p.takeSuggestion(in)
	}
	if native, shown := p.nativeDialog(); shown && native.Can(agent.Type) {
		if len(p.todo) > 1 && (p.todo[1].kind == accept || saysYes.MatchString(p.todo[1].first().target)) {
			p.todo = slices.Delete(p.todo, 1, 2)
			return instead(in.as(accept, reading{value: in.first().value})), nil
		}
	}
	if how := manner.FindString(mask(in.text)); how != "" {
		return move{}, cannot("a value is typed as it is given, never %s; write it in quotes as it should be", how)
	}
	c, r, err := p.fieldFor(ctx, in)
	if isAbsent(err) && in.kind == set { // the name of a group of radio buttons, or of a drawn dropdown
		return instead(instruction{number: in.number, text: in.text, kind: choose, readings: in.readings}), nil
	}
	if err != nil {
		return move{}, err
	}
	action, err := p.value(r.value)
	switch source := labelledValue.FindStringSubmatch(r.value); {
	case err != nil && source != nil:
		return instead(in.as(read, reading{target: source[1]}), in.as(in.kind, reading{r.target, "it"})), nil
	case err != nil:
		return move{}, err
	case c.Can(agent.Type) && (r.value == "nothing" || in.kind == set && (r.value == "empty" || r.value == "blank")) && action.Name == "":
		return move{}, cannot("say “clear …” to empty a field, or put “%s” in quotes to type that word", r.value)
	case c.Can(agent.Type) && !c.Can(agent.Select):
		action.Target = c
		return p.proceed(action), nil
	case isBox(c) && (meansOn.MatchString(action.Value) || meansOff.MatchString(action.Value)):
		return turn(c, meansOn.MatchString(action.Value)), nil
	}
	return instead(in.as(choose, r)), nil
}

// fieldFor finds the field of an instruction, and the reading that names it.
func (p *policy) fieldFor(ctx context.Context, in instruction) (agent.Control, reading, error) {
	if r := in.first(); r.target == "" || itself.MatchString(r.target) {
		if a, ok := p.referred(r.value); ok { // "enter my email" names its field too
			if c, err := p.match(p.controls(typeable), exactly, a.Name); err == nil {
				return c, r, nil
			}
		}
		c, err := p.impliedField()
		return c, r, err
	}
	pool := p.controls(func(c agent.Control) bool { return can(agent.Type, agent.Select)(c) || in.kind == set && isField(c) })
	if in.kind == set {
		if c, r, err := p.matchReading(pool, exactly, in.readings); !isAbsent(err) || p.hasGroup(in.first().target) {
			return c, r, err
		}
	}
	c, r, err := p.findReading(ctx, pool, in.readings)
	if isAbsent(err) && aSearch.MatchString(in.first().target) {
		if box, boxErr := p.searchBox(); boxErr == nil {
			return box, in.first(), nil
		}
	}
	return c, r, err
}

// hasGroup reports whether text names a group of radio buttons or boxes.
func (p *policy) hasGroup(text string) bool {
	return slices.ContainsFunc(p.controls(isBox), func(c agent.Control) bool {
		return hasAll(words(c.Context+" "+c.Section+" "+c.Hint), plainest(text).words)
	})
}

// impliedField returns the field that a step means when it names none: the one
// with the focus, or the only one. It never picks one that the run has filled.
func (p *policy) impliedField() (agent.Control, error) {
	fields := p.controls(func(c agent.Control) bool { return typeable(c) && !slices.Contains(p.filled, c.ID) })
	if focused := filter(fields, func(c agent.Control) bool { return c.Is(agent.Focused) || c.ID == p.field.ID }); len(focused) == 1 {
		return focused[0], nil
	}
	if len(fields) == 1 && len(p.controls(typeable)) == 1 {
		return fields[0], nil
	}
	return agent.Control{}, &impasse{why: "it does not say which field; add “into …”", near: fields}
}

// takeSuggestion follows typing. A field that offers the very text as a
// suggestion needs it clicked, unless that would search or the next step sees to it.
func (p *policy) takeSuggestion(in instruction) (move, error) {
	field, _ := p.now.View.Control(p.field.ID)
	leftToNext := len(p.todo) > 1 && slices.Contains([]kind{choose, press, wait}, p.todo[1].kind)
	if leftToNext || isSearchBox(field) || p.query == "" {
		return finish(), nil
	}
	offered := p.suggestions()
	if len(offered) == 0 && field.Role == "combobox" && p.waits == 0 {
		return p.pause(), nil
	}
	if len(p.todo) > 1 && p.todo[1].kind == click {
		if p.present(offered, anyhow, p.todo[1].first().target) {
			return finish(), nil
		}
	}
	ways := exactly
	if field.Role == "combobox" || in.kind == set {
		ways = anyhow
	}
	if c, err := p.match(offered, ways, `"`+p.query+`"`); err == nil {
		return move{actions: []agent.Action{clickOn(c)}, finishes: true, quiet: true}, nil
	}
	return finish(), nil
}

// suggestions returns what the last action brought up to choose from.
func (p *policy) suggestions() []agent.Control {
	isNew := p.appeared()
	return p.controls(func(c agent.Control) bool { return c.Role == "option" || c.Role == agent.RoleClickable && isNew(c) })
}

func (p *policy) empty(ctx context.Context, in instruction) (move, error) {
	text := in.first().target
	if _, err := p.match(p.controls(hasRole("button", "link")), exactly, in.text); err == nil { // "Clear filters"
		return instead(in.as(click, reading{target: in.text})), nil
	}
	c, err := p.find(ctx, p.controls(can(agent.Type, agent.Tick, agent.Untick)), text)
	if err == nil && isBox(c) {
		return turn(c, false), nil
	}
	return finish(agent.Action{Verb: agent.Type, Target: c}), err
}
