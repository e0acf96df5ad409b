package convert

import (
	"fmt"
	"slices"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/statechart"
)

// A comparison finds the transitions that XState runs differently from SCXML,
// however they are written. It must be shown them in the order of the states.
type comparison struct {
	outline
	// eventless holds, for each parallel state, the first region with an "always".
	eventless map[*flow.State]*flow.State
}

func compare(def flow.Definition) comparison {
	return comparison{outlineOf(def), map[*flow.State]*flow.State{}}
}

// difference says how XState departs from Turnout on a transition in one of s's lists, if it does.
func (c comparison) difference(s *flow.State, list string, t flow.Transition) string {
	if parallel := c.restartedBy(s, t); parallel != nil {
		return fmt.Sprintf("From %q to %q, Turnout leaves the parallel state %q and enters it again; XState stays in it.", s.ID, t.Target, parallel.ID)
	}
	if history := c.ownHistory(s, t); history != nil && !c.recallsAChild(history) {
		return fmt.Sprintf("From %q to its own history %q, XState may leave and enter other states than Turnout does.", s.ID, history.ID)
	}
	for region := s; region != c.root; region = c.parent[region] {
		switch parallel := c.parent[region]; {
		case !parallel.Parallel:
		case list == listOn && c.hides(parallel, t):
			return fmt.Sprintf("When %q takes %q, XState keeps the event from %q and the states around it; in Turnout the other regions still pass it up.", s.ID, t.Event, parallel.ID)
		case list == listAlways && c.eventless[parallel] == nil:
			c.eventless[parallel] = region
		case list == listAlways && c.eventless[parallel] != region:
			return fmt.Sprintf(`If "always" applies in %q and %q at once, Turnout goes by their order and XState by which moved last.`, c.eventless[parallel].ID, region.ID)
		}
	}
	return ""
}

// restartedBy returns the parallel state that t leaves although all its ends lie inside it, or nil.
func (o outline) restartedBy(s *flow.State, t flow.Transition) *flow.State {
	ids := targets(t)
	if len(ids) == 0 || o.staysInside(s, t) {
		return nil
	}
	around := o.parent[s]
	for around != o.root && (!o.within(around, ids) || slices.Contains(ids, around.ID)) {
		around = o.parent[around]
	}
	if around.Parallel {
		return around
	}
	return nil
}

// ownHistory returns the target of t that is the history of a state around s, or nil.
func (o outline) ownHistory(s *flow.State, t flow.Transition) *flow.State {
	for _, id := range targets(t) {
		if to := o.byID[id]; to != nil && to.History != "" && o.parent[to] != s && o.within(o.parent[to], []string{s.ID}) {
			return to
		}
	}
	return nil
}

// recallsAChild reports whether a history always leads to exactly one of its siblings.
func (o outline) recallsAChild(history *flow.State) bool {
	parent := o.parent[history]
	nested := slices.ContainsFunc(parent.States, func(s flow.State) bool { return len(s.States) > 0 })
	return !parent.Parallel && (!nested || history.History == "shallow" && o.parent[o.byID[o.historyDefault(history)[0]]] == parent)
}

// hides reports whether t, inside a parallel state, shares an event with a
// transition at or above that state, which SCXML may take as well or instead.
func (o outline) hides(parallel *flow.State, t flow.Transition) bool {
	// One that leaves may lose to a region further out, and let the other through.
	mayLose := false
	for s := o.parent[parallel]; s != nil; s = o.parent[s] {
		mayLose = mayLose || s.Parallel && !o.within(parallel, targets(t))
	}
	for s := parallel; s != nil; s = o.parent[s] {
		for _, outer := range s.On {
			if (mayLose || t.Target == "" || outer.Target == "") && overlap(t.Event, outer.Event) {
				return true
			}
		}
	}
	return false
}

// overlap reports whether some event matches both lists of descriptors.
func overlap(these, those []string) bool {
	return slices.ContainsFunc(these, func(a string) bool {
		return slices.ContainsFunc(those, func(b string) bool {
			return statechart.Matches(a, statechart.Stem(b)) || statechart.Matches(b, statechart.Stem(a))
		})
	})
}
