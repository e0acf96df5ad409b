// Package statechart keeps a tree of states and the transitions between them.
// It says what may happen next and applies what was picked; it knows no model.
//
//	chart := statechart.New()
//	open, closed := chart.Add("open"), chart.Add("closed")
//	chart.Root.Initial = open
//	open.Connect(closed)
//
//	now := chart.Start()
//	now = now.Take(now[0].Offered()[0]) // [closed]
package statechart

import "slices"

// A Chart is a tree of states. Once built, it is safe for concurrent use.
type Chart struct {
	// Root holds the states. It has no ID, and its transitions apply everywhere.
	Root *State
	byID map[string]*State
}

// A State is a node of a chart.
type State struct {
	ID       string
	Parent   *State
	Children []*State
	// Initial is the child that is entered with this state.
	Initial *State
	// Final states are never left.
	Final       bool
	Transitions []*Transition
}

// A Transition leads from a state, or from any state inside it, to another.
type Transition struct {
	Source, Target *State
}

// A Configuration is the active leaf states.
type Configuration []*State

// New returns a chart with no states.
func New() *Chart { return &Chart{Root: &State{}, byID: map[string]*State{}} }

// Add adds a state under the root. The ID must be new to the chart.
func (c *Chart) Add(id string) *State {
	state := &State{ID: id, Parent: c.Root}
	c.Root.Children = append(c.Root.Children, state)
	c.byID[id] = state
	return state
}

// State returns the state with the given ID, or nil.
func (c *Chart) State(id string) *State { return c.byID[id] }

// Start returns the configuration in which the chart begins.
func (c *Chart) Start() Configuration { return Configuration{c.Root.Initial} }

// Connect adds a transition from s to target.
func (s *State) Connect(target *State) *Transition {
	t := &Transition{Source: s, Target: target}
	s.Transitions = append(s.Transitions, t)
	return t
}

// Offered returns the transitions that may be taken from s: its own, then its
// ancestors'. The nearest transition to a target hides the others, and s does
// not inherit a way to itself.
func (s *State) Offered() []*Transition {
	if s.Final {
		return nil
	}
	var offered []*Transition
	targets := map[*State]bool{}
	for source := s; source != nil; source = source.Parent {
		for _, t := range source.Transitions {
			if !targets[t.Target] && (source == s || t.Target != s) {
				targets[t.Target] = true
				offered = append(offered, t)
			}
		}
	}
	return offered
}

// Contains reports whether other is s or lies inside it.
func (s *State) Contains(other *State) bool {
	for other != nil && other != s {
		other = other.Parent
	}
	return other == s
}

// Take returns the configuration after t.
func (c Configuration) Take(t *Transition) Configuration {
	return append(slices.DeleteFunc(slices.Clone(c), t.Source.Contains), t.Target)
}

// Done reports whether every active state is final.
func (c Configuration) Done() bool {
	return !slices.ContainsFunc(c, func(s *State) bool { return !s.Final })
}

// IDs returns the IDs of the active states.
func (c Configuration) IDs() []string {
	ids := make([]string, len(c))
	for i, s := range c {
		ids[i] = s.ID
	}
	return ids
}
