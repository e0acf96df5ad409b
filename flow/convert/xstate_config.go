package convert

import (
	"bytes"
	"encoding/json"

	"github.com/turnout/turnout/flow"
)

// Names that an exported machine shares with whatever runs it.
const (
	celGuard    = "cel"
	raiseAction = "xstate.raise"
	// XState puts ownPrefix before the events that it raises itself.
	ownPrefix = "xstate."
)

// A machineNode is a state, or the machine itself, as XState v5 reads it.
type machineNode struct {
	ID      string                       `json:"id,omitempty"`
	Type    string                       `json:"type,omitempty"`
	History string                       `json:"history,omitempty"`
	Target  any                          `json:"target,omitempty"`
	Initial string                       `json:"initial,omitempty"`
	Entry   []machineCall                `json:"entry,omitempty"`
	Exit    []machineCall                `json:"exit,omitempty"`
	On      members[[]machineTransition] `json:"on,omitempty"`
	Always  []machineTransition          `json:"always,omitempty"`
	After   members[[]machineTransition] `json:"after,omitempty"`
	Meta    meta[any]                    `json:"meta"`
	States  members[machineNode]         `json:"states,omitempty"`
}

type machineTransition struct {
	Target  any                  `json:"target,omitempty"`
	Reenter bool                 `json:"reenter,omitempty"`
	Guard   *machineCall         `json:"guard,omitempty"`
	Actions []machineCall        `json:"actions,omitempty"`
	Meta    meta[transitionMeta] `json:"meta,omitzero"`
}

// A machineCall is an action or a guard.
type machineCall struct {
	Type   string       `json:"type"`
	Params members[any] `json:"params,omitempty"`
}

// A meta holds what XState has no word for.
type meta[T any] struct {
	Turnout T `json:"turnout"`
}

type flowMeta struct {
	flow.Definition
	States []flow.State `json:"states,omitempty"` // hides the definition's, which is never left out
}

type stateMeta struct {
	flow.State
	// Passing marks a state that only the machine has, on the way to a deep initial state.
	Passing bool `json:"passing,omitempty"`
}

// The lists that a transition can come from.
const (
	listTo      = "to"
	listOn      = "on"
	listAlways  = "always"
	listAfter   = "after"
	listHandoff = "handoff"
)

// A transitionMeta says which of its state's transitions this is, as one may stand under several events.
type transitionMeta struct {
	List  string `json:"list"`
	Index int    `json:"index"`
	flow.Transition
}

// members is a JSON object that keeps its order, which to XState is the order of the states.
type members[T any] []member[T]

type member[T any] struct {
	key   string
	value T
}

func (m members[T]) MarshalJSON() ([]byte, error) {
	text := bytes.NewBufferString("{")
	encoder := plainEncoder(text)
	for i, one := range m {
		if i > 0 {
			text.WriteByte(',')
		}
		_ = encoder.Encode(one.key) // text always encodes
		text.WriteByte(':')
		if err := encoder.Encode(one.value); err != nil {
			return nil, err
		}
	}
	return append(text.Bytes(), '}'), nil
}

// plainEncoder leaves the <, > and & of guards readable.
func plainEncoder(text *bytes.Buffer) *json.Encoder {
	encoder := json.NewEncoder(text)
	encoder.SetEscapeHTML(false)
	return encoder
}
