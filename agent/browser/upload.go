package browser

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/turnout/turnout/agent"
)

// anyDrop is the protocol's bits for copying, linking and moving.
const anyDrop = 1 | 2 | 16

// A chooser is a file input that has asked for a file. The browser's own window for that never opens.
type chooser struct {
	session *session
	input   cdp.BackendNodeID
}

// interceptInput takes over what the browser would hand to the system: file choosers and drags.
func (t *tab) interceptInput(s *session) {
	p := t.page
	on(s, page.FileChooserOpened, func(e *page.EventFileChooserOpened) {
		p.update(func() { p.activity.chooser = &chooser{session: s, input: e.BackendNodeID} })
	})
	on(s, input.DragIntercepted, func(e *input.EventDragIntercepted) { p.update(func() { p.activity.dragged = e.Data }) })
	post(s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
}

// upload hands a file to a file input, to the input that a click on n opens, or to a drop zone.
func (p *Page) upload(ctx context.Context, n node, path string) (agent.Effect, error) {
	path, err := filepath.Abs(path)
	if info, statErr := os.Stat(path); cmp.Or(err, statErr) != nil || info.IsDir() {
		return problem("there is no file %s", path), nil //nolint:nilerr // bad input is a problem, not a fault
	}
	before, err := inspect(ctx, n)
	if err != nil || before.Disabled {
		return problem("it is disabled"), err
	}

	params, s := dom.SetFileInputFilesParams{Files: []string{path}}, n.frame.session
	var opened outcome
	if before.Kind == "file" {
		var el runtime.EvaluateResult
		if el, err = call(ctx, s, runtime.Evaluate, runtime.EvaluateParams{Expression: fmt.Sprintf("turnout.elementOf(%q)", n.id), UniqueContextID: n.frame.unique}); err != nil {
			return agent.Effect{}, err
		}
		params.ObjectID = el.Result.ObjectID
	} else {
		if before.DropZone {
			return p.dropFile(ctx, n, path)
		}
		if opened, err = p.tap(ctx, n, agent.Click); err != nil || opened.chooser == nil {
			opened.Problem = cmp.Or(opened.Problem, "it did not ask for a file")
			return opened.Effect, err
		}
		params.BackendNodeID, s = opened.chooser.input, opened.chooser.session
	}
	out, err := p.watch(ctx, node{tab: n.tab, frame: n.frame}, otherInput, func() error {
		_, err := call(ctx, s, dom.SetFileInputFiles, params)
		return err
	})
	if after, err := inspect(ctx, n); err == nil {
		out.Verified = strings.Contains(after.Shown, filepath.Base(path))
	}
	out.Changed = true
	return followedBy(opened.Effect, out.Effect), err
}

func (p *Page) dropFile(ctx context.Context, n node, path string) (agent.Effect, error) {
	at, err := p.aimAt(ctx, n, anywhereIn)
	if err != nil || at.Problem != "" {
		return agent.Effect{Problem: at.Problem}, err
	}
	d := &dragging{tab: n.tab, at: at, native: &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: anyDrop}}
	out, err := p.watch(ctx, n, otherInput, func() error { return cmp.Or(d.send(ctx, "dragEnter"), d.send(ctx, "dragOver"), d.send(ctx, "drop")) })
	if !out.Changed {
		out.Problem = "it did not take the file"
	}
	return out.Effect, err
}
