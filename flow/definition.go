package flow

import "github.com/turnout/turnout/internal/yamlfile"

// Version is the version of the flow file format.
const Version = 1

// DefaultThreshold applies to a flow that sets none. A wrong move costs more
// than asking again, so it is well above even odds.
const DefaultThreshold = 0.7

// A Definition is a flow as its file states it. [New] makes it runnable.
type Definition struct {
	Version int    `json:"version"`
	Name    string `json:"name,omitempty"`
	// Description is for people; no model reads it.
	Description string `json:"description,omitempty"`
	// Instructions is routing policy, for models that can follow it.
	Instructions string `json:"instructions,omitempty"`
	// Initial is where conversations start; by default, the first state.
	Initial string `json:"initial,omitempty"`
	// Threshold is the confidence that a move needs; by default, [DefaultThreshold].
	Threshold *float64 `json:"threshold,omitempty"`
	// Generate, if set, has a text model write the replies.
	Generate *Generate `json:"generate,omitempty"`
	// To lists the destinations that every state has.
	To     []Transition `json:"to,omitempty" file:"inline"`
	Stay   Stay         `json:"stay,omitzero"`
	States []State      `json:"states"`
}

// A State is a place where a conversation can be.
type State struct {
	ID    string `json:"id" file:"key"`
	Label string `json:"label,omitempty"`
	// When and Examples are the criteria for moving here.
	When     string   `json:"when,omitempty"`
	Examples []string `json:"examples,omitempty"`
	// Reply is said on arrival.
	Reply string `json:"reply,omitempty"`
	// Final ends the conversation.
	Final bool         `json:"final,omitempty"`
	To    []Transition `json:"to,omitempty" file:"inline"`
	// Stay's reply and hand-off replace the flow's; its examples add to the flow's.
	Stay     Stay      `json:"stay,omitzero"`
	Position *Position `json:"position,omitempty" file:"inline"`
}

// A Transition is a way to a state.
type Transition struct {
	Target string `json:"target" file:"short"`
	// When replaces the target's criteria, examples included, on this way alone.
	When string `json:"when,omitempty"`
	// Examples go with When or, without it, add to the target's.
	Examples []string `json:"examples,omitempty"`
}

// Stay describes the turns on which a conversation does not move.
type Stay struct {
	// Reply is said instead of the state's reply being repeated.
	Reply string `json:"reply,omitempty"`
	// Examples are messages that fit no destination.
	Examples []string `json:"examples,omitempty"`
	Handoff  *Handoff `json:"handoff,omitempty" file:"inline"`
}

// A Handoff moves a conversation that keeps staying.
type Handoff struct {
	// After is the number of stays in a row of which the last hands off.
	After  int    `json:"after"`
	Target string `json:"target"`
}

// Generate configures generated replies. It cannot choose the model's host.
type Generate struct {
	Model        string `json:"model,omitempty"`
	Instructions string `json:"instructions,omitempty"`
}

// A Position is where a state is drawn.
type Position struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Encode returns the text of a flow file called name: JSON if the name ends in
// .json, and otherwise YAML.
func (d Definition) Encode(name string) ([]byte, error) {
	d.Version = Version
	return yamlfile.Encode(name, d)
}

// Update returns text, that of a flow file called name, changed to state d.
// Comments, order and layout stay as they are wherever d does not differ.
func (d Definition) Update(name string, text []byte) ([]byte, error) {
	return yamlfile.Update(name, text, Version, func(old Definition) Definition {
		d.Version = old.Version
		return d
	})
}
