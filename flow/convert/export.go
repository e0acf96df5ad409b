package convert

import (
	"cmp"
	"slices"

	"github.com/turnout/turnout/flow"
)

// Exported is a flow in another format.
type Exported struct {
	Files []File `json:"files"`
	// Notes tell the user what the format cannot hold, or runs differently.
	Notes []string `json:"notes"`
}

// A File is part of an export. Its path is relative, with forward slashes.
type File struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// An outline is a definition seen as one tree, whose root stands for the flow itself.
type outline struct {
	root   *flow.State
	byID   map[string]*flow.State
	parent map[*flow.State]*flow.State
}

func outlineOf(def flow.Definition) outline {
	o := outline{byID: map[string]*flow.State{}, parent: map[*flow.State]*flow.State{}, root: &flow.State{
		Initial: def.Initial, InitialAlso: def.InitialAlso, States: def.States,
		To: def.To, On: def.On, Always: def.Always, After: def.After, Stay: def.Stay,
	}}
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
