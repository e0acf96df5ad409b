package browser

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"github.com/chromedp/cdproto/domsnapshot"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A Format is a way to write a page down.
type Format string

// The formats. Each takes in frames and shadow roots.
const (
	// Text is what a person could read.
	Text Format = "text"
	// Markdown is the same with its headings, links, lists and tables.
	Markdown Format = "markdown"
	// HTML is the document as it stands now. A frame's is in its srcdoc.
	HTML Format = "html"
	// Aria is the accessibility tree, as YAML.
	Aria Format = "aria"
)

// Content returns the whole of the current tab, with no secret and no password in it.
func (p *Page) Content(ctx context.Context, format Format) (content string, err error) {
	switch format {
	case Text:
		view, err := p.Observe(ctx)
		return view.Text, err
	case Markdown:
		content, err = p.markdown(ctx)
	case HTML:
		content, err = p.html(ctx)
	case Aria:
		content, err = p.aria(ctx)
	default:
		return "", fmt.Errorf("there is no format %q; use text, markdown, html or aria", format)
	}
	if err != nil {
		return "", p.secrets.Error(fmt.Errorf("reading the page as %s: %w", format, err))
	}
	return p.secrets.Scrub(content), nil
}

func (p *Page) html(ctx context.Context) (string, error) {
	d, err := captureLayout(ctx, p.current().session)
	if err != nil {
		return "", err
	}
	return p.source(ctx, d)
}

func (p *Page) source(ctx context.Context, d layout) (string, error) {
	nodes := p.tree(d)
	for i, n := range nodes {
		if !d.holdsFrame(i) {
			continue
		}
		// A frame that cannot be read, as it is still loading, is left as its element.
		if inner, err := d.inner(ctx, i); err == nil {
			source, err := p.source(ctx, inner)
			if err != nil {
				return "", err
			}
			n.Attr = append(withoutAttribute(n.Attr, "srcdoc"), html.Attribute{Key: "srcdoc", Val: source})
		}
	}
	var b strings.Builder
	err := html.Render(&b, nodes[0])
	return b.String(), err
}

func (p *Page) markdown(ctx context.Context) (string, error) {
	d, err := captureLayout(ctx, p.current().session)
	if err != nil {
		return "", err
	}
	markdown, err := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(), commonmark.NewCommonmarkPlugin(), strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(table.WithNewlineBehavior(table.NewlineBehaviorPreserve), table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal)),
	)).ConvertNode(p.readable(ctx, d))
	return string(markdown), err
}

// readable returns what is shown of a document and its frames, with whole addresses.
func (p *Page) readable(ctx context.Context, d layout) *html.Node {
	nodes, shown := p.tree(d), d.shown()
	address, _ := url.Parse(d.text(d.BaseURL))
	for i, n := range nodes {
		blank := n.Type == html.TextNode && strings.TrimSpace(n.Data) == "" // which parts words, laid out or not
		switch {
		case n.Parent == nil || blank:
		case !shown[i]:
			n.Parent.RemoveChild(n)
		case d.holdsFrame(i):
			if inner, err := d.inner(ctx, i); err == nil {
				content := p.readable(ctx, inner)
				content.Type, content.Data, content.DataAtom = html.ElementNode, "div", atom.Div
				n.Parent.InsertBefore(content, n)
			}
		}
		for j, a := range n.Attr {
			if (a.Key == "href" || a.Key == "src") && address != nil {
				if scheme(a.Val) == "data" {
					n.Attr[j].Val = "data:" // a picture's bytes are nothing to read
				} else if whole, err := address.Parse(a.Val); err == nil {
					n.Attr[j].Val = whole.String()
				}
			}
		}
	}
	return nodes[0]
}

// shown reports, for each node, whether it or anything in it is drawn.
func (d layout) shown() []bool {
	shown := make([]bool, len(d.Nodes.ParentIndex))
	for box, node := range d.Layout.NodeIndex {
		if styles := d.Layout.Styles[box]; len(styles) > 0 && d.text(domsnapshot.StringIndex(styles[0])) != "visible" {
			continue
		}
		for ; node >= 0 && !shown[node]; node = d.Nodes.ParentIndex[node] {
			shown[node] = true
		}
	}
	return shown
}

// tree returns a document's nodes, linked up and in the snapshot's order. They
// are scrubbed before any format escapes them in its own way.
func (p *Page) tree(d layout) []*html.Node {
	nodes := make([]*html.Node, len(d.Nodes.ParentIndex))
	for i, parent := range d.Nodes.ParentIndex {
		name := d.text(d.Nodes.NodeName[i])
		n := &html.Node{Type: html.TextNode, Data: p.secrets.Scrub(d.text(d.Nodes.NodeValue[i]))}
		switch d.Nodes.NodeType[i] {
		case elementNode:
			if name == strings.ToUpper(name) { // SVG's names keep their case
				name = strings.ToLower(name)
			}
			n.Type, n.Data, n.DataAtom = html.ElementNode, name, atom.Lookup([]byte(name))
			for key, value := range d.attributes(i) {
				n.Attr = append(n.Attr, html.Attribute{Key: key, Val: p.secrets.Scrub(value)})
			}
			if slices.ContainsFunc(n.Attr, marksPassword) {
				n.Attr = withoutAttribute(n.Attr, "value")
			}
		case commentNode:
			n.Type = html.CommentNode
		case doctypeNode:
			n.Type, n.Data = html.DoctypeNode, name
		}
		if nodes[i] = n; parent < 0 {
			n.Type = html.DocumentNode
		} else if !strings.HasPrefix(name, "::") && !slices.Contains(voidElements, nodes[parent].DataAtom) {
			nodes[parent].AppendChild(n)
		}
	}
	return nodes
}

// voidElements cannot be written with children, though a script can give them some.
var voidElements = []atom.Atom{
	atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Hr, atom.Img, atom.Input, atom.Keygen, atom.Link, atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr,
}

// marksPassword also knows a password field that is showing its text.
func marksPassword(a html.Attribute) bool {
	return (a.Key == "type" || a.Key == "autocomplete") && strings.Contains(strings.ToLower(a.Val), "password")
}

func withoutAttribute(attributes []html.Attribute, key string) []html.Attribute {
	return slices.DeleteFunc(attributes, func(a html.Attribute) bool { return a.Key == key })
}
