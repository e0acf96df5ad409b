package convert

import (
	"cmp"
	"slices"

	"github.com/turnout/turnout/flow"
)

// An outline is a definition seen as one tree, whose root stands for the flow itself.
type outline struct {
	root   *flow.State
	byID   map[string]*flow.State
	parent map[*flow.State]*flow.State
}

func outlineOf(def flow.Definition) outline {
	o := outline{root: def.Root(), byID: map[string]*flow.State{}, parent: map[*flow.State]*flow.State{}}
	for _, s := range slices.AppendSeq([]*flow.State{o.root}, def.All()) {
		o.byID[s.ID] = s
		for i := range s.States {
			o.parent[&s.States[i]] = s
		}
	}
	return o
}

// within reports whether every one of the states is s or lies inside it.
func (o outline) within(s *flow.State, ids []string) bool {
	return !slices.ContainsFunc(ids, func(id string) bool {
		other := o.byID[id]
		for other != nil && other != s {
			other = o.parent[other]
		}
		return other == nil
	})
}

// staysInside reports whether t leads somewhere without leaving its source s.
func (o outline) staysInside(s *flow.State, t flow.Transition) bool {
	ids := targets(t)
	return s == o.root || t.Internal && !s.Parallel && o.within(s, ids) && !slices.Contains(ids, s.ID)
}

func targets(t flow.Transition) []string {
	if t.Target == "" {
		return nil
	}
	return append([]string{t.Target}, t.Also...)
}

// initials returns the states that are entered with s, which has children and is not parallel.
func initials(s *flow.State) []string {
	first := max(0, slices.IndexFunc(s.States, func(child flow.State) bool { return child.History == "" }))
	return append([]string{cmp.Or(s.Initial, s.States[first].ID)}, s.InitialAlso...)
}

// historyDefault returns where a history leads before it has anything to remember.
func (o outline) historyDefault(s *flow.State) (ids []string) {
	parent := o.parent[s]
	switch {
	case s.Initial != "":
		return append([]string{s.Initial}, s.InitialAlso...)
	case !parent.Parallel:
		return initials(parent)
	}
	for _, region := range parent.States {
		if region.History == "" {
			ids = append(ids, region.ID)
		}
	}
	return ids
}
