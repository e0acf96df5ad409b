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

// A spot is a state as something to enter, or as somewhere to be. Being in a
// state means being in its parent, whose ways then apply: so inherited ways are
// listed once, and the graph stays linear in size.
type spot struct {
	state  *statechart.State
	inside bool
}

// paths returns where each spot may lead, and where each may be reached from.
func (f *Flow) paths() (forward, backward graph) {
	forward, backward = graph{}, graph{}
	link := func(from, to spot) {
		forward[from], backward[to] = append(forward[from], to), append(backward[to], from)
	}
	for _, s := range append(slices.Clone(f.chart.States), f.chart.Root) {
		entering, inside := spot{s, false}, spot{s, true}
		link(entering, inside)
		for _, next := range s.Entered() {
			link(entering, spot{next, false})
		}
		if s.Parent != nil && !s.Ends() {
			link(inside, spot{s.Parent, true})
		}
		if s.Kind == statechart.Parallel {
			link(inside, entering)
		}
		for _, t := range s.Transitions {
			for _, target := range t.Targets {
				link(inside, spot{target, false})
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
			finals = append(finals, spot{state, true})
		}
	}
	reached, canEnd := forward.reach(spot{f.chart.Root, false}), backward.reach(finals...)

	var found []Diagnostic
	for _, state := range f.chart.States {
		def, inside := f.nodes[state].State, spot{state, true}
		if !reached[inside] && reached[spot{state.Parent, true}] {
			found = append(found, f.diagnose("unreachable", state, def, `no path from %q leads to %q; add it to a "to" list, or remove it`, f.chart.Root.Entered()[0].ID, state.ID))
		}
		switch {
		case state.Ends() || state.IsHistory() || !state.IsLeaf():
		case isDeadEnd(state):
			found = append(found, f.diagnose("dead-end", state, def, `%q leads nowhere; give it a "to" list, or mark it "final: true"`, state.ID))
		case len(finals) > 0 && !canEnd[inside]: // a flow with no final state is meant to go on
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

func (f *Flow) checkCriteria() []Diagnostic {
	var found []Diagnostic
	type criteria struct{ when, examples string }
	inherited := map[criteria]*statechart.State{}
	blank := map[*statechart.State]bool{}
	for _, source := range append([]*statechart.State{f.chart.Root}, f.chart.States...) {
		own := map[criteria]*statechart.State{}
		if source == f.chart.Root {
			own = inherited
		}
		for _, t := range source.Transitions {
			if t.Trigger != statechart.Picked {
				continue
			}
			edge, target := f.edges[t], t.Targets[0]
			c := criteria{strings.ToLower(edge.option.Description.String()), edge.option.Examples.Digest()}
			switch twin := cmp.Or(own[c], inherited[c]); {
			case c == criteria{} && !blank[target]:
				blank[target] = true
				found = append(found, f.diagnose("no-criteria", target, f.nodes[target].State, `nothing says when to move to %q; give it "when" or "examples"`, target.ID))
			case c == criteria{}:
			case twin != nil && twin != target && twin != source && edge.guard == nil:
				found = append(found, f.diagnose("same-criteria", target, edge.Transition, "%q and %q are offered together with the same criteria; say how they differ", twin.ID, target.ID))
			default:
				own[c] = target
			}
		}
	}
	return found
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
