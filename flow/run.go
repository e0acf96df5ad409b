package flow

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/statechart"
)

// A run is one turn in the making: a copy of a conversation, and the host of its
// machine. It copies whatever it changes, so the original stays as it was.
type run struct {
	*Flow
	machine statechart.Machine
	conv    Conversation
	turn    Turn
	now     time.Time
	began   time.Time
	said    []string
	fault   error // of the first expression that failed
}

func (f *Flow) newRun(conv Conversation, now time.Time) *run {
	r := &run{Flow: f, conv: conv, now: now, began: time.Now()}
	r.machine = statechart.Machine{Chart: f.chart, Host: r}
	r.conv.Version = conversationVersion
	r.conv.Steps++
	r.turn = Turn{From: append([]string{}, conv.State...), Threshold: f.threshold, Probabilities: turnout.Distribution{}}
	return r
}

// resume returns a run that carries on a conversation which has not ended.
func (f *Flow) resume(conv Conversation, now time.Time) (*run, error) {
	r := f.newRun(conv, now)
	if err := r.restore(conv); err != nil {
		return nil, err
	}
	if r.machine.Done() {
		return nil, fmt.Errorf("%w in %q; start a new one", ErrEnded, conv.State[0])
	}
	return r, nil
}

// restore finds a stored conversation's place in the flow.
func (r *run) restore(conv Conversation) error {
	if conv.Version > conversationVersion {
		return fmt.Errorf("the conversation is of version %d and this Turnout reads %d; upgrade Turnout", conv.Version, conversationVersion)
	}
	for _, id := range conv.State {
		if err := r.CheckState(id); err != nil {
			return fmt.Errorf("the conversation does not fit this flow: %w", err)
		}
	}
	if !r.machine.Resume(r.states(conv.State)) {
		return fmt.Errorf("the conversation does not fit this flow, which cannot be in just %q", conv.State)
	}
	r.restoreHistory()
	return nil
}

// restoreHistory leaves out what no longer fits, as after the flow was edited.
func (r *run) restoreHistory() {
	for id, ids := range r.conv.History {
		history, states := r.chart.State(id), r.states(ids)
		misfit := func(s *statechart.State) bool { return s == nil || s.IsHistory() || !history.Parent.Contains(s.Parent) }
		if history != nil && history.IsHistory() && !slices.ContainsFunc(states, misfit) {
			if r.machine.History == nil {
				r.machine.History = map[*statechart.State][]*statechart.State{}
			}
			r.machine.History[history] = states
		}
	}
}

func (f *Flow) states(ids []string) []*statechart.State {
	states := make([]*statechart.State, len(ids))
	for i, id := range ids {
		states[i] = f.chart.State(id)
	}
	return states
}

// settle notes where the machine has come to rest, given how its last step ended.
func (r *run) settle(err error) error {
	if r.fault != nil {
		return r.fault
	}
	if loop, ok := errors.AsType[*statechart.LoopError](err); ok {
		return r.loopAt(loop.Last)
	}
	r.conv.State, r.conv.Done = statechart.IDs(r.machine.Leaves()), r.machine.Done()
	r.conv.History = nil
	for history, states := range r.machine.History {
		if r.conv.History == nil {
			r.conv.History = map[string][]string{}
		}
		r.conv.History[history.ID] = statechart.IDs(states)
	}
	if r.conv.Done {
		r.conv.Timers = nil
	}
	if len(r.conv.Values) == 0 {
		r.conv.Values = nil
	}
	if r.turn.Moved {
		r.conv.Stays = 0
	}
	r.turn.State, r.turn.Done, r.turn.Values = slices.Clone(r.conv.State), r.conv.Done, r.conv.Values
	if len(r.turn.Transitions) > 0 {
		r.turn.Transition = r.turn.Transitions[0]
	}
	return err
}
