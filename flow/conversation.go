package flow

import (
	"fmt"
	"slices"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/statechart"
)

// A conversation may run for any number of turns, and remembers as much of
// them as a hosted model takes in one question with room to spare.
const (
	rememberedMessages = 100
	rememberedBytes    = 2 * MaxMessageBytes
)

// conversationVersion is the version of a Conversation's JSON.
const conversationVersion = 1

// A Conversation is all that a flow needs to take the next turn. It holds no
// pointers into the flow, and survives a trip through JSON.
type Conversation struct {
	Version int `json:"version"`
	// State lists the active leaf states.
	State []string `json:"state"`
	// Done reports that the conversation has ended.
	Done bool `json:"done"`
	// Turns counts the user's messages so far.
	Turns int `json:"turns"`
	// Stays counts the turns since the last move.
	Stays int `json:"stays"`
	// Messages are the latest hundred at most. Keep each [Turn] for a full transcript.
	Messages []turnout.Message `json:"messages"`
}

// Start begins a conversation. Its [Conversation.Reply] is the greeting.
func (f *Flow) Start() Conversation { return f.begin(f.chart.Start()) }

// StartAt begins a conversation in the given state.
func (f *Flow) StartAt(id string) (Conversation, error) {
	if err := f.CheckState(id); err != nil {
		return Conversation{}, err
	}
	return f.begin(statechart.Configuration{f.chart.State(id)}), nil
}

func (f *Flow) begin(active statechart.Configuration) Conversation {
	conv := Conversation{Version: conversationVersion, State: active.IDs(), Done: active.Done()}
	return conv.hear(turnout.Assistant, f.nodes[active[0]].Reply)
}

// Reply returns what the flow said to the latest message, or its greeting.
func (c Conversation) Reply() string {
	if n := len(c.Messages); n > 0 && c.Messages[n-1].Role == turnout.Assistant {
		return c.Messages[n-1].Content
	}
	return ""
}

// hear returns c with one more message. It shares no array with c, so that a
// conversation can be continued in two ways.
func (c Conversation) hear(role turnout.Role, text string) Conversation {
	if text == "" {
		return c
	}
	first, size := len(c.Messages), len(text)
	for first > 0 && len(c.Messages)-first+1 < rememberedMessages {
		if size += len(c.Messages[first-1].Content); size > rememberedBytes {
			break
		}
		first--
	}
	c.Messages = append(slices.Clip(c.Messages[first:]), turnout.Message{Role: role, Content: text})
	return c
}

// locate finds a stored conversation's place in the flow.
func (f *Flow) locate(conv Conversation) (statechart.Configuration, error) {
	if conv.Version > conversationVersion {
		return nil, fmt.Errorf("the conversation is of version %d and this Turnout reads %d; upgrade Turnout", conv.Version, conversationVersion)
	}
	if len(conv.State) != 1 {
		return nil, fmt.Errorf("the conversation is in %d states; begin one with Start", len(conv.State))
	}
	if err := f.CheckState(conv.State[0]); err != nil {
		return nil, fmt.Errorf("the conversation does not fit this flow: %w", err)
	}
	return statechart.Configuration{f.chart.State(conv.State[0])}, nil
}
