package browser

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// A frame is one document in a tab, reached through our isolated world in it.
// When the document is replaced, so is the frame.
type frame struct {
	session *session
	id      cdp.FrameID
	world   runtime.ExecutionContextID
	unique  string // names the world across processes, which reuse the numbers
	serial  int

	// parent is the document that has been told which of its elements holds this one.
	parent *frame
}

// trackFrames keeps the tab's frames in step with what a session reports.
func (t *tab) trackFrames(s *session) {
	p := t.page
	drop := func(gone func(*frame) bool) {
		p.update(func() {
			maps.DeleteFunc(t.frames, func(_ cdp.FrameID, f *frame) bool { return f.session == s && gone(f) })
		})
	}
	on(s, runtime.ExecutionContextCreated, func(e *runtime.EventExecutionContextCreated) {
		var aux struct {
			FrameID cdp.FrameID `json:"frameId"`
		}
		if e.Context.Name == worldName && jsonv2.Unmarshal(e.Context.AuxData, &aux) == nil {
			p.update(func() {
				p.serial++
				t.frames[aux.FrameID] = &frame{session: s, id: aux.FrameID, world: e.Context.ID, unique: e.Context.UniqueID, serial: p.serial}
			})
		}
	})
	on(s, runtime.ExecutionContextDestroyed, func(e *runtime.EventExecutionContextDestroyed) {
		drop(func(f *frame) bool { return f.unique == e.ExecutionContextUniqueID })
	})
	on(s, runtime.ExecutionContextsCleared, func(*runtime.EventExecutionContextsCleared) { drop(func(*frame) bool { return true }) })
	on(s, page.FrameAttached, func(e *page.EventFrameAttached) { p.update(func() { t.parents[e.FrameID] = e.ParentFrameID }) })
	on(s, page.FrameDetached, func(e *page.EventFrameDetached) { drop(func(f *frame) bool { return f.id == e.FrameID }) })
	context.AfterFunc(s.life, func() { drop(func(*frame) bool { return true }) })
}

// main returns the tab's top document, waiting for it if one is just replacing another.
func (t *tab) main(ctx context.Context) (f *frame, err error) {
	_, err = t.page.until(ctx, replyLimit, func() bool {
		f = t.frames[t.mainID()]
		return f != nil || t.session.life.Err() != nil
	})
	if err = cmp.Or(err, context.Cause(t.session.life)); err == nil && f == nil {
		err = errUnresponsive
	}
	return f, err
}

// frame returns the document that a frame holds now, or nil.
func (t *tab) frame(id cdp.FrameID) *frame {
	return locked(t.page, func() *frame { return t.frames[id] })
}

// allFrames returns the tab's documents, oldest first.
func (t *tab) allFrames() []*frame {
	return locked(t.page, func() []*frame {
		return slices.SortedFunc(maps.Values(t.frames), func(a, b *frame) int { return a.serial - b.serial })
	})
}

// adoptFrames tells documents which of their elements hold the frames that are
// new, as a script cannot find that out across origins.
func (t *tab) adoptFrames(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	for _, f := range t.allFrames() {
		parent := locked(t.page, func() *frame { return t.frames[t.parents[f.id]] })
		if parent != nil && f.parent != parent && parent.adopt(ctx, f.id) == nil {
			f.parent = parent
		}
	}
}

func (f *frame) adopt(ctx context.Context, child cdp.FrameID) error {
	owner, err := call(ctx, f.session, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: child})
	if err != nil {
		return err
	}
	resolved, err := call(ctx, f.session, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: owner.BackendNodeID, ExecutionContextID: f.world})
	if err != nil {
		return err
	}
	_, err = call(ctx, f.session, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		ObjectID: resolved.Object.ObjectID, FunctionDeclaration: fmt.Sprintf("function () { turnout.adopt(this, %q) }", child),
	})
	return err
}
