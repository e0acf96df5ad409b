package flow

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/collect"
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

// Allows implements [statechart.Host].
func (r *run) Allows(t *statechart.Transition) bool {
	if t.Trigger == statechart.Always && r.lacking(t.Source) >= 0 {
		return false
	}
	guard := r.edges[t].guard
	return guard == nil || guard.Eval(r.variables()) == true
}

// Exited implements [statechart.Host].
func (r *run) Exited(s *statechart.State) {
	r.do(r.nodes[s].exit)
	if len(r.nodes[s].After) > 0 {
		r.dropTimers(func(t Timer) bool { return t.State == s.ID })
	}
}

// Took implements [statechart.Host].
func (r *run) Took(t *statechart.Transition) {
	e := r.edges[t]
	r.turn.Transitions = append(r.turn.Transitions, e.name)
	r.turn.Moved = r.turn.Moved || len(t.Targets) > 0
	r.say(e.reply)
	r.do(e.actions)
	if len(e.Forget) > 0 {
		r.conv.Values = maps.Clone(r.conv.Values)
		maps.DeleteFunc(r.conv.Values, func(name string, _ any) bool { return slices.Contains(e.Forget, name) })
	}
}

// Entered implements [statechart.Host].
func (r *run) Entered(s *statechart.State) {
	r.turn.Entered = append(r.turn.Entered, s.ID)
	if r.lacking(s) < 0 {
		r.say(r.nodes[s].reply)
	}
	r.do(r.nodes[s].entry)
	r.setTimers(s)
}

func (r *run) do(actions []action) {
	for _, a := range actions {
		if a.Raise != "" {
			r.machine.Raise(a.Raise)
			continue
		}
		call := Call{ID: fmt.Sprintf("%d.%d", r.conv.Steps, len(r.turn.Actions)+1), Name: a.Name, Args: map[string]any{}}
		for i, arg := range a.args {
			call.Args[a.With[i].Name] = arg.Eval(r.variables())
		}
		r.turn.Actions = append(r.turn.Actions, call)
	}
}

func (r *run) say(t template) {
	if text := r.render(t); text != "" {
		r.said = append(r.said, text)
	}
}

// variables returns what expressions see.
func (r *run) variables() map[string]any {
	variables := map[string]any{knownName: slices.Sorted(maps.Keys(r.conv.Values)), activeName: statechart.IDs(r.machine.Active())}
	maps.Copy(variables, r.conv.Values)
	return variables
}

// lacking returns the index of the first of a state's own values that is not known, or -1.
func (r *run) lacking(s *statechart.State) int {
	return slices.IndexFunc(r.nodes[s].Collect, func(field collect.Field) bool { return r.conv.Values[field.Name] == nil })
}

// awaited returns the value to ask for next and the words that do, if one is missing.
func (r *run) awaited() (name string, ask template) {
	for _, s := range r.machine.Active() {
		if i := r.lacking(s); i >= 0 {
			return r.nodes[s].Collect[i].Name, r.nodes[s].asks[i]
		}
	}
	return "", nil
}

// settle notes where the machine has come to rest, given how its last step ended.
func (r *run) settle(err error) error {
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
