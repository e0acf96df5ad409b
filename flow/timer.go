package flow

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/turnout/turnout/flow/statechart"
)

// maxInstantTimers is how many delays of 0 may follow each other before they count as endless.
const maxInstantTimers = 1000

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
		taken, err := r.fire()
		if err == nil && taken != nil && r.edges[taken].delay == 0 {
			err = f.refuseEndlessTimers(conv, r.now)
		}
		return err
	})
}

// fire drops the earliest timer and takes its transition, which is nil if no guard allows one.
func (r *run) fire() (*statechart.Transition, error) {
	if due, running := r.conv.Due(); !running || due.After(r.now) {
		return nil, ErrNotDue
	}
	timer := r.conv.Timers[0]
	r.turn.Reason = Ignored
	r.dropTimers(func(t Timer) bool { return t == timer })
	for _, t := range r.delayed(timer.State) {
		if r.edges[t].Delay == timer.Delay && r.Allows(t) {
			r.turn.Reason = Timed
			return t, r.machine.Take(t)
		}
	}
	return nil, nil
}

// refuseEndlessTimers looks ahead for delays of 0 that keep setting each other. A
// caller that ticks while a timer is due would otherwise take turns for ever.
func (f *Flow) refuseEndlessTimers(conv Conversation, now time.Time) error {
	for instant := 0; ; {
		r, err := f.resume(conv, now)
		var taken *statechart.Transition
		if err == nil {
			taken, err = r.fire()
			err = r.settle(err)
		}
		if err != nil {
			return nil //nolint:nilerr // they end, if only in a fault that its own turn will report
		}
		if conv = r.conv; taken != nil && f.edges[taken].delay == 0 {
			if instant++; instant > maxInstantTimers {
				return f.loopAt(taken)
			}
		}
	}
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
