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
