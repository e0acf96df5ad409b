package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/turnout/turnout/agent"
)

// errDocumentGone means that a frame navigated or was removed under a script.
var errDocumentGone = errors.New("the document has been replaced")

// staleThrown starts the description of what context.js throws for a stale target.
const staleThrown = "Error: turnout: stale"

// evaluate calls a JavaScript function, given as source, in the frame's isolated
// world, and awaits it. Arguments and result travel as JSON.
func evaluate[R any](ctx context.Context, f *frame, function string, args ...any) (R, error) {
	return resultOf[R](ctx, f.start(function, args...))
}

// run is [evaluate] for a function whose result does not matter.
func (f *frame) run(ctx context.Context, function string, args ...any) error {
	_, err := evaluate[any](ctx, f, function, args...)
	return err
}

// evaluateJSON is [evaluate] for a function that returns JSON text, which is faster for a large result.
func evaluateJSON[R any](ctx context.Context, f *frame, function string, args ...any) (result R, err error) {
	text, err := evaluate[string](ctx, f, function, args...)
	if err != nil {
		return result, err
	}
	return result, jsonv2.Unmarshal([]byte(text), &result, chromedp.DefaultUnmarshalOptions)
}

// An evaluation is a script that has been started.
type evaluation = pending[runtime.CallFunctionOnResult]

// start is the first half of [evaluate], and [resultOf] the second.
func (f *frame) start(function string, args ...any) evaluation {
	params := runtime.CallFunctionOnParams{FunctionDeclaration: function, UniqueContextID: f.unique, ReturnByValue: new(true), AwaitPromise: new(true)}
	for _, arg := range args {
		value, err := jsonv2.Marshal(arg, chromedp.DefaultMarshalOptions)
		if err != nil {
			return evaluation{err: err}
		}
		params.Arguments = append(params.Arguments, &runtime.CallArgument{Value: value})
	}
	return post(f.session, runtime.CallFunctionOn, params)
}

func resultOf[R any](ctx context.Context, started evaluation) (result R, err error) {
	reply, err := started.wait(ctx)
	if _, refused := errors.AsType[*cdproto.Error](err); refused || errors.Is(err, errDetached) {
		return result, fmt.Errorf("%w: %w", errDocumentGone, err)
	}
	switch {
	case err != nil:
		return result, err
	case reply.ExceptionDetails != nil:
		thrown := cmp.Or(reply.ExceptionDetails.Exception, &runtime.RemoteObject{})
		if strings.HasPrefix(thrown.Description, staleThrown) {
			return result, agent.ErrStale
		}
		return result, fmt.Errorf("running a script in the page: %s", cmp.Or(thrown.Description, reply.ExceptionDetails.Text))
	case len(reply.Result.Value) == 0:
		return result, nil
	}
	return result, jsonv2.Unmarshal(reply.Result.Value, &result, chromedp.DefaultUnmarshalOptions)
}

// inEach runs a script in several frames at once. Only a failure in the vital one is an error.
func inEach[R any](ctx context.Context, frames []*frame, vital *frame, start func(*frame) evaluation) (results []R, err error) {
	var started []evaluation
	for _, f := range frames {
		started = append(started, start(f))
	}
	brief, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	for i, f := range frames {
		var result R
		if f == vital {
			result, err = resultOf[R](ctx, started[i])
		} else {
			result, _ = resultOf[R](brief, started[i])
		}
		results = append(results, result)
	}
	return results, err
}

// interrupted reports whether a command failed only because of what it set off.
func interrupted(err error) bool {
	return errors.Is(err, errDialogOpen) || errors.Is(err, errDocumentGone) || errors.Is(err, errDetached)
}
