package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/turnout/turnout/agent"
)

// errDocumentGone means that a frame navigated or was removed under a script.
var errDocumentGone = errors.New("the document has been replaced")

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

// allFrames returns the tab's documents, oldest first.
func (t *tab) allFrames() []*frame {
	return locked(t.page, func() []*frame {
		return slices.SortedFunc(maps.Values(t.frames), func(a, b *frame) int { return a.serial - b.serial })
	})
}

// evaluate calls a JavaScript function, given as source, in the frame's isolated
// world, and awaits it. Arguments and result travel as JSON.
func evaluate[R any](ctx context.Context, f *frame, function string, args ...any) (R, error) {
	return resultOf[R](ctx, f.start(function, args...))
}

// start is the first half of [evaluate], and [resultOf] the second.
func (f *frame) start(function string, args ...any) pending[runtime.CallFunctionOnResult] {
	params := runtime.CallFunctionOnParams{FunctionDeclaration: function, UniqueContextID: f.unique, ReturnByValue: new(true), AwaitPromise: new(true)}
	for _, arg := range args {
		value, err := jsonv2.Marshal(arg, chromedp.DefaultMarshalOptions)
		if err != nil {
			return pending[runtime.CallFunctionOnResult]{err: err}
		}
		params.Arguments = append(params.Arguments, &runtime.CallArgument{Value: value})
	}
	return post(f.session, runtime.CallFunctionOn, params)
}

func resultOf[R any](ctx context.Context, started pending[runtime.CallFunctionOnResult]) (result R, err error) {
	reply, err := started.wait(ctx)
	if _, refused := errors.AsType[*cdproto.Error](err); refused || errors.Is(err, errDetached) {
		return result, fmt.Errorf("%w: %w", errDocumentGone, err)
	}
	switch {
	case err != nil:
		return result, err
	case reply.ExceptionDetails != nil:
		thrown := cmp.Or(reply.ExceptionDetails.Exception, &runtime.RemoteObject{})
		if strings.HasPrefix(thrown.Description, "Error: turnout: stale") {
			return result, agent.ErrStale
		}
		return result, fmt.Errorf("running a script in the page: %s", cmp.Or(thrown.Description, reply.ExceptionDetails.Text))
	case len(reply.Result.Value) == 0:
		return result, nil
	}
	return result, jsonv2.Unmarshal(reply.Result.Value, &result, chromedp.DefaultUnmarshalOptions)
}
