package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"maps"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/expr"
)

// An scxmlReader turns a document's elements into a flow's states.
type scxmlReader struct {
	draft
	byID map[string]*element
	// scope holds the chart's own data, to try a translated cond on.
	scope expr.Scope
	// arrivals counts the ways into each state.
	arrivals map[string]int
	// timers holds the delayed sends, by the state whose entry starts them.
	timers map[string][]flow.Transition
}

func fromSCXML(path string, text []byte) ([]Imported, error) {
	all, err := parseXML(path, text)
	if err != nil {
		return nil, err
	}
	if all[0].name != "scxml" {
		return nil, fmt.Errorf("%s:%d: the document is a <%s>; an SCXML chart starts with <scxml>", path, all[0].line, all[0].name)
	}
	all = slices.DeleteFunc(all, (*element).embedded)
	r := &scxmlReader{draft: newDraft(), byID: map[string]*element{}, arrivals: map[string]int{}, timers: map[string][]flow.Transition{}}
	if err := r.index(path, all); err != nil {
		return nil, err
	}
	r.scope.Types = maps.Clone(r.types)
	root := r.state(all[0])
	for state := range (flow.Definition{States: root.States}).All() {
		state.After = r.timers[state.ID]
	}
	return r.imported(flow.Definition{Name: cmp.Or(all[0].attrs["name"], nameOf(path))}, root), nil
}

// index declares the data, gives every state an id, and checks what refers to one.
func (r *scxmlReader) index(path string, all []*element) error {
	if states := slices.DeleteFunc(slices.Clone(all), func(e *element) bool { return !e.isState() }); len(states) > maxStates {
		return fmt.Errorf("%s: %w", path, errTooManyStates)
	}
	for _, e := range all {
		switch id := e.attrs["id"]; {
		case e.name == "data":
			r.declare(e)
		case !e.isState() || id == "":
		case r.byID[id] != nil:
			return fmt.Errorf("%s:%d: line %d already has a state %q; rename one", path, e.line, r.byID[id].line, id)
		default:
			r.byID[id] = e
		}
	}
	for i, e := range all {
		if e.isState() && e.attrs["id"] == "" {
			e.attrs["id"] = unused(fmt.Sprint(e.name, "_", i), func(id string) bool { return r.byID[id] != nil })
			r.byID[e.attrs["id"]] = e
			r.note(e.place(), "the <%s> with no id is called %q.", e.name, e.attrs["id"])
		}
		if e.isState() && e.enteredByDefault() {
			r.arrivals[e.attrs["id"]]++
		}
		ids := e.list("initial")
		if e.name == "transition" {
			ids = e.list("target")
		}
		for _, id := range ids {
			if r.byID[id] == nil {
				return fmt.Errorf("%s:%d: state %q is not defined; add it, or correct the name", path, e.line, id)
			}
			r.arrivals[id]++
		}
	}
	return nil
}

func (r *scxmlReader) state(e *element) flow.State {
	s := flow.State{ID: e.attrs["id"], Final: e.name == "final"}
	s.Initial, s.InitialAlso = split(e.list("initial"))
	if e.name == "history" {
		s.History = cmp.Or(e.attrs["type"], "shallow")
		if content := r.defaultTransition(e, &s); len(content) > 0 {
			r.leaveOut(content...)
		}
		return s
	}
	var entry, exit, initial []*element
	var leadsTo []string
	for _, child := range e.children {
		switch {
		case child.isState():
			s.States = append(s.States, r.state(child))
		case child.name == "transition":
			leadsTo = append(leadsTo, child.list("target")...)
			if t := r.transition(child); t.Event == nil {
				s.Always = append(s.Always, t)
			} else {
				s.On = append(s.On, t)
			}
		case child.name == "initial":
			if initial = r.defaultTransition(child, &s); len(initial) > 0 && e.name == "scxml" {
				r.leaveOut(initial...)
				initial = nil
			} else if len(initial) > 0 {
				r.note(child.place(), "the actions of <initial> run whenever %q is entered, even on the way to another child.", s.ID)
			}
		case child.name == "onentry" && e.isState():
			entry = append(entry, child.children...)
		case child.name == "onexit" && e.isState():
			exit = append(exit, child.children...)
		case child.name != "datamodel":
			r.leaveOut(child)
		}
	}
	s.Parallel = e.name == "parallel" && len(s.States) > 0
	s.Entry, s.Exit = r.actions(append(entry, initial...), []string{s.ID}), r.actions(exit, r.onlyWayInto(leadsTo))
	return s
}

// defaultTransition makes the transition in an <initial> or a <history> s's initial state, and returns its content.
func (r *scxmlReader) defaultTransition(e *element, s *flow.State) (content []*element) {
	for _, child := range e.children {
		if child.name != "transition" {
			r.leaveOut(child)
			continue
		}
		s.Initial, s.InitialAlso = split(child.list("target"))
		content = child.children
	}
	return content
}

func (r *scxmlReader) transition(e *element) flow.Transition {
	t := flow.Transition{If: r.guard(e), Internal: e.attrs["type"] == "internal"}
	t.Event = append(t.Event, e.list("event")...)
	t.Target, t.Also = split(e.list("target"))
	t.Do = r.actions(e.children, r.onlyWayInto(strings.Fields(t.Target)))
	return t
}

func (r *scxmlReader) leaveOut(elements ...*element) {
	for _, e := range elements {
		r.note(e.place(), "<%s> is left out.", e.name)
	}
}
