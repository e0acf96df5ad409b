package flow

import (
	"slices"

	"github.com/turnout/turnout/flow/statechart"
)

// A spot is a state as something to enter, or as somewhere to be. Being in a
// state means being in its parent, whose ways then apply: so inherited ways are
// listed once, and the graph stays linear in size.
type spot struct {
	state  *statechart.State
	inside bool
}

func entering(s *statechart.State) spot { return spot{state: s} }
func inside(s *statechart.State) spot   { return spot{state: s, inside: true} }

// paths returns where each spot may lead, and where each may be reached from.
func (f *Flow) paths() (forward, backward graph) {
	forward, backward = graph{}, graph{}
	link := func(from, to spot) {
		forward[from], backward[to] = append(forward[from], to), append(backward[to], from)
	}
	for _, s := range append(slices.Clone(f.chart.States), f.chart.Root) {
		link(entering(s), inside(s))
		for _, next := range s.Entered() {
			link(entering(s), entering(next))
		}
		if s.Parent != nil && !s.Ends() {
			link(inside(s), inside(s.Parent))
		}
		if s.Kind == statechart.Parallel {
			link(inside(s), entering(s))
		}
		for _, t := range s.Transitions {
			for _, target := range t.Targets {
				link(inside(s), entering(target))
			}
		}
	}
	return forward, backward
}

func (f *Flow) checkPaths() []Diagnostic {
	forward, backward := f.paths()
	var finals []spot
	for _, state := range f.chart.Root.Children {
		if state.Ends() {
			finals = append(finals, inside(state))
		}
	}
	reached, canEnd := forward.reach(entering(f.chart.Root)), backward.reach(finals...)

	var found []Diagnostic
	for _, state := range f.chart.States {
		def := f.nodes[state].State
		if !reached[inside(state)] && reached[inside(state.Parent)] {
			found = append(found, f.diagnose("unreachable", state, def, `no path from %q leads to %q; add it to a "to" list, or remove it`, f.chart.Root.Entered()[0].ID, state.ID))
		}
		switch {
		case state.Ends() || state.IsHistory() || !state.IsLeaf():
		case isDeadEnd(state):
			found = append(found, f.diagnose("dead-end", state, def, `%q leads nowhere; give it a "to" list, or mark it "final: true"`, state.ID))
		case len(finals) > 0 && !canEnd[inside(state)]: // a flow with no final state is meant to go on
			found = append(found, f.diagnose("no-exit", state, def, "no path leads from %q to a final state; add one", state.ID))
		}
	}
	return found
}

// isDeadEnd reports whether nothing leads out of a leaf. A region may come to rest while the others go on.
func isDeadEnd(leaf *statechart.State) bool {
	leadsOut := func(t *statechart.Transition) bool { return len(t.Targets) > 0 && t.Targets[0] != leaf }
	for s := leaf; s != nil; s = s.Parent {
		if s.Kind == statechart.Parallel || slices.ContainsFunc(s.Transitions, leadsOut) {
			return false
		}
	}
	return true
}

// A graph lists each spot's neighbours.
type graph map[spot][]spot

// reach returns the spots that a path leads to from any of the given ones.
func (g graph) reach(from ...spot) map[spot]bool {
	reached := map[spot]bool{}
	for pending := slices.Clone(from); len(pending) > 0; pending = pending[1:] {
		if at := pending[0]; !reached[at] {
			reached[at] = true
			pending = append(pending, g[at]...)
		}
	}
	return reached
}
