package flow

import (
	"iter"

	"slices"

	"github.com/turnout/turnout/flow/collect"
	"github.com/turnout/turnout/internal/yamlfile"
)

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
	// InitialAlso lists further states to start in, in other regions.
	InitialAlso []string `json:"initial_also,omitempty" file:"inline"`
	// Threshold is the confidence that a move needs; by default, [DefaultThreshold].
	Threshold *float64 `json:"threshold,omitempty"`
	// Generate, if set, has a text model write the replies.
	Generate *Generate `json:"generate,omitempty"`
	// Data declares what the application may supply.
	Data []Datum `json:"data,omitempty"`
	// To, On, Always and After are as in a [State], and apply everywhere.
	To     []Transition `json:"to,omitempty" file:"inline"`
	On     []Transition `json:"on,omitempty"`
	Always []Transition `json:"always,omitempty" file:"single"`
	After  []Transition `json:"after,omitempty"`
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
	// Collect lists the values to take from the user's messages.
	Collect []collect.Field `json:"collect,omitempty"`
	// Reply is said on arrival, or once the values are known.
	Reply string `json:"reply,omitempty"`
	// Final ends the conversation or, inside another state, that state's work.
	Final bool `json:"final,omitempty"`
	// Parallel makes all the children active at once.
	Parallel bool `json:"parallel,omitempty"`
	// History, "shallow" or "deep", makes this a way back to where its parent was left.
	History string `json:"history,omitempty"`
	// Initial is the state to enter with this one; by default, the first child.
	Initial     string   `json:"initial,omitempty"`
	InitialAlso []string `json:"initial_also,omitempty" file:"inline"`
	Entry       []Action `json:"entry,omitempty" file:"inline"`
	Exit        []Action `json:"exit,omitempty" file:"inline"`
	// To is taken when the model picks it, On for an event, Always at once, and After a delay.
	To     []Transition `json:"to,omitempty" file:"inline"`
	On     []Transition `json:"on,omitempty"`
	Always []Transition `json:"always,omitempty" file:"single"`
	After  []Transition `json:"after,omitempty"`
	// Stay's reply and hand-off replace the flow's; its examples add to the flow's.
	Stay     Stay      `json:"stay,omitzero"`
	Position *Position `json:"position,omitempty" file:"inline"`
	States   []State   `json:"states,omitempty"`
}

// A Transition is a way to a state.
type Transition struct {
	// Event lists the events that take a transition of [State.On].
	Event []string `json:"event,omitempty" file:"single"`
	// Delay, such as "30s", is how long a transition of [State.After] waits.
	Delay string `json:"delay,omitempty"`
	// If is a guard, in CEL.
	If     string `json:"if,omitempty"`
	Target string `json:"target,omitempty" file:"short"`
	// Also lists further targets, in other regions.
	Also []string `json:"also,omitempty" file:"inline"`
	// Internal keeps a transition to a descendant from leaving its source.
	Internal bool `json:"internal,omitempty"`
	// When replaces the target's criteria, examples included, on this way alone.
	When string `json:"when,omitempty"`
	// Examples go with When or, without it, add to the target's.
	Examples []string `json:"examples,omitempty"`
	// Forget lists values and data to clear, after Reply and Do have read them.
	Forget []string `json:"forget,omitempty" file:"inline"`
	Do     []Action `json:"do,omitempty" file:"inline"`
	Reply  string   `json:"reply,omitempty"`
}

// An Action is something for the application to do, or an event for the flow to send itself.
type Action struct {
	Name  string     `json:"name,omitempty" file:"short"`
	With  []Argument `json:"with,omitempty" file:"inline"`
	Raise string     `json:"raise,omitempty"`
}

// An Argument is worked out, in CEL, when its action is called for.
type Argument struct {
	Name  string `json:"name" file:"key"`
	Value string `json:"value" file:"short"`
}

// A Datum is something that the application may tell a conversation.
type Datum struct {
	Name string `json:"name" file:"key"`
	// Type is text, number, bool, list or object.
	Type string `json:"type" file:"short"`
	// Default is the text itself, or JSON for the other types.
	Default string `json:"default,omitempty"`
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

// Root returns the flow's own level as a state with no ID, which holds the others.
// It shares the definition's slices.
func (d Definition) Root() *State {
	return &State{
		Initial: d.Initial, InitialAlso: d.InitialAlso, States: d.States,
		To: d.To, On: d.On, Always: d.Always, After: d.After, Stay: d.Stay,
	}
}

// CloneStates gives d states of its own, so that a field of any can be set
// without changing the definition that d was copied from.
func (d *Definition) CloneStates() { d.States = cloneStates(d.States) }

func cloneStates(states []State) []State {
	states = slices.Clone(states)
	for i := range states {
		states[i].States = cloneStates(states[i].States)
	}
	return states
}

// All yields every state, each before its children. Changing one changes the definition.
func (d Definition) All() iter.Seq[*State] {
	return func(yield func(*State) bool) { walk(d.States, yield) }
}

func walk(states []State, yield func(*State) bool) bool {
	for i := range states {
		if !yield(&states[i]) || !walk(states[i].States, yield) {
			return false
		}
	}
	return true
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
