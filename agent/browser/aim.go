package browser

import (
	"context"
	"fmt"
)

// coverLength is enough of a cover's text to recognise it by.
const coverLength = 80

// An aim is a point in a viewport, or why there is none.
type aim struct {
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Scrolled bool    `json:"scrolled"`
	Problem  string  `json:"problem"`
	Cover    string  `json:"cover"`
	// Near marks a cover that is part of the same widget, as a floating label is.
	Near bool `json:"near"`
}

// A precision says what a pointer must touch.
type precision bool

const (
	onItself   precision = true  // as a press must
	anywhereIn precision = false // a control inside the target will do, as for a hover or a drop
)

// aimAt finds a point in the tab where a pointer touches n, scrolling if it must.
func (p *Page) aimAt(ctx context.Context, n node, exact precision) (aim, error) {
	at, err := evaluate[aim](ctx, n.frame, "turnout.aim", n.id, exact)
	for f := n.frame; err == nil && at.Problem == "" && f.parent != nil; f = f.parent {
		if at.Scrolled { // a frame in another process scrolls its parent a moment later
			if err = f.parent.run(ctx, "turnout.nextFrame"); err != nil {
				break
			}
		}
		at, err = evaluate[aim](ctx, f.parent, "turnout.aimThrough", f.id, at.X, at.Y)
	}
	if at.Cover != "" {
		at.Problem += fmt.Sprintf(" that says “%.*s”", coverLength, p.secrets.Scrub(at.Cover))
	}
	return at, err
}
