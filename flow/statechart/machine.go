package statechart

import (
	"fmt"
	"slices"
)

// spareSteps is how many more steps than the chart has states may follow from
// one stimulus before they count as endless.
const spareSteps = 1000

// A Host gives a chart its guards and its actions.
type Host interface {
	Allows(*Transition) bool
	Exited(*State)
	Took(*Transition)
	Entered(*State)
}

// A Machine is a chart at work. It is not safe for concurrent use, and after an
// error it must be dropped.
type Machine struct {
	Chart *Chart
	Host  Host
	// History holds what each history state remembers.
	History map[*State][]*State

	active []*State // in document order
	raised []string
}

// A LoopError means that transitions kept following each other with no end.
type LoopError struct{ Last *Transition }

func (e *LoopError) Error() string {
	return fmt.Sprintf("transitions from %q follow each other without end", e.Last.Source.ID)
}

// Start enters the chart: at the given states, or else at its initial ones.
func (m *Machine) Start(at ...*State) error {
	if len(at) == 0 {
		at = m.Chart.Root.Entered()
	}
	m.enter([]*Transition{{Source: m.Chart.Root, Targets: at}})
	return m.Take()
}

// Resume puts the machine back in the given leaves, and runs no action. It
// reports whether the chart can be in just those.
func (m *Machine) Resume(leaves []*State) bool {
	m.active = nil
	for _, leaf := range leaves {
		if !leaf.IsLeaf() || leaf.IsHistory() {
			return false
		}
		for s := leaf; s.Parent != nil; s = s.Parent {
			m.active = with(m.active, s)
		}
	}
	children := map[*State]int{}
	for _, s := range m.active {
		children[s.Parent]++
	}
	for parent, n := range children {
		if parent.Kind == Parallel && n != len(parent.Children) || parent.Kind != Parallel && n != 1 {
			return false
		}
	}
	return len(leaves) > 0
}

// Active returns the active states, parents first. The caller must not change the slice.
func (m *Machine) Active() []*State { return m.active }

// Leaves returns the active states that have no children.
func (m *Machine) Leaves() []*State {
	return slices.DeleteFunc(slices.Clone(m.active), func(s *State) bool { return !s.IsLeaf() })
}

// In reports whether s is active.
func (m *Machine) In(s *State) bool {
	_, found := slices.BinarySearchFunc(m.active, s, inOrder)
	return found
}

// Done reports whether the chart has ended.
func (m *Machine) Done() bool { return len(m.active) == 1 && m.active[0].Ends() }

// Raise queues an event of the chart's own. A [Host] calls it from an action.
func (m *Machine) Raise(event string) { m.raised = append(m.raised, event) }

// Send handles an event, and reports whether any transition took it.
func (m *Machine) Send(event string) (bool, error) {
	enabled := m.enabled(OnEvent, event)
	if len(enabled) == 0 || m.Done() {
		return false, nil
	}
	return true, m.Take(enabled...)
}

// Offered returns the transitions that may be picked in an active leaf: its own,
// then its ancestors'. The nearest to a target hides the others, and no way is
// inherited to a state that is active already.
func (m *Machine) Offered(leaf *State) []*Transition {
	var offered []*Transition
	targets := map[*State]bool{}
	for source := leaf; source != nil; source = source.Parent {
		for _, t := range source.Transitions {
			if t.Trigger != Picked {
				continue
			}
			if target := t.Targets[0]; !targets[target] && (target == source || source == leaf || !m.In(target)) && m.Host.Allows(t) {
				targets[target] = true
				offered = append(offered, t)
			}
		}
	}
	return offered
}

// Take takes the given transitions together, as far as they do not conflict, and
// then all that follow by themselves.
func (m *Machine) Take(transitions ...*Transition) error {
	transitions = m.withoutConflicts(transitions)
	for steps := 0; !m.Done(); steps++ {
		if len(transitions) == 0 {
			transitions = m.enabled(Always, "")
		}
		for len(transitions) == 0 && len(m.raised) > 0 {
			transitions, m.raised = m.enabled(OnEvent, m.raised[0]), m.raised[1:]
		}
		if len(transitions) == 0 {
			return nil
		}
		if steps > len(m.Chart.States)+spareSteps {
			return &LoopError{Last: transitions[0]}
		}
		m.exit(transitions)
		for _, t := range transitions {
			m.Host.Took(t)
		}
		m.enter(transitions)
		transitions = nil
	}
	m.Host.Exited(m.active[0]) // the end leaves the final state too, though the chart is said to be in it
	return nil
}

// enabled returns each leaf's nearest transition for a trigger.
func (m *Machine) enabled(trigger Trigger, event string) []*Transition {
	var found []*Transition
	applies := func(t *Transition) bool {
		return t.Trigger == trigger && (trigger != OnEvent || t.matches(event)) && m.Host.Allows(t)
	}
	for _, leaf := range m.active {
		for s := leaf; s != nil && leaf.IsLeaf(); s = s.Parent {
			if i := slices.IndexFunc(s.Transitions, applies); i >= 0 {
				if !slices.Contains(found, s.Transitions[i]) {
					found = append(found, s.Transitions[i])
				}
				break
			}
		}
	}
	return m.withoutConflicts(found)
}

// withoutConflicts settles transitions that would leave the same state. The
// earlier wins, unless the later one's source lies inside its own.
func (m *Machine) withoutConflicts(transitions []*Transition) []*Transition {
	if len(transitions) < 2 {
		return transitions
	}
	var kept []*Transition
	for _, t := range transitions {
		domain := m.domain(t)
		conflicts := func(other *Transition) bool {
			theirs := m.domain(other)
			return domain != nil && theirs != nil && (domain.Contains(theirs) || theirs.Contains(domain))
		}
		preempts := func(other *Transition) bool {
			return conflicts(other) && (other.Source == t.Source || !other.Source.Contains(t.Source))
		}
		if !slices.ContainsFunc(kept, preempts) {
			kept = append(slices.DeleteFunc(kept, conflicts), t)
		}
	}
	return kept
}

// with returns an ordered set of states that has s in it.
func with(set []*State, s *State) []*State {
	i, found := slices.BinarySearchFunc(set, s, inOrder)
	if found {
		return set
	}
	return slices.Insert(set, i, s)
}
