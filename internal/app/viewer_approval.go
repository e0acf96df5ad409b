package app

import (
	"context"
	"sync"
	"time"

	"github.com/turnout/turnout/agent"
)

// approvalWait is how long a step waits for a person. Silence is a no.
const approvalWait = 5 * time.Minute

// asks reports whether an event says that a step waits for a person.
func asks(e agent.Event) bool { return e.Kind == agent.EventGate && e.Note == "pending" }

// A gate carries a person's answer to the one request that it was meant for.
type gate struct {
	mu       sync.Mutex
	request  int // the number of the entry that asks, or 0
	answered chan bool
}

func (g *gate) open(request int) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.request, g.answered = request, make(chan bool, 1)
}

// answer reports whether the request was the one that waits.
func (g *gate) answer(request int, allow bool) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if request == 0 || request != g.request {
		return false
	}
	g.request = 0
	g.answered <- allow
	return true
}

// wait is [agent.Options.Approve] for the request that was last opened.
func (g *gate) wait(ctx context.Context, _ agent.Risk) (bool, error) {
	g.mu.Lock()
	request, answered := g.request, g.answered
	g.mu.Unlock()
	silence, cancel := context.WithTimeout(ctx, approvalWait)
	defer cancel()
	defer context.AfterFunc(silence, func() { g.answer(request, false) })()
	return <-answered, context.Cause(ctx)
}
