package convert

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/statechart"
	"github.com/turnout/turnout/internal/lazy"
)

// XState returns a flow as one file, machine.json, for XState v5's createMachine.
// The definition must be one that [flow.New] accepts.
//
// States keep their ids. Each transition of a "to" list is the event pick.N and
// each hand-off handoff.N, counted from 0: the flow's own, then the states' in
// the order of [flow.Definition.All]. Whatever runs the machine provides:
//
//   - the guard "cel", with the params {expr}. Where they also say signal: true,
//     as under the event "*", it must refuse picks, hand-offs and timers;
//   - the action "xstate.raise", with the params {event};
//   - the flow's own actions, whose params are CEL.
//
// Criteria, replies, values, data and "forget" are in the meta.turnout of the
// machine, its states and its transitions, from where [Import] reads them back.
func XState(def flow.Definition) (Exported, error) {
	w := &machineWriter{comparison: compare(def)}
	machine := w.node(w.root)
	if w.byID[def.Name] == nil {
		machine.ID = def.Name
	}
	def.Version, def.To, def.On, def.Always, def.After = flow.Version, nil, nil, nil, nil
	machine.Meta.Turnout = flowMeta{Definition: def}

	var text bytes.Buffer
	encoder := plainEncoder(&text)
	encoder.SetIndent("", "  ")
	if err := cmp.Or(w.err, encoder.Encode(machine)); err != nil {
		return Exported{}, err
	}
	return Exported{Files: []File{{"machine.json", text.String()}}, Notes: slices.Compact(w.notes)}, nil
}

type machineWriter struct {
	comparison
	picks, handoffs int
	notes           []string
	err             error
}

func (w *machineWriter) node(s *flow.State) machineNode {
	n := machineNode{ID: s.ID, Entry: machineCalls(s.Entry), Exit: machineCalls(s.Exit)}
	n.Meta.Turnout = stateMeta{State: flow.State{
		ID: s.ID, Label: s.Label, When: s.When, Examples: s.Examples, Collect: s.Collect, Reply: s.Reply,
		Initial: s.Initial, InitialAlso: s.InitialAlso, Stay: s.Stay, Position: s.Position,
	}}
	w.transitions(s, &n)
	for i := range s.States {
		n.States = append(n.States, member[machineNode]{stateKey(s.States[i].ID), w.node(&s.States[i])})
	}
	switch {
	case s.History != "":
		n.Type, n.History, n.Target = "history", s.History, references(w.historyDefault(s))
	case s.Final:
		n.Type = "final"
	case s.Parallel:
		n.Type = "parallel"
	case len(s.States) > 0:
		w.initial(s, &n)
	}
	return n
}

// initial names the child to enter. XState can name nothing deeper, so then it passes through a state of its own.
func (w *machineWriter) initial(s *flow.State, n *machineNode) {
	ids := initials(s)
	if len(ids) == 1 && w.parent[w.byID[ids[0]]] == s {
		n.Initial = stateKey(ids[0])
		return
	}
	for n.Initial = "(start)"; w.byID[n.Initial] != nil; {
		n.Initial += "'"
	}
	passing := machineNode{Always: []machineTransition{{Target: references(ids)}}, Meta: meta[any]{stateMeta{Passing: true}}}
	n.States = append(n.States, member[machineNode]{n.Initial, passing})
	if s != w.root {
		w.notes = append(w.notes, fmt.Sprintf("XState enters the initial states of %q a step later, so their actions may follow those of other regions.", s.ID))
	}
}

func (w *machineWriter) transitions(s *flow.State, n *machineNode) {
	only := func(event string, count *int, t machineTransition) {
		n.On = append(n.On, member[[]machineTransition]{event + strconv.Itoa(*count), []machineTransition{t}})
		*count++
	}
	for i, t := range s.To {
		only("pick.", &w.picks, w.transition(s, listTo, i, t))
	}
	if handoff := s.Stay.Handoff; handoff != nil {
		only("handoff.", &w.handoffs, w.transition(s, listHandoff, 0, flow.Transition{Target: handoff.Target}))
	}
	n.On = append(n.On, w.events(s)...)
	for i, t := range s.Always {
		t.If = onceKnown(s, t.If)
		n.Always = append(n.Always, w.transition(s, listAlways, i, t))
	}
	for i, t := range s.After {
		delay, err := time.ParseDuration(t.Delay)
		w.err = cmp.Or(w.err, err)
		key := strconv.FormatInt(delay.Milliseconds(), 10)
		at := slices.IndexFunc(n.After, func(m member[[]machineTransition]) bool { return m.key == key })
		if at < 0 {
			at, n.After = len(n.After), append(n.After, member[[]machineTransition]{key: key})
		}
		n.After[at].value = append(n.After[at].value, w.transition(s, listAfter, i, t))
	}
}

