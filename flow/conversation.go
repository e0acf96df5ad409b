package flow

import (
	"slices"

	"github.com/turnout/turnout"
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

	// Steps counts the turns of every kind, the start included.
	Steps int `json:"steps,omitempty"`
	// Values holds what was collected and what the application supplied. It must not be changed.
	Values map[string]any `json:"values,omitempty"`
	// History holds what each history state remembers.
	History map[string][]string `json:"history,omitempty"`
	// Timers are those that are running, the earliest first.
	Timers []Timer `json:"timers,omitempty"`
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
