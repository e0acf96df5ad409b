package flow

import (
	"fmt"
	"maps"
	"slices"

	"github.com/turnout/turnout/flow/statechart"
	"github.com/turnout/turnout/internal/expr"
)

// This file is what a run does while its machine moves.

// Allows implements [statechart.Host].
func (r *run) Allows(t *statechart.Transition) bool {
	if t.Trigger == statechart.Always && r.lacking(t.Source) >= 0 {
		return false
	}
	e := r.edges[t]
	return e.guard == nil || r.eval(e.guard, &e.If) == true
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
			call.Args[a.With[i].Name] = r.eval(arg, &a.With[i])
		}
		r.turn.Actions = append(r.turn.Actions, call)
	}
}

func (r *run) say(t template) {
	if text := r.render(t); text != "" {
		r.said = append(r.said, text)
	}
}

// eval returns the value of the expression at a place in the file, or nil if it is
// unknown. A machine cannot be stopped in mid-step, so a fault is kept for the turn's end.
func (r *run) eval(e *expr.Expr, place any) any {
	if r.fault != nil {
		return nil
	}
	value, err := e.Eval(r.variables())
	if err != nil {
		r.fault = r.source.Errorf(place, "%w: %w", ErrExpression, err)
	}
	return value
}

// variables returns what expressions see.
func (r *run) variables() map[string]any {
	variables := map[string]any{expr.Known: slices.Sorted(maps.Keys(r.conv.Values)), expr.Active: statechart.IDs(r.machine.Active())}
	maps.Copy(variables, r.conv.Values)
	return variables
}
