package browser

import (
	"context"

	"github.com/turnout/turnout/agent"
)

// spotSize, in pixels, marks a control that has no box where it is pressed, as
// when a label stands in for a checkbox.
const spotSize = 24

// A Box is part of the viewport, in fractions of its width and height.
type Box struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	W float64 `json:"w"`
	H float64 `json:"h"`
}

// Reveal scrolls a control into view, as acting on it would, and returns where it
// then is and whether the page may have moved. The box is nil for what is gone,
// covered, or no part of a document.
func (p *Page) Reveal(ctx context.Context, c agent.Control) (box *Box, moved bool) {
	if c.Role == agent.RoleDialog || c.Role == agent.RoleWindow || p.dialogOpen() {
		return nil, false
	}
	n, err := p.find(ctx, c)
	if err != nil || n.id == "" {
		return nil, false
	}
	at, err := p.aimAt(ctx, n, anywhereIn)
	if moved = at.Scrolled || n.frame.parent != nil; err != nil || at.Problem != "" {
		return nil, moved
	}
	b, err := evaluate[Box](ctx, n.frame, "turnout.boxAroundAim", n.id)
	if err != nil {
		return nil, moved
	}
	if b.X > 0 || b.Y > 0 || b.X+b.W < 1 || b.Y+b.H < 1 {
		b = Box{-spotSize / 2, -spotSize / 2, spotSize, spotSize}
	}
	width, height := float64(p.opts.Width), float64(p.opts.Height)
	a, _ := area{(at.X + b.X) / width, (at.Y + b.Y) / height, b.W / width, b.H / height}.clipped()
	return &Box{a.x, a.y, a.w, a.h}, moved
}
