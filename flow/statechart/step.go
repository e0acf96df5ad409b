package statechart

import "slices"

// domain returns the state inside which all that t leaves and enters lies, or nil if it has no target.
func (m *Machine) domain(t *Transition) *State {
	if len(t.Targets) == 0 {
		return nil
	}
	targets := m.effective(t.Targets)
	holdsTargets := func(s *State) bool {
		return s.isCompound() && !slices.ContainsFunc(targets, func(target *State) bool { return !s.Contains(target.Parent) })
	}
	if t.Source.Parent == nil || t.Internal && holdsTargets(t.Source) {
		return t.Source
	}
	domain := t.Source.Parent
	for !holdsTargets(domain) {
		domain = domain.Parent
	}
	return domain
}

// effective returns targets with each history replaced by where it leads.
func (m *Machine) effective(targets []*State) []*State {
	if !slices.ContainsFunc(targets, (*State).IsHistory) {
		return targets
	}
	var states []*State
	for _, s := range targets {
		if s.IsHistory() {
			states = append(states, m.effective(m.recall(s))...)
		} else {
			states = append(states, s)
		}
	}
	return states
}

func (m *Machine) recall(history *State) []*State {
	if states := m.History[history]; len(states) > 0 {
		return states
	}
	return history.Entered()
}

// exit leaves the states in the transitions' domains, children first.
func (m *Machine) exit(transitions []*Transition) {
	var leaving []*State
	for _, t := range transitions {
		domain := m.domain(t)
		for _, s := range m.active {
			if domain != nil && domain.Contains(s.Parent) {
				leaving = with(leaving, s)
			}
		}
	}
	for _, s := range leaving {
		for _, history := range s.Histories {
			m.remember(history)
		}
	}
	for _, s := range slices.Backward(leaving) {
		m.Host.Exited(s)
		i, _ := slices.BinarySearchFunc(m.active, s, inOrder)
		m.active = slices.Delete(m.active, i, i+1)
	}
}

func (m *Machine) remember(history *State) {
	if m.History == nil {
		m.History = map[*State][]*State{}
	}
	m.History[history] = slices.DeleteFunc(slices.Clone(m.active), func(s *State) bool {
		if history.Kind == DeepHistory {
			return !s.IsLeaf() || !history.Parent.Contains(s)
		}
		return s.Parent != history.Parent
	})
}

// enter enters the transitions' targets and all that goes with them, parents first.
func (m *Machine) enter(transitions []*Transition) {
	e := entry{Machine: m}
	for _, t := range transitions {
		e.aimAt(t.Targets, m.domain(t))
	}
	for _, s := range e.states {
		m.active = with(m.active, s)
		m.Host.Entered(s)
		if s.Kind != Final || s.Ends() {
			continue
		}
		m.Raise(DoneState + "." + s.Parent.ID)
		for p := s.Parent.Parent; p.Kind == Parallel && m.finished(p); p = p.Parent {
			m.Raise(DoneState + "." + p.ID)
		}
	}
}

func (m *Machine) finished(s *State) bool {
	if s.Kind == Parallel {
		return !slices.ContainsFunc(s.Children, func(region *State) bool { return !m.finished(region) })
	}
	return slices.ContainsFunc(s.Children, func(child *State) bool { return child.Kind == Final && m.In(child) })
}

// An entry works out the states that a step enters.
type entry struct {
	*Machine
	states []*State // in document order
}

// aimAt adds targets, what lies below them by default, and what lies between them and above.
func (e *entry) aimAt(targets []*State, above *State) {
	targets = e.effective(targets)
	for _, target := range targets {
		e.descend(target)
	}
	for _, target := range targets {
		for s := target.Parent; s != above && s.Parent != nil; s = s.Parent {
			e.states = with(e.states, s)
			e.fillRegions(s)
		}
	}
}

func (e *entry) descend(s *State) {
	e.states = with(e.states, s)
	if s.isCompound() {
		e.aimAt(s.Entered(), s)
	}
	e.fillRegions(s)
}

// fillRegions adds each region of a parallel state that nothing is aimed at.
func (e *entry) fillRegions(s *State) {
	if s.Kind != Parallel {
		return
	}
	for _, region := range s.Children {
		// Document order puts a state's descendants right after it.
		if i, _ := slices.BinarySearchFunc(e.states, region, inOrder); i == len(e.states) || !region.Contains(e.states[i]) {
			e.descend(region)
		}
	}
}
