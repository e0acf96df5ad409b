package browser

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/dom"
	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v4"
	"golang.org/x/net/html"
)

var (
	// ariaWrappers say nothing of their own, so their children take their place.
	ariaWrappers = []string{"RootWebArea", "generic", "none", "LabelText", "MenuListPopup", "LayoutTable", "LayoutTableRow", "LayoutTableCell", "rowgroup"}
	ariaNoise    = []string{"InlineTextBox", "ListMarker", "LineBreak"}
	ariaStates   = []accessibility.PropertyName{"checked", "disabled", "expanded", "invalid", "level", "pressed", "required", "selected"}
)

func (p *Page) aria(ctx context.Context) (string, error) {
	top, err := p.current().main(ctx)
	if err != nil {
		return "", err
	}
	items, err := p.ariaOf(ctx, top)
	if err != nil {
		return "", err
	}
	text, err := yaml.Dump(items, yaml.WithIndent(2), yaml.WithLineWidth(-1))
	return string(text), err
}

// An ariaTree writes one frame's accessibility tree in the manner of Playwright's
// snapshots. An item is a string, or a map from one string to its text or its items.
type ariaTree struct {
	page  *Page
	frame *frame
	nodes map[accessibility.NodeID]*accessibility.Node
}

func (p *Page) ariaOf(ctx context.Context, f *frame) ([]any, error) {
	all, err := call(ctx, f.session, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{FrameID: f.id})
	if err != nil || len(all.Nodes) == 0 {
		return nil, err
	}
	t := ariaTree{p, f, make(map[accessibility.NodeID]*accessibility.Node, len(all.Nodes))}
	for _, n := range all.Nodes {
		t.nodes[n.NodeID] = n
	}
	return t.items(ctx, all.Nodes[0], ""), nil
}

// items returns what n adds to a parent whose name is said.
func (t ariaTree) items(ctx context.Context, n *accessibility.Node, said string) []any {
	role, name := t.text(n.Role), t.text(n.Name)
	switch {
	case slices.Contains(ariaNoise, role):
		return nil
	case n.Ignored || slices.Contains(ariaWrappers, role):
		return t.children(ctx, n, said)
	case role == "StaticText":
		if strings.Contains(said, name) {
			return nil
		}
		return []any{map[string]string{"text": name}}
	}
	label, editable, children := strings.ToLower(role), false, []any(nil)
	if name != "" {
		label += fmt.Sprintf(" %q", name)
	}
	for _, property := range n.Properties {
		switch value := t.text(property.Value); {
		case property.Name == "editable":
			editable = true
		case property.Name == "url" && role == "link":
			children = append(children, map[string]string{"/url": value})
		case !slices.Contains(ariaStates, property.Name) || value == "false" || property.Name == "level" && role != "heading":
		case value == "true":
			label += fmt.Sprintf(" [%s]", property.Name)
		default:
			label += fmt.Sprintf(" [%s=%s]", property.Name, value)
		}
	}
	if value := t.text(n.Value); value != "" && editable && t.isPassword(ctx, n) {
		return []any{label + " [filled]"}
	} else if value != "" && (editable || len(n.ChildIDs) == 0) {
		return []any{map[string]string{label: value}}
	}
	if children = append(children, t.children(ctx, n, name)...); len(children) == 0 {
		return []any{label}
	}
	return []any{map[string][]any{label: children}}
}

func (t ariaTree) children(ctx context.Context, n *accessibility.Node, said string) (items []any) {
	if strings.HasPrefix(t.text(n.Role), "Iframe") {
		if f, err := frameIn(ctx, t.frame.session, n.BackendDOMNodeID); err == nil {
			items, _ = t.page.ariaOf(ctx, f) // a frame that is going away is left empty
		}
		return items
	}
	for _, id := range n.ChildIDs {
		if child, ok := t.nodes[id]; ok {
			items = append(items, t.items(ctx, child, said)...)
		}
	}
	return items
}

// isPassword errs towards yes.
func (t ariaTree) isPassword(ctx context.Context, n *accessibility.Node) bool {
	described, err := call(ctx, t.frame.session, dom.DescribeNode, dom.DescribeNodeParams{BackendNodeID: n.BackendDOMNodeID})
	if err != nil {
		return true
	}
	for pair := range slices.Chunk(described.Node.Attributes, 2) {
		if marksPassword(html.Attribute{Key: pair[0], Val: pair[1]}) {
			return true
		}
	}
	return false
}

func (t ariaTree) text(v *accessibility.Value) string {
	if v == nil {
		return ""
	}
	return t.page.secrets.Scrub(strings.TrimSpace(gjson.ParseBytes(v.Value).String()))
}
