package browser

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/chromedp/cdproto/input"

	"github.com/turnout/turnout/agent"
)

const (
	dragSteps  = 6  // libraries need several moves to start a drag, and to find what is under it
	dragStart  = 8  // pixels: past every threshold that tells a drag from a click
	dragStride = 60 // pixels that a drag in a direction goes
)

// A dragging is a pointer that is held down. If the page starts a native drag,
// the browser hands that to us, and it goes on as drag events.
type dragging struct {
	tab    *tab
	at     aim
	native *input.DragData
}

func (p *Page) drag(ctx context.Context, n node, a agent.Action) (agent.Effect, error) {
	step, ok := direction(a.Value)
	var onto node
	if a.Onto.ID != "" {
		var err error
		if onto, err = p.find(ctx, a.Onto); err != nil {
			return agent.Effect{}, err
		}
		if to, err := p.aimAt(ctx, onto, anywhereIn); err != nil || to.Problem != "" {
			return problem("nothing can be dropped there: %s", to.Problem), err
		}
	} else if !ok || a.Value == "" || math.Abs(step.down) > 1 {
		return problem("a drag needs a target, or one of up, down, left and right"), nil
	}
	from, err := p.aimAt(ctx, n, anywhereIn)
	if err != nil || from.Problem != "" {
		return agent.Effect{Problem: from.Problem}, err
	}

	d := &dragging{tab: n.tab, at: from}
	to := aim{X: from.X + step.across*dragStride, Y: from.Y + step.down*dragStride}
	out, err := p.watch(ctx, n, hovering, func() (err error) {
		if err = d.lift(ctx); err == nil && onto.frame != nil {
			to, err = p.aimAt(ctx, onto, anywhereIn)
			if errors.Is(err, agent.ErrStale) {
				to, err = aim{Problem: "the place to drop it went away"}, nil
			}
		}
		if err != nil || to.Problem != "" { // the button must be let go all the same, so put it back
			to.X, to.Y = from.X, from.Y
		}
		return cmp.Or(err, d.carry(ctx, to), d.drop(ctx))
	})
	if out.Problem = cmp.Or(out.Problem, to.Problem); out.Problem == "" && !out.Changed {
		out.Problem = "it did not move"
	}
	return out.Effect, err
}

func (d *dragging) lift(ctx context.Context) error {
	post(d.tab.session, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true})
	if err := d.tab.mouse(ctx, d.at, mouseMove, mouseDown); err != nil {
		return err
	}
	return d.move(ctx, aim{X: d.at.X + dragStart, Y: d.at.Y})
}

func (d *dragging) carry(ctx context.Context, to aim) error {
	from := d.at
	for i := range dragSteps + 1 { // the last move rests on the target
		share := min(float64(i+1)/dragSteps, 1)
		if err := d.move(ctx, aim{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share}); err != nil {
			return err
		}
	}
	return nil
}

func (d *dragging) move(ctx context.Context, to aim) error {
	d.at = to
	if d.native != nil {
		return d.send(ctx, "dragOver")
	}
	if err := d.tab.mouse(ctx, to, input.DispatchMouseEventParams{Type: "mouseMoved", Button: "left", Buttons: 1}); err != nil {
		return err
	}
	p := d.tab.page
	if d.native = locked(p, func() *input.DragData { return p.activity.dragged }); d.native != nil {
		return d.send(ctx, "dragEnter")
	}
	return nil
}

func (d *dragging) drop(ctx context.Context) error {
	defer post(d.tab.session, input.SetInterceptDrags, input.SetInterceptDragsParams{})
	if d.native != nil {
		return d.send(ctx, "drop")
	}
	return d.tab.mouse(ctx, d.at, mouseUp)
}

func (d *dragging) send(ctx context.Context, kind input.DispatchDragEventType) error {
	_, err := call(ctx, d.tab.session, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: d.at.X, Y: d.at.Y, Data: d.native})
	return err
}
