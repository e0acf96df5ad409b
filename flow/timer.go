package flow

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/turnout/turnout/flow/statechart"
)

// ErrNotDue is returned by [Flow.Tick] when no timer has run out.
var ErrNotDue = errors.New("no timer is due")

// A Timer is a delay that is running in an active state.
type Timer struct {
	// State is empty for a delay of the flow itself.
	State string    `json:"state"`
	Delay string    `json:"delay"`
	Due   time.Time `json:"due"`
}

// Due returns when [Flow.Tick] next has something to do, if ever.
func (c Conversation) Due() (time.Time, bool) {
	if len(c.Timers) == 0 {
		return time.Time{}, false
	}
	return c.Timers[0].Due, true
}

// Tick fires the conversation's earliest timer, if it is due. Call it for each
// that is, before sending a message or an event. If anything fails, it returns
// the conversation as it was.
func (f *Flow) Tick(ctx context.Context, models Models, conv Conversation) (Conversation, Turn, error) {
	return f.take(ctx, models, conv, func(r *run) error {
		if due, running := conv.Due(); !running || due.After(r.now) {
			return ErrNotDue
		}
		timer := conv.Timers[0]
		r.turn.Reason = Ignored
		r.dropTimers(func(t Timer) bool { return t == timer })
		for _, t := range r.delayed(timer.State) {
			if r.edges[t].Delay == timer.Delay && r.Allows(t) {
				r.turn.Reason = Timed
				return r.machine.Take(t)
			}
		}
		return nil
	})
}

// delayed returns the delayed transitions of a state, if it is active.
func (r *run) delayed(id string) []*statechart.Transition {
	s := r.chart.Root
	if id != "" {
		if s = r.chart.State(id); s == nil || !r.machine.In(s) {
			return nil
		}
	}
	return slices.DeleteFunc(slices.Clone(s.Transitions), func(t *statechart.Transition) bool { return r.edges[t].Delay == "" })
}

// setTimers starts each of a state's delays that is not running, keeping the earliest first.
func (r *run) setTimers(s *statechart.State) {
	if len(r.nodes[s].After) == 0 {
		return
	}
	timers := slices.Clone(r.conv.Timers)
	for _, t := range r.delayed(s.ID) {
		e := r.edges[t]
		if !slices.ContainsFunc(timers, func(t Timer) bool { return t.State == s.ID && t.Delay == e.Delay }) {
			timers = append(timers, Timer{State: s.ID, Delay: e.Delay, Due: r.now.Add(e.delay).UTC()})
		}
	}
	slices.SortStableFunc(timers, func(a, b Timer) int { return a.Due.Compare(b.Due) })
	r.conv.Timers = timers
}

func (r *run) dropTimers(drop func(Timer) bool) {
	if r.conv.Timers = slices.DeleteFunc(slices.Clone(r.conv.Timers), drop); len(r.conv.Timers) == 0 {
		r.conv.Timers = nil
	}
}
