package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/flow/statechart"
)

// A Diagnostic is something in a flow that runs, but probably not as meant.
type Diagnostic struct {
	// Code is unreachable, dead-end, no-exit, no-criteria or same-criteria.
	Code  string `json:"code"`
	State string `json:"state"`
	// Line is 0 for a flow that came from no file.
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

// Check finds states that cannot be reached or left, and destinations that a
// model has no way to recognise or to tell apart. They come in the order of the file.
func (f *Flow) Check() []Diagnostic {
	found := append(f.checkPaths(), f.checkCriteria()...)
	slices.SortStableFunc(found, func(a, b Diagnostic) int { return cmp.Compare(a.Line, b.Line) })
	return found
}

func (f *Flow) diagnose(code string, state *statechart.State, place any, format string, args ...any) Diagnostic {
	return Diagnostic{Code: code, State: state.ID, Line: f.source.Line(place), Message: fmt.Sprintf(format, args...)}
}

func (f *Flow) checkPaths() []Diagnostic {
	root := f.chart.Root
	forward, backward := graph{}, graph{}
	link := func(from, to *statechart.State) {
		forward[from], backward[to] = append(forward[from], to), append(backward[to], from)
	}
	for _, t := range root.Transitions {
		link(root, t.Target)
	}
	var finals []*statechart.State
	for _, state := range root.Children {
		if state.Final {
			finals = append(finals, state)
			continue
		}
		link(state, root) // standing for all that it inherits, so that the graph stays linear in size
		for _, t := range state.Transitions {
			link(state, t.Target)
		}
		if handoff, _ := f.handoff(state); handoff != nil {
			link(state, handoff.Target)
		}
	}
	reached, canEnd := forward.reach(root.Initial), backward.reach(finals...)

	var found []Diagnostic
	for _, state := range root.Children {
		def := f.nodes[state].State
		elsewhere := func(other *statechart.State) bool { return other != state && other != root }
		canLeave := slices.ContainsFunc(forward[state], elsewhere) || slices.ContainsFunc(forward[root], elsewhere)
		if !reached[state] {
			found = append(found, f.diagnose("unreachable", state, def, `no path from %q leads to %q; add it to a "to" list, or remove it`, root.Initial.ID, state.ID))
		}
		switch {
		case state.Final:
		case !canLeave:
			found = append(found, f.diagnose("dead-end", state, def, `%q leads nowhere; give it a "to" list, or mark it "final: true"`, state.ID))
		case len(finals) > 0 && !canEnd[state]: // a flow with no final state is meant to go on
			found = append(found, f.diagnose("no-exit", state, def, "no path leads from %q to a final state; add one", state.ID))
		}
	}
	return found
}

func (f *Flow) checkCriteria() []Diagnostic {
	var found []Diagnostic
	type criteria struct{ when, examples string }
	inherited := map[criteria]*statechart.State{}
	blank := map[*statechart.State]bool{}
	for _, source := range append([]*statechart.State{f.chart.Root}, f.chart.Root.Children...) {
		own := map[criteria]*statechart.State{}
		if source == f.chart.Root {
			own = inherited
		}
		for _, t := range source.Transitions {
			edge := f.edges[t]
			c := criteria{strings.ToLower(edge.option.Description.String()), edge.option.Examples.Digest()}
			switch twin := cmp.Or(own[c], inherited[c]); {
			case c == criteria{} && !blank[t.Target]:
				blank[t.Target] = true
				found = append(found, f.diagnose("no-criteria", t.Target, f.nodes[t.Target].State, `nothing says when to move to %q; give it "when" or "examples"`, t.Target.ID))
			case c == criteria{}:
			case twin != nil && twin != t.Target && twin != source:
				found = append(found, f.diagnose("same-criteria", t.Target, edge.Transition, "%q and %q are offered together with the same criteria; say how they differ", twin.ID, t.Target.ID))
			default:
				own[c] = t.Target
			}
		}
	}
	return found
}

// A graph lists each state's neighbours.
type graph map[*statechart.State][]*statechart.State

// reach returns the states that a path leads to from any of the given ones.
func (g graph) reach(from ...*statechart.State) map[*statechart.State]bool {
	reached := map[*statechart.State]bool{}
	for pending := slices.Clone(from); len(pending) > 0; pending = pending[1:] {
		if state := pending[0]; !reached[state] {
			reached[state] = true
			pending = append(pending, g[state]...)
		}
	}
	return reached
}
