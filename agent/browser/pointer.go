package browser

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"

	"github.com/turnout/turnout/agent"
)

// maxPresses is how often a press is aimed at a target that moves away. The page
// hears nothing of one that misses.
const maxPresses = 4

// mouse sends events at a point, all at once, and waits until the last has been handled.
func (t *tab) mouse(ctx context.Context, at aim, events ...input.DispatchMouseEventParams) error {
	var last pending[cdp.Empty]
	for _, event := range events {
		event.X, event.Y = at.X, at.Y
		last = post(t.session, input.DispatchMouseEvent, event)
	}
	_, err := last.wait(ctx)
	return err
}

var (
	mouseMove = input.DispatchMouseEventParams{Type: "mouseMoved"}
	mouseDown = input.DispatchMouseEventParams{Type: "mousePressed", Button: "left", Buttons: 1, ClickCount: 1}
	mouseUp   = input.DispatchMouseEventParams{Type: "mouseReleased", Button: "left", ClickCount: 1}
)

// clicks returns the events of a click, a double click or a right click.
func clicks(verb agent.Verb) []input.DispatchMouseEventParams {
	down, up := mouseDown, mouseUp
	if verb == agent.RightClick {
		down.Button, down.Buttons, up.Button = "right", 2, "right"
	}
	events := []input.DispatchMouseEventParams{mouseMove, down, up}
	if verb == agent.DoubleClick {
		down.ClickCount, up.ClickCount = 2, 2
		events = append(events, down, up)
	}
	return events
}

// tap presses on n, or on nothing.
func (p *Page) tap(ctx context.Context, n node, verb agent.Verb) (out outcome, err error) {
	sent := locked(p, func() bool { return p.sent })
	for range maxPresses {
		at, err := p.aimAt(ctx, n, onItself)
		if err != nil || at.Problem != "" {
			return outcome{Effect: agent.Effect{Problem: at.Problem}}, err
		}
		earlier := out.Effect
		out, err = p.watch(ctx, n, pressing, func() error { return n.tab.mouse(ctx, at, clicks(verb)...) })
		earlier.Changed = false
		if out.Effect = followedBy(earlier, out.Effect); err != nil || !out.missed {
			return out, err
		}
		p.update(func() { p.sent = sent }) // the page heard nothing
		if err := n.frame.run(ctx, "turnout.confirmMeaning", n.id); err != nil {
			return out, err
		}
	}
	out.Problem = "it moves away, or something covers it, whenever the pointer comes near"
	return out, nil
}

func (p *Page) click(ctx context.Context, n node, verb agent.Verb) (agent.Effect, error) {
	before, err := inspect(ctx, n)
	if err != nil {
		return agent.Effect{}, err
	}
	from := n.tab.address()
	out, err := p.tap(ctx, n, verb)
	if err != nil {
		return out.Effect, err
	}
	if out.chooser != nil {
		out.Problem = "it asks for a file, so upload one to it"
	}
	out.Verified = len(out.Files) > 0
	if out.Undo = p.wayBack(n.tab, from, out); out.Undo == nil && verb == agent.Click && (before.Expanded != "" || before.Kind == "checkbox") {
		out.Undo = func(ctx context.Context) error { return p.toggleBack(ctx, n, before) }
	}
	return out.Effect, nil
}

// toggleBack clicks a control that a click has opened, closed or switched.
func (p *Page) toggleBack(ctx context.Context, n node, before field) error {
	same := func(now field) bool { return now.Expanded == before.Expanded && now.Ticked == before.Ticked }
	now, err := inspect(ctx, n)
	if err != nil || same(now) { // the click did something else, which another would not undo
		return restored(agent.Effect{}, err)
	}
	if _, err = p.tap(ctx, n, agent.Click); err == nil {
		now, err = inspect(ctx, n)
	}
	return restored(agent.Effect{Verified: same(now)}, err)
}

func (p *Page) tick(ctx context.Context, n node, want bool) (agent.Effect, error) {
	before, err := inspect(ctx, n)
	if err != nil || before.Ticked == want {
		return agent.Effect{Verified: err == nil}, err
	}
	out, err := p.tap(ctx, n, agent.Click)
	if err != nil || out.Problem != "" {
		return out.Effect, err
	}
	after, err := inspect(ctx, n)
	switch {
	case gone(err):
		return out.Effect, nil
	case after.Ticked != want:
		out.Problem = "it did not change when it was clicked"
	default:
		out.Changed, out.Verified = true, true
		out.Undo = func(ctx context.Context) error {
			if before.Rival != "" {
				return restored(p.tick(ctx, node{tab: n.tab, frame: n.frame, id: before.Rival}, true))
			}
			return restored(p.tick(ctx, n, !want))
		}
	}
	return out.Effect, err
}

// hover leaves the pointer on n.
func (p *Page) hover(ctx context.Context, n node) (agent.Effect, error) {
	at, err := p.aimAt(ctx, n, anywhereIn)
	if err != nil || at.Problem != "" {
		return agent.Effect{Problem: at.Problem}, err
	}
	out, err := p.watch(ctx, n, hovering, func() error { return n.tab.mouse(ctx, at, mouseMove) })
	return out.Effect, err
}
