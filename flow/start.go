package flow

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/statechart"
)

// A Start says how a conversation begins. The zero value is the usual way.
type Start struct {
	// State is where; by default, the flow's initial state.
	State string
	// Data sets declared data and values, by name.
	Data map[string]any
	// Now is when; by default, the present.
	Now time.Time
}

// Begin begins a conversation. The turn holds its greeting and its first actions.
func (f *Flow) Begin(start Start) (Conversation, Turn, error) {
	for _, name := range slices.Sorted(maps.Keys(start.Data)) {
		if err := f.checkName(name); err != nil {
			return Conversation{}, Turn{}, fmt.Errorf("%w: %w", ErrBadEvent, err)
		}
	}
	values, err := f.merged(maps.Clone(f.defaults), start.Data)
	if err != nil {
		return Conversation{}, Turn{}, err
	}
	r := f.newRun(Conversation{Values: values}, cmp.Or(start.Now, time.Now()))
	r.turn.Reason = Started
	if err := r.enterAt(start.State); err != nil {
		return Conversation{}, Turn{}, err
	}
	if r.turn.Reply = r.writtenReply(); r.fault != nil {
		return Conversation{}, Turn{}, r.fault
	}
	return r.conv.hear(turnout.Assistant, r.turn.Reply), r.turn, nil
}

// Start begins a conversation in the usual way. Its [Conversation.Reply] is the greeting.
func (f *Flow) Start() Conversation {
	conv, _, _ := f.Begin(Start{}) // which was tried when the flow was made
	return conv
}

func (r *run) enterAt(id string) error {
	var at []*statechart.State
	if id != "" {
		if err := r.CheckState(id); err != nil {
			return err
		}
		at = append(at, r.chart.State(id))
	}
	r.setTimers(r.chart.Root)
	return r.settle(r.machine.Start(at...))
}

// Adopt fits a conversation that began on another version of the flow to this
// one: in the given state or, if that is empty, in those that it is in. It says
// nothing and calls no action. Values that no longer fit are dropped.
func (f *Flow) Adopt(conv Conversation, state string, now time.Time) (Conversation, error) {
	r := f.newRun(conv, now)
	r.conv.Steps, r.conv.Values = conv.Steps, maps.Clone(f.defaults)
	for name, value := range conv.Values {
		if values, err := f.merged(r.conv.Values, map[string]any{name: value}); err == nil {
			r.conv.Values = values
		}
	}
	if state != "" {
		r.conv.Timers, r.conv.Stays = nil, 0
		r.restoreHistory()
		if err := r.enterAt(state); err != nil {
			return conv, err
		}
		return r.conv, nil
	}
	if err := r.restore(conv); err != nil {
		return conv, err
	}
	r.dropTimers(func(timer Timer) bool {
		return !slices.ContainsFunc(r.delayed(timer.State), func(t *statechart.Transition) bool { return f.edges[t].Delay == timer.Delay })
	})
	for _, s := range append([]*statechart.State{f.chart.Root}, r.machine.Active()...) {
		r.setTimers(s) // a delay that is new starts now
	}
	err := r.settle(nil)
	return r.conv, err
}