// events translates an "on" list. SCXML takes the first transition that matches
// and XState the most exact, so each key lists, in order, all that match it.
func (w *machineWriter) events(s *flow.State) (on members[[]machineTransition]) {
	var stems []string
	translated := make([]machineTransition, len(s.On))
	for i, t := range s.On {
		translated[i] = w.transition(s, listOn, i, t)
		for _, descriptor := range t.Event {
			stems = append(stems, statechart.Stem(descriptor))
			if statechart.Matches(descriptor, statechart.DoneState) {
				stems = append(stems, statechart.DoneState)
			}
		}
	}
	seen := map[string]bool{}
	for _, stem := range stems {
		if seen[stem] {
			continue
		}
		seen[stem] = true
		var list []machineTransition
		for i, t := range s.On {
			if !slices.ContainsFunc(t.Event, func(descriptor string) bool { return statechart.Matches(descriptor, stem) }) {
				continue
			}
			one := translated[i]
			if slices.Contains([]string{"", "pick", "handoff"}, stem) {
				one.Guard = &machineCall{celGuard, members[any]{{"expr", cmp.Or(t.If, "true")}, {"signal", true}}}
			}
			list = append(list, one)
		}
		if statechart.Matches(statechart.DoneState, stem) {
			stem = ownPrefix + stem
		}
		on = append(on, member[[]machineTransition]{strings.TrimPrefix(stem+".*", "."), list})
	}
	return on
}

func (w *machineWriter) transition(s *flow.State, list string, index int, t flow.Transition) machineTransition {
	ids := targets(t)
	out := machineTransition{
		Target:  references(ids),
		Reenter: len(ids) > 0 && !w.staysInside(s, t) && (w.within(s, ids) || w.ownHistory(s, t) != nil),
		Actions: machineCalls(t.Do),
	}
	if t.If != "" {
		out.Guard = &machineCall{celGuard, members[any]{{"expr", t.If}}}
	}
	if note := w.difference(s, list, t); note != "" {
		w.notes = append(w.notes, note)
	}
	t.Target, t.Also, t.If, t.Do = "", nil, "", nil
	out.Meta.Turnout = transitionMeta{list, index, t}
	return out
}

// onceKnown returns the guard of an eventless transition from s, which waits for the state's values.
func onceKnown(s *flow.State, guard string) string {
	var terms []string
	for _, field := range s.Collect {
		terms = append(terms, strconv.Quote(field.Name)+" in known")
	}
	if len(terms) > 0 && guard != "" {
		terms = append(terms, "("+guard+")")
	}
	return cmp.Or(strings.Join(terms, " && "), guard)
}

func machineCalls(actions []flow.Action) (calls []machineCall) {
	for _, action := range actions {
		call := machineCall{Type: action.Name}
		if action.Raise != "" {
			call = machineCall{raiseAction, members[any]{{"event", action.Raise}}}
		}
		for _, arg := range action.With {
			call.Params = append(call.Params, member[any]{arg.Name, arg.Value})
		}
		calls = append(calls, call)
	}
	return calls
}

var escapeID = strings.NewReplacer(`\`, `\\`, ".", `\.`)

// references returns a transition's target: nothing, one reference or a list.
func references(ids []string) any {
	refs := make([]string, len(ids))
	for i, id := range ids {
		refs[i] = "#" + escapeID.Replace(id)
	}
	switch len(refs) {
	case 0:
		return nil
	case 1:
		return refs[0]
	}
	return refs
}

// specialKey matches the keys that JavaScript reorders or swallows, and what they are changed to.
var specialKey = lazy.Compile(`^_*(\d+|__proto__)$`)

func stateKey(id string) string {
	if specialKey.MatchString(id) {
		return "_" + id
	}
	return id
}
