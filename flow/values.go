package flow

import (
	"maps"
	"slices"

	"github.com/turnout/turnout/flow/collect"
	"github.com/turnout/turnout/flow/statechart"
)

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

// wants lists the values that a message may give: those of the active states,
// and of the states that it may lead to.
func (r *run) wants(forks []fork) []collect.Want {
	var ways []*statechart.Transition
	for _, f := range forks {
		ways = append(ways, f.ways...)
	}
	asked, _ := r.awaited()
	var wants []collect.Want
	for _, field := range r.fieldsAlong(ways) {
		wants = append(wants, collect.Want{Field: field, Asked: field.Name == asked, Known: r.conv.Values[field.Name]})
	}
	return wants
}

// fieldsAlong returns the fields of the active states and of those that the ways
// would enter, each name once.
func (r *run) fieldsAlong(ways []*statechart.Transition) (fields []collect.Field) {
	if len(r.fields) == 0 {
		return nil
	}
	add := func(s *statechart.State) {
		for _, field := range r.nodes[s].Collect {
			if !slices.ContainsFunc(fields, func(f collect.Field) bool { return f.Name == field.Name }) {
				fields = append(fields, field)
			}
		}
	}
	for _, s := range r.machine.Active() {
		add(s)
	}
	for _, t := range ways {
		for entered := slices.Clone(t.Targets); len(entered) > 0; entered = append(entered[1:], entered[0].Entered()...) {
			for s := entered[0]; s != nil; s = s.Parent {
				add(s)
			}
		}
	}
	return fields
}

// keep notes the values that belong where the conversation is or is going, and
// reports whether one corrects what an active state had.
func (r *run) keep(found map[string]any, picked []*statechart.Transition) (corrected bool) {
	here := len(r.fieldsAlong(nil))
	for i, field := range r.fieldsAlong(picked) {
		value, old := found[field.Name], r.conv.Values[field.Name]
		if value == nil || value == old {
			continue
		}
		values := map[string]any{}
		maps.Copy(values, r.conv.Values)
		values[field.Name] = value
		r.conv.Values, r.turn.Collected = values, append(r.turn.Collected, field.Name)
		corrected = corrected || old != nil && i < here
	}
	return corrected
}

// confirm says the reply of each state that the message has completed or corrected.
// An active child speaks again too, as it may have repeated the value.
func (r *run) confirm() {
	var changed []*statechart.State
	for _, s := range r.machine.Active() {
		collected := func(field collect.Field) bool { return slices.Contains(r.turn.Collected, field.Name) }
		if slices.ContainsFunc(r.nodes[s].Collect, collected) || slices.Contains(changed, s.Parent) {
			if r.lacking(s) < 0 {
				changed = append(changed, s)
				r.say(r.nodes[s].reply)
			}
		}
	}
}
