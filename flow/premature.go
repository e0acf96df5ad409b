package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/flow/collect"
	"github.com/turnout/turnout/flow/statechart"
)

// refusePrematurePicks refuses an unguarded way out of a collecting state that uses one of
// its values: a "yes" said too soon would confirm a booking that has no date.
func (f *Flow) refusePrematurePicks() error {
	for _, source := range f.chart.States {
		for _, t := range source.Transitions {
			if t.Trigger != statechart.Picked || f.edges[t].guard != nil {
				continue
			}
			edge, target := f.edges[t], f.nodes[t.Targets[0]]
			var guards []string
			for _, field := range f.nodes[source].Collect {
				waits := slices.ContainsFunc(target.Collect, func(own collect.Field) bool { return own.Name == field.Name })
				if uses(field.Name, edge.reply, edge.actions) || !waits && uses(field.Name, target.reply, target.entry) {
					guards = append(guards, fmt.Sprintf("'%s' in known", field.Name))
				}
			}
			if len(guards) > 0 {
				return &StateError{source.ID, f.source.Errorf(edge.Transition,
					"%q may be picked before %q has the values that it uses; add if: %q", target.ID, source.ID, strings.Join(guards, " && "))}
			}
		}
	}
	return nil
}

// uses reports whether a value, as it stands, fills a blank of a reply or is an action's argument.
func uses(name string, reply template, actions []action) bool {
	passes := func(a action) bool {
		return slices.ContainsFunc(a.With, func(arg Argument) bool { return arg.Value == name })
	}
	return slices.ContainsFunc(reply, func(part templatePart) bool { return part.source == name }) || slices.ContainsFunc(actions, passes)
}
