package browser

import (
	"context"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domsnapshot"
)

// shortestSplitSecret is the length from which a secret is looked for across
// elements and spaces. A shorter one would turn up there by chance.
const shortestSplitSecret = 4

// drawnAttributes are those whose text, or whose picture's address, may show.
var drawnAttributes = []string{"value", "placeholder", "alt", "label", "src"}

// An area is a rectangle, in fractions of a viewport so that it holds at any zoom.
type area struct{ x, y, w, h float64 }

// within returns where a lies if its viewport fills outer.
func (a area) within(outer area) area {
	return area{outer.x + a.x*outer.w, outer.y + a.y*outer.h, a.w * outer.w, a.h * outer.h}
}

// clipped returns the part of a that is in the viewport, if any is.
func (a area) clipped() (area, bool) {
	x, y := max(a.x, 0), max(a.y, 0)
	a = area{x, y, min(a.x+a.w, 1) - x, min(a.y+a.h, 1) - y}
	return a, a.w > 0 && a.h > 0
}

func (p *Page) secretsOnScreen(ctx context.Context, s *session) ([]area, error) {
	d, err := captureLayout(ctx, s)
	if err != nil {
		return nil, err
	}
	return p.secretsIn(ctx, d), nil
}

// secretsIn returns the areas of a document that show a secret, or might: a
// canvas or a frame that cannot be read.
func (p *Page) secretsIn(ctx context.Context, d layout) (masks []area) {
	boxes, nodes := p.boxesWithSecrets(d), p.nodesWithSecrets(d)
	for box, node := range d.Layout.NodeIndex {
		viewport, bounds := d.Layout.Bounds[0], d.Layout.Bounds[box]
		whole := area{(bounds[0] - d.ScrollOffsetX) / viewport[2], (bounds[1] - d.ScrollOffsetY) / viewport[3], bounds[2] / viewport[2], bounds[3] / viewport[3]}
		visible, ok := whole.clipped()
		switch {
		case !ok:
		case boxes[box], nodes[node], d.text(d.Nodes.NodeName[node]) == "CANVAS":
			masks = append(masks, visible)
		case d.holdsFrame(int(node)):
			for _, mask := range p.secretsInFrame(ctx, d, int(node)) {
				if visible, ok := mask.within(whole).clipped(); ok {
					masks = append(masks, visible)
				}
			}
		}
	}
	return masks
}

// secretsInFrame returns areas in fractions of the frame's element.
func (p *Page) secretsInFrame(ctx context.Context, d layout, node int) []area {
	everything := []area{{0, 0, 1, 1}}
	inner, err := d.inner(ctx, node)
	if err != nil {
		return everything
	}
	masks := p.secretsIn(ctx, inner)
	if len(masks) == 0 {
		return nil
	}
	box, err := call(ctx, d.session, dom.GetBoxModel, dom.GetBoxModelParams{BackendNodeID: d.Nodes.BackendNodeID[node]})
	if err != nil {
		return everything
	}
	// A quad is its corners' x and y, clockwise from the top left.
	border, content := box.Model.Border, box.Model.Content
	width, height := border[4]-border[0], border[5]-border[1]
	if upright := border[1] == border[3] && border[5] == border[7] && border[0] == border[6] && width > 0 && height > 0; !upright {
		return everything
	}
	viewport := area{(content[0] - border[0]) / width, (content[1] - border[1]) / height, (content[4] - content[0]) / width, (content[5] - content[1]) / height}
	for i, mask := range masks {
		masks[i] = mask.within(viewport)
	}
	return masks
}

// boxesWithSecrets finds secrets in the text as drawn, even one that is spread
// over several elements, spaced out or put in capitals.
func (p *Page) boxesWithSecrets(d layout) map[int]bool {
	found := map[int]bool{}
	var all strings.Builder
	ends := make([]int, len(d.Layout.Text))
	for box, index := range d.Layout.Text {
		if text := d.text(index); text != "" {
			found[box] = p.secrets.Scrub(text) != text
			all.WriteString(squeezed(text))
		}
		ends[box] = all.Len()
	}
	text := all.String()
	for _, value := range p.squeezedSecrets() {
		for from := 0; ; from++ {
			i := strings.Index(text[from:], value)
			if i < 0 {
				break
			}
			from += i
			for box, last := sort.SearchInts(ends, from+1), sort.SearchInts(ends, from+len(value)); box <= last; box++ {
				found[box] = d.text(d.Layout.Text[box]) != ""
			}
		}
	}
	return found
}

// nodesWithSecrets finds the elements that draw a secret themselves, as fields do.
func (p *Page) nodesWithSecrets(d layout) map[int64]bool {
	found, secrets := map[int64]bool{}, p.squeezedSecrets()
	check := func(node int64, text string) {
		tight := squeezed(text)
		if p.secrets.Scrub(text) != text || slices.ContainsFunc(secrets, func(s string) bool { return strings.Contains(tight, s) }) {
			found[node] = true
		}
	}
	for _, values := range []*domsnapshot.RareStringData{d.Nodes.InputValue, d.Nodes.TextValue} {
		for i, node := range values.Index {
			check(node, d.text(values.Value[i]))
		}
	}
	drawnBy := make([]int64, len(d.Nodes.ParentIndex)) // a select draws its options
	for node, parent := range d.Nodes.ParentIndex {
		if drawnBy[node] = int64(node); parent >= 0 && d.text(d.Nodes.NodeName[drawnBy[parent]]) == "SELECT" {
			drawnBy[node] = drawnBy[parent]
			check(drawnBy[node], d.text(d.Nodes.NodeValue[node]))
		}
		for name, value := range d.attributes(node) {
			if slices.Contains(drawnAttributes, name) && !d.holdsFrame(node) {
				check(drawnBy[node], value)
			}
		}
	}
	return found
}

func (p *Page) squeezedSecrets() (values []string) {
	for _, value := range p.secrets.Values() {
		if value = squeezed(value); len(value) >= shortestSplitSecret {
			values = append(values, value)
		}
	}
	return values
}

// squeezed returns text without the case, spaces and dashes that a page may add to it.
func squeezed(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.In(r, unicode.Pd, unicode.Cf) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}
