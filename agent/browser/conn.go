package browser

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

var (
	errBrowserGone = errors.New("the browser has closed or crashed")
	errTabCrashed  = errors.New("the tab has crashed")
	errDetached    = errors.New("the tab or frame has closed")
)

// A conn shares one connection to the browser among sessions. Unlike chromedp's
// own, it delivers events and replies in the order sent, on which the waits
// rest, and lets commands go out without waiting for each other.
type conn struct {
	transport chromedp.Transport
	root      *session // the browser itself

	writing sync.Mutex

	mu       sync.Mutex
	lastID   int64
	replies  map[int64]request
	sessions map[target.SessionID]*session
}

// A request is a command that has had no reply yet.
type request struct {
	from  *session
	reply chan *cdproto.Message
}

// newConn reads from transport until it is closed.
func newConn(transport chromedp.Transport) *conn {
	c := &conn{transport: transport, replies: map[int64]request{}, sessions: map[target.SessionID]*session{}}
	c.root = c.newSession(context.Background(), "", &target.Info{Type: "browser"})
	go c.read()
	return c
}

func (c *conn) newSession(parent context.Context, id target.SessionID, info *target.Info) *session {
	s := &session{conn: c, id: id, target: info, handlers: map[string][]*handler{}}
	s.life, s.end = context.WithCancelCause(parent)
	c.mu.Lock()
	c.sessions[id] = s
	c.mu.Unlock()
	context.AfterFunc(s.life, func() { c.forget(s) })
	on(s, target.DetachedFromTarget, func(e *target.EventDetachedFromTarget) {
		if child := c.session(e.SessionID); child != nil {
			child.end(errDetached)
		}
	})
	return s
}

func (c *conn) session(id target.SessionID) *session {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sessions[id]
}

func (c *conn) forget(s *session) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.sessions, s.id)
	for id, command := range c.replies {
		if command.from == s {
			delete(c.replies, id)
		}
	}
}

func (c *conn) read() {
	defer c.root.end(errBrowserGone)
	for {
		msg := new(cdproto.Message)
		if c.transport.Read(c.root.life, msg) != nil {
			return
		}
		if msg.ID == 0 {
			if s := c.session(msg.SessionID); s != nil {
				s.dispatch(string(msg.Method), msg.Params)
			}
			continue
		}
		c.mu.Lock()
		command, ok := c.replies[msg.ID]
		delete(c.replies, msg.ID)
		c.mu.Unlock()
		if ok {
			command.reply <- msg
		}
	}
}

// write sends a command, and returns the channel that will get its reply.
func (c *conn) write(s *session, msg *cdproto.Message) (<-chan *cdproto.Message, error) {
	if s.life.Err() != nil {
		return nil, context.Cause(s.life)
	}
	reply := make(chan *cdproto.Message, 1)
	c.mu.Lock()
	c.lastID++
	msg.ID, msg.SessionID = c.lastID, s.id
	c.replies[msg.ID] = request{from: s, reply: reply}
	c.mu.Unlock()

	c.writing.Lock()
	defer c.writing.Unlock()
	if err := c.transport.Write(c.root.life, msg); err != nil {
		return nil, fmt.Errorf("%w: %w", errBrowserGone, err)
	}
	return reply, nil
}
