package browser

import (
	"context"
	"strings"

	"github.com/turnout/turnout/agent"
)

// wholeWay is more screens than any page has.
const wholeWay = 1e5

// An offset is in screens, for scrolling, and in strides, for dragging.
type offset struct{ across, down float64 }

var directions = map[string]offset{
	"up": {0, -1}, "down": {0, 1}, "left": {-1, 0}, "right": {1, 0},
	"top": {0, -wholeWay}, "bottom": {0, wholeWay}, "": {0, 1},
}

func direction(value string) (step offset, ok bool) {
	step, ok = directions[strings.TrimPrefix(strings.ToLower(strings.TrimSpace(value)), "to the ")]
	return step, ok
}

// scroll moves the region itself. A wheel would move whatever is under the pointer.
func (p *Page) scroll(ctx context.Context, n node, value string) (agent.Effect, error) {
	step, ok := direction(value)
	if !ok {
		return problem("%q is not up, down, left, right, top or bottom", value), nil
	}
	var moved bool
	out, err := p.watch(ctx, n, otherInput, func() (err error) {
		moved, err = evaluate[bool](ctx, n.frame, "turnout.scrollRegion", n.id, step.across, step.down)
		return err
	})
	if out.Changed, out.Verified = moved, moved; !moved {
		out.Problem = "it cannot scroll any further that way"
	}
	return out.Effect, err
}
