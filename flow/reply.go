package flow

import (
	"context"
	"fmt"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/statechart"
)

// maxReplyTokens is a few paragraphs: more than a chat reply should be.
const maxReplyTokens = 600

// reply notes in the turn what the flow says, now that the machine has come to rest.
func (r *run) reply(ctx context.Context, writer turnout.Writer) error {
	turn := &r.turn
	if turn.Reply = r.writtenReply(); r.fault != nil || !r.Generates() || turn.Reply == "" && turn.Message == "" {
		return r.fault
	}
	draft, err := writer.Write(ctx, turnout.Prompt{
		Model:        r.generate.Model,
		Instructions: replyInstructions(r.def, r.current(), turn.Reply),
		Messages:     r.conv.Messages,
		MaxTokens:    maxReplyTokens,
	})
	if err != nil {
		return fmt.Errorf("writing the reply: %w", err)
	}
	turn.Reply, turn.ReplyModel, turn.Usage = strings.TrimSpace(draft.Text), draft.Model, turn.Usage.Plus(draft.Usage)
	if turn.Reply == "" {
		return fmt.Errorf("writing the reply: %w: it is blank", turnout.ErrBadAnswer)
	}
	return nil
}

// writtenReply returns what was said on the way, and then the question for a
// missing value. A message that led nowhere gets the reply for staying.
func (r *run) writtenReply() string {
	_, ask := r.awaited()
	switch {
	case ask != nil && (r.turn.Message != "" || len(r.turn.Entered) > 0):
		r.say(ask)
	case r.turn.Message != "" && len(r.turn.Transitions)+len(r.turn.Collected) == 0:
		r.say(r.stayReply())
	}
	return strings.Join(r.said, " ")
}

// stayReply returns the nearest reply for staying or, failing that, the nearest state's own.
func (r *run) stayReply() template {
	var repeated template
	for _, leaf := range r.machine.Leaves() {
		for s := leaf; s != nil; s = s.Parent {
			if node := r.nodes[s]; node.stayReply != nil {
				return node.stayReply
			} else if repeated == nil {
				repeated = node.reply
			}
		}
	}
	return repeated
}

// current describes the active leaves to a model, as if they were one state.
func (r *run) current() *State {
	leaves := r.machine.Leaves()
	if len(leaves) == 1 {
		return r.nodes[leaves[0]].State
	}
	var whens []string
	for _, leaf := range leaves {
		whens = append(whens, strings.Fields(r.nodes[leaf].When)...)
	}
	return &State{ID: strings.Join(statechart.IDs(leaves), " + "), When: strings.Join(whens, " ")}
}
