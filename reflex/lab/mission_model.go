package lab

import (
	"context"
	"time"

	"github.com/turnout/turnout/reflex"
)

// After a failure the model is left alone for a while, so that the drones do not
// coast to its deadline round after round. The while doubles until it answers.
const firstRest, longestRest = time.Second, 30 * time.Second

// modelHealth is how the last request to the model went.
type modelHealth struct {
	retries int // which the next request makes up for in pace
	fault   string
	// rest is how long it is being left alone, and restUntil when that ends, in the mission's time.
	rest, restUntil time.Duration
}

// note is told of a round that the model ended at a time.
func (h *modelHealth) note(r reflex.Round, at time.Duration) {
	h.retries, h.fault = max(r.Requests-1, 0), r.Fault
	if r.Fault == "" {
		h.rest = 0
		return
	}
	h.rest = min(max(2*h.rest, firstRest), longestRest)
	h.restUntil = at + h.rest
}

// askModel sends the open round's request, once the pace allows, and does not wait for the answer.
func (m *Mission) askModel(ctx context.Context) error {
	for n := 0; n <= m.model.retries && m.opts.Pace != nil; n++ {
		if err := m.opts.Pace(ctx); err != nil {
			return err
		}
	}
	answers, agents := make(chan answer, 1), m.agents
	m.answer = answers
	go func() {
		start := time.Now()
		round, err := m.controller.Decide(ctx, agents)
		answers <- answer{round, time.Since(start), err}
	}()
	return nil
}

// listen takes the model's answer. Unless the mission is live, the clock stands
// still until it comes, and the drones then coast for as long as it took.
func (m *Mission) listen() error {
	if m.answer == nil || m.opts.Live && len(m.answer) == 0 {
		return nil
	}
	a := <-m.answer
	m.answer = nil
	m.model.note(a.round, duration(m.open.Asked)+a.took)
	return m.answered(a)
}
