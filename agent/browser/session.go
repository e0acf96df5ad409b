package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// replyLimit is how long a command may take. A page silent for longer is stuck
// in a script, or its server will never answer.
const replyLimit = 30 * time.Second

var (
	errUnresponsive = fmt.Errorf("the page did not respond within %s", replyLimit)
	errDialogOpen   = errors.New("a dialog is waiting for an answer")
)

// A session is the line to one target: the browser, a tab, a frame that has a
// process of its own, or a worker.
type session struct {
	conn   *conn
	id     target.SessionID
	target *target.Info
	tab    *tab // nil for the browser

	life context.Context // ends with the target, and its cause says how
	end  context.CancelCauseFunc

	mu       sync.Mutex
	handlers map[string][]*handler
}

type handler func(params jsonv2.Value)

// on calls handle for each such event until stop is called. Handlers run in
// order on the connection's one reader, so they may [post] but never [call].
func on[E any](s *session, event cdp.Event[E], handle func(*E)) (stop func()) {
	h := handler(func(params jsonv2.Value) {
		if e := new(E); len(params) == 0 || jsonv2.Unmarshal(params, e, chromedp.DefaultUnmarshalOptions) == nil {
			handle(e)
		}
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handlers[event.Method] = append(s.handlers[event.Method], &h)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.handlers[event.Method] = slices.DeleteFunc(slices.Clone(s.handlers[event.Method]), func(other *handler) bool { return other == &h })
	}
}

func (s *session) dispatch(method string, params jsonv2.Value) {
	s.mu.Lock()
	handlers := s.handlers[method]
	s.mu.Unlock()
	for _, handle := range handlers {
		(*handle)(params)
	}
}

// call runs a command and waits for its result.
func call[P, R any](ctx context.Context, s *session, command cdp.Command[P, R], params P) (R, error) {
	return post(s, command, params).wait(ctx)
}

// post sends a command without waiting. A session runs its commands in order.
func post[P, R any](s *session, command cdp.Command[P, R], params P) pending[R] {
	p := pending[R]{session: s, method: command.Method}
	var encoded []byte
	if encoded, p.err = jsonv2.Marshal(params, chromedp.DefaultMarshalOptions); p.err == nil {
		p.reply, p.err = s.conn.write(s, &cdproto.Message{Method: cdproto.MethodType(command.Method), Params: encoded})
	}
	return p
}

// A pending is a command that was sent. Nobody has to wait for it.
type pending[R any] struct {
	session *session
	method  string
	reply   <-chan *cdproto.Message
	err     error
}

// wait returns the command's result. It never hangs: it gives up when the
// target dies, stays silent, or opens a native dialog, which stops its scripts.
func (p pending[R]) wait(ctx context.Context) (result R, err error) {
	if p.err != nil {
		return result, p.err
	}
	var msg *cdproto.Message
	select {
	case msg = <-p.reply:
	case <-ctx.Done():
		err = context.Cause(ctx)
	case <-p.session.life.Done():
		err = context.Cause(p.session.life)
	case <-p.session.tab.blocked():
		err = errDialogOpen
	case <-time.After(replyLimit):
		err = errUnresponsive
	}
	if err != nil {
		select {
		case msg = <-p.reply: // it was answered first
		default:
			return result, err
		}
	}
	if msg.Error != nil {
		return result, fmt.Errorf("%s: %w", p.method, msg.Error)
	}
	return result, jsonv2.Unmarshal(msg.Result, &result, chromedp.DefaultUnmarshalOptions)
}
