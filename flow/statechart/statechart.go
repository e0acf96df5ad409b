// Package statechart runs a tree of states by the algorithm of the W3C's SCXML.
// It says what may happen next and applies what was picked; it knows no model.
//
//	chart := statechart.New()
//	open, closed := chart.Add(chart.Root, "open", statechart.Plain), chart.Add(chart.Root, "closed", statechart.Plain)
//	open.Connect(statechart.Transition{Trigger: statechart.OnEvent, Events: []string{"shut"}, Targets: []*statechart.State{closed}})
//
//	m := &statechart.Machine{Chart: chart, Host: host}
//	err := m.Start()
//	taken, err := m.Send("shut")
package statechart

import (
	"slices"
)

// A Chart is a tree of states. Once built, it is safe for concurrent use.
type Chart struct {
	// Root holds the states. It has no ID, and its transitions apply everywhere.
	Root *State
	// States are all the others, in document order.
	States []*State
	byID   map[string]*State
}

// A Kind says how a state behaves.
type Kind int

// The kinds of state.
const (
	Plain    Kind = iota // a leaf, or a parent of which one child is active
	Parallel             // a parent of which every child is active
	Final
	ShallowHistory // a way back to the child of its parent that was last active
	DeepHistory    // a way back to the leaves that were
)

// A State is a node of a chart.
type State struct {
	ID     string
	Kind   Kind
	Parent *State
	// Children are the states inside it, and Histories the ways back into it.
	Children, Histories []*State
	// Initial are the descendants that are entered with it, if not its first
	// child. For a history they are where it leads the first time.
	Initial     []*State
	Transitions []*Transition

	order int
}

// A Trigger says what makes a transition happen.
type Trigger int

// The triggers.
const (
	Picked  Trigger = iota // the caller chooses it among those on offer
	OnEvent                // one of its events arrives
	Always                 // nothing: it is taken as soon as it is allowed
	Manual                 // the caller takes it for reasons of its own
)

// A Transition leads from a state, or from any state inside it, to others.
type Transition struct {
	Source  *State
	Trigger Trigger
	// Events are descriptors, as [Matches] reads them.
	Events []string
	// Targets may be empty, and then no state is left or entered.
	Targets []*State
	// Internal keeps a transition to its source's descendants from leaving the source.
	Internal bool
}

// New returns a chart with no states.
func New() *Chart { return &Chart{Root: &State{}, byID: map[string]*State{}} }

// Add adds a state. The ID must be new to the chart, and states must be added in
// document order: each before its children, and those before its next sibling.
func (c *Chart) Add(parent *State, id string, kind Kind) *State {
	state := &State{ID: id, Kind: kind, Parent: parent, order: len(c.States) + 1}
	if state.IsHistory() {
		parent.Histories = append(parent.Histories, state)
	} else {
		parent.Children = append(parent.Children, state)
	}
	c.States, c.byID[id] = append(c.States, state), state
	return state
}

// State returns the state with the given ID, or nil.
func (c *Chart) State(id string) *State { return c.byID[id] }

// Connect adds a transition that leaves s.
func (s *State) Connect(t Transition) *Transition {
	t.Source = s
	s.Transitions = append(s.Transitions, &t)
	return &t
}

// IsHistory reports whether s is a way back rather than a place.
func (s *State) IsHistory() bool { return s.Kind == ShallowHistory || s.Kind == DeepHistory }

// IsLeaf reports whether s has no children.
func (s *State) IsLeaf() bool { return len(s.Children) == 0 }

// Ends reports whether entering s ends the whole chart.
func (s *State) Ends() bool { return s.Kind == Final && s.Parent.Parent == nil }

func (s *State) isCompound() bool { return s.Kind == Plain && !s.IsLeaf() }

// Contains reports whether other is s or lies inside it.
func (s *State) Contains(other *State) bool {
	for other != nil && other != s {
		other = other.Parent
	}
	return other == s
}

// Entered returns the states that entering s leads on to, when nothing says otherwise.
func (s *State) Entered() []*State {
	switch {
	case len(s.Initial) > 0:
		return s.Initial
	case s.IsHistory() && !slices.Contains(s.Parent.Initial, s):
		return s.Parent.Entered()
	case s.IsHistory():
		s = s.Parent
	}
	if s.isCompound() {
		return s.Children[:1]
	}
	return s.Children
}

// Compatible reports whether two states can be aimed at together, being in different regions.
func Compatible(a, b *State) bool {
	common := a
	for !common.Contains(b) {
		common = common.Parent
	}
	return common.Kind == Parallel && common != a && common != b
}

// IDs returns the IDs of some states.
func IDs(states []*State) []string {
	ids := make([]string, len(states))
	for i, s := range states {
		ids[i] = s.ID
	}
	return ids
}

func inOrder(a, b *State) int { return a.order - b.order }
