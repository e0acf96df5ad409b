package steps

import (
	"context"

	"github.com/turnout/turnout/agent"
)

var everyBox = whole(`(?:all|every|each)(?: of)?(?: the)? (?:check ?|tick ?)?box(?:es)?`)

func (p *policy) tick(ctx context.Context, in instruction) (move, error) {
	text, boxes := in.first().target, p.controls(func(c agent.Control) bool { return isBox(c) || tickable(c) })
	if checkboxes := filter(boxes, hasRole("checkbox")); everyBox.MatchString(text) && len(checkboxes) > 0 && in.kind != toggle {
		all := finish()
		for _, c := range checkboxes {
			all.actions = append(all.actions, turn(c, in.kind == tick).actions...)
		}
		return all, nil
	}
	if p.rejoin(boxes) || p.unlist(in, boxes, text, func(name string) reading { return reading{target: name} }) {
		return move{}, nil
	}
	if !p.present(boxes, anyhow, text) { // a button that says it all: "Enable backups", "Check out"
		if c, err := p.match(p.controls(clickable), exactly, in.text); err == nil {
			return finish(clickOn(c)), nil
		}
	}
	c, err := p.find(ctx, boxes, text, "the checkbox for "+text)
	return turn(c, in.kind == tick || in.kind == toggle && !c.Is(agent.Checked)), err
}

// turn leaves a box on or off.
func turn(c agent.Control, on bool) move {
	switch {
	case c.Is(agent.Checked) == on:
		return finish()
	case on:
		return finish(agent.Action{Verb: agent.Tick, Target: c})
	}
	return finish(agent.Action{Verb: agent.Untick, Target: c})
}
