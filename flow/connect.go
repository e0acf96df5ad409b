package flow

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/statechart"
)

// connect adds the transitions and the hand-off that leave source.
func (f *Flow) connect(source *statechart.State) error {
	node := f.nodes[source]
	names := map[string]int{}
	for trigger, defs := range [...][]Transition{statechart.Picked: node.To, statechart.OnEvent: node.On, statechart.Always: node.Always, statechart.Manual: node.After} {
		unguarded := map[string]bool{}
		for i := range defs {
			def := &defs[i]
			if statechart.Trigger(trigger) == statechart.Picked && unguarded[def.Target] {
				return f.source.Errorf(def, "%q is listed twice as a destination; merge the two", def.Target)
			}
			unguarded[def.Target] = def.If == ""
			e, err := f.addEdge(source, statechart.Trigger(trigger), def)
			if err != nil {
				return err
			}
			if names[e.name]++; names[e.name] > 1 {
				e.name += fmt.Sprintf(" #%d", names[e.name])
			}
		}
	}
	return f.addHandoff(source)
}

func (f *Flow) addEdge(source *statechart.State, trigger statechart.Trigger, def *Transition) (*edge, error) {
	e := &edge{Transition: def}
	note, err := e.checkTrigger(trigger)
	if err != nil {
		return nil, f.source.Errorf(def, "%w", err)
	}
	targets, err := f.resolveAll(def.Target, def.Also, def)
	if err != nil {
		return nil, err
	}
	if def.If != "" {
		if e.guard, err = f.scope.Guard(def.If); err != nil {
			return nil, f.source.Errorf(&def.If, "%w", err)
		}
	}
	for _, name := range def.Forget {
		if err := f.checkName(name); err != nil {
			return nil, f.source.Errorf(&def.Forget, "%w", err)
		}
	}
	if e.actions, err = f.actions(def.Do); err != nil {
		return nil, err
	}
	if e.reply, err = f.template(&def.Reply); err != nil {
		return nil, err
	}
	if trigger == statechart.Picked {
		e.option = f.nodes[targets[0]].optionVia(def)
	}
	e.name = wayName(source, def.Target, note)
	f.edges[source.Connect(statechart.Transition{Trigger: trigger, Events: def.Event, Targets: targets, Internal: def.Internal})] = e
	return e, nil
}

// checkTrigger sees that a transition has the keys of the list that it is in and
// no other list's, and returns the note for its name.
func (e *edge) checkTrigger(trigger statechart.Trigger) (note string, err error) {
	switch {
	case (trigger == statechart.OnEvent) != (len(e.Event) > 0) || slices.Contains(e.Event, ""):
		return "", errors.New(`every transition under "on" needs an "event", and no other takes one`)
	case (trigger == statechart.Manual) != (e.Delay != ""):
		return "", errors.New(`every transition under "after" needs a "delay", and no other takes one`)
	case trigger != statechart.Picked && (e.When != "" || len(e.Examples) > 0):
		return "", errors.New(`only transitions under "to" have criteria; use "if" for a condition`)
	}
	switch trigger {
	case statechart.OnEvent:
		return "on " + strings.Join(e.Event, " "), nil
	case statechart.Always:
		return "always", nil
	case statechart.Manual:
		if e.delay, err = time.ParseDuration(e.Delay); err != nil || e.delay < 0 {
			return "", fmt.Errorf("%q is not a delay; write it like 500ms, 30s or 1h30m", e.Delay)
		}
		return "after " + e.Delay, nil
	}
	if e.Target == "" {
		return "", errNoTarget
	}
	return "", nil
}

var errNoTarget = errors.New(`"target" is missing; name the state to move to`)

func wayName(source *statechart.State, target, note string) string {
	from := cmp.Or(source.ID, "*")
	if note == "" {
		return from + "->" + target
	}
	return fmt.Sprintf("%s->%s (%s)", from, cmp.Or(target, from), note)
}

func (f *Flow) addHandoff(source *statechart.State) error {
	node := f.nodes[source]
	def := node.Stay.Handoff
	if def == nil {
		return nil
	}
	at := f.placeOf(&def.After, &def.Target)
	switch {
	case def.After < 1:
		return f.source.Errorf(at, `a hand-off needs "after", the number of stays in a row, of 1 or more`)
	case def.Target == "":
		return f.source.Errorf(at, "%w", errNoTarget)
	}
	targets, err := f.resolveAll(def.Target, nil, f.placeOf(&def.Target, at))
	if err != nil {
		return err
	}
	node.handoff = source.Connect(statechart.Transition{Trigger: statechart.Manual, Targets: targets})
	f.edges[node.handoff] = &edge{Transition: &Transition{Target: def.Target}, name: wayName(source, def.Target, "hand-off")}
	return nil
}

// placeOf returns field if the file sets it, and otherwise fallback.
func (f *Flow) placeOf(field, fallback any) any {
	if f.source.Line(field) == 0 {
		return fallback
	}
	return field
}

// resolveAll returns the states that the file names together at the given place.
func (f *Flow) resolveAll(first string, more []string, place any) ([]*statechart.State, error) {
	if first == "" && len(more) == 0 {
		return nil, nil
	}
	var states []*statechart.State
	for _, id := range append([]string{first}, more...) {
		if err := f.CheckState(id); err != nil {
			return nil, f.source.Errorf(place, "%w", err)
		}
		state := f.chart.State(id)
		for _, other := range states {
			if !statechart.Compatible(state, other) {
				return nil, f.source.Errorf(place, "%q and %q cannot both be entered; they must be in different regions of a parallel state", other.ID, id)
			}
		}
		states = append(states, state)
	}
	return states, nil
}

// optionVia returns how the state is offered on the way t.
func (n *node) optionVia(t *Transition) turnout.Option {
	option := n.option
	switch when := criterion(t.When); {
	case !when.IsZero():
		option.Description, option.Examples = when, examples(t.Examples)
	case len(t.Examples) > 0:
		option.Examples = examples(t.Examples, n.Examples)
	}
	return option
}
