package browser

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domsnapshot"
)

// The DOM's node types.
const (
	elementNode = 1
	commentNode = 8
	doctypeNode = 10
)

// A layout is one document as the browser has laid it out. It has the content
// of shadow roots, even closed ones, in place, and no script can tamper with it.
type layout struct {
	*domsnapshot.DocumentSnapshot
	session *session
	all     *domsnapshot.CaptureSnapshotResult // the documents that share its process
}

func captureLayout(ctx context.Context, s *session) (layout, error) {
	all, err := call(ctx, s, domsnapshot.CaptureSnapshot, domsnapshot.CaptureSnapshotParams{ComputedStyles: []string{"visibility"}})
	if err != nil {
		return layout{}, err
	}
	if len(all.Documents) == 0 {
		return layout{}, errDocumentGone
	}
	return layout{all.Documents[0], s, &all}, nil
}

func (d layout) text(i domsnapshot.StringIndex) string {
	if i < 0 {
		return ""
	}
	return d.all.Strings[i]
}

// attributes yields a node's attributes, by name and value.
func (d layout) attributes(node int) iter.Seq2[string, string] {
	return func(yield func(name, value string) bool) {
		for pair := range slices.Chunk(d.Nodes.Attributes[node], 2) {
			if !yield(d.text(domsnapshot.StringIndex(pair[0])), d.text(domsnapshot.StringIndex(pair[1]))) {
				return
			}
		}
	}
}

func (d layout) holdsFrame(node int) bool {
	return slices.Contains([]string{"IFRAME", "FRAME", "OBJECT", "EMBED"}, d.text(d.Nodes.NodeName[node]))
}

// inner returns the document in a frame's element.
func (d layout) inner(ctx context.Context, node int) (layout, error) {
	if i := slices.Index(d.Nodes.ContentDocumentIndex.Index, int64(node)); i >= 0 {
		return layout{d.all.Documents[d.Nodes.ContentDocumentIndex.Value[i]], d.session, d.all}, nil
	}
	f, err := frameIn(ctx, d.session, d.Nodes.BackendNodeID[node])
	if err != nil {
		return layout{}, err
	}
	if f.session == d.session {
		return layout{}, errDocumentGone // it came after the capture
	}
	return captureLayout(ctx, f.session)
}

// frameIn returns the frame that an element holds.
func frameIn(ctx context.Context, s *session, element cdp.BackendNodeID) (*frame, error) {
	described, err := call(ctx, s, dom.DescribeNode, dom.DescribeNodeParams{BackendNodeID: element})
	if err != nil {
		return nil, err
	}
	if f := s.tab.frame(described.Node.FrameID); f != nil {
		return f, nil
	}
	return nil, errors.New("the frame has no document")
}
