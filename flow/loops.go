package flow

import (
	"errors"

	"github.com/turnout/turnout/flow/statechart"
)

// ErrLoop is returned when transitions follow each other without end.
var ErrLoop = errors.New("an endless loop")

// refuseLoops finds a circle of eventless transitions that nothing can stop. One
// that depends on guards, history or other regions is met only when it runs.
func (f *Flow) refuseLoops() error {
	seenFrom := map[*statechart.State]*statechart.State{}
	for _, start := range f.chart.States {
		leaf := start
		for leaf != nil && leaf.IsLeaf() && !leaf.IsHistory() && seenFrom[leaf] == nil {
			seenFrom[leaf] = start
			t, next := f.forcedWay(leaf)
			if leaf = next; seenFrom[leaf] == start {
				return f.loopAt(t)
			}
		}
	}
	_, _, err := f.Begin(Start{})
	return err
}

// forcedWay returns the transition that is sure to be taken from leaf, and the
// leaf that it is sure to reach, or nils.
func (f *Flow) forcedWay(leaf *statechart.State) (*statechart.Transition, *statechart.State) {
	for s := leaf; s != nil && s.Kind != statechart.Parallel && !leaf.Ends(); s = s.Parent {
		for _, t := range s.Transitions {
			switch {
			case t.Trigger != statechart.Always:
				continue
			case f.edges[t].guard != nil || len(f.nodes[s].Collect) > 0:
				return nil, nil
			case len(t.Targets) == 0:
				return t, leaf
			}
			next := t.Targets[0]
			for !next.IsLeaf() && next.Kind != statechart.Parallel {
				next = next.Entered()[0]
			}
			return t, next
		}
	}
	return nil, nil
}

func (f *Flow) loopAt(t *statechart.Transition) error {
	e := f.edges[t]
	return &StateError{t.Source.ID, f.source.Errorf(e.Transition, "%s is part of %w; give it a guard that becomes false, or remove it", e.name, ErrLoop)}
}
