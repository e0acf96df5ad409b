package steps

import (
	"context"
	"strings"

	"github.com/turnout/turnout/agent"
)

var aDirection = whole(`up|down|left|right`)

// drag moves something onto another, in a direction or, for a slider, to a number.
func (p *policy) drag(ctx context.Context, in instruction) (move, error) {
	pool := p.controls(onPageItself)
	handles := p.controls(can(agent.Drag))
	if len(handles) == 0 {
		handles = pool
	}
	c, r, err := p.findReading(ctx, handles, in.readings)
	if err != nil {
		return move{}, err
	}
	to := r.value
	switch {
	case c.Can(agent.Type) && isNumber(to): // a slider
		return instead(in.as(set, r)), nil
	case aDirection.MatchString(to):
		return finish(agent.Action{Verb: agent.Drag, Target: c, Value: strings.ToLower(to)}), nil
	}
	onto, err := p.match(filter(pool, func(c agent.Control) bool { return c.Is(agent.DropZone) }), anyhow, to)
	if isAbsent(err) {
		onto, err = p.find(ctx, filter(pool, func(other agent.Control) bool { return other.ID != c.ID }), to)
	}
	return finish(agent.Action{Verb: agent.Drag, Target: c, Onto: onto}), err
}
