package flow

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/statechart"
)

// maxReplyTokens is a few paragraphs: more than a chat reply should be.
const maxReplyTokens = 600

// reply notes in turn what the flow says, now that the conversation is in state.
func (f *Flow) reply(ctx context.Context, writer turnout.Writer, state *statechart.State, messages []turnout.Message, turn *Turn) error {
	def := f.nodes[state].State
	turn.Reply = def.Reply
	if !turn.Moved {
		turn.Reply = cmp.Or(def.Stay.Reply, f.def.Stay.Reply, def.Reply)
	}
	if !f.Generates() {
		return nil
	}

	draft, err := writer.Write(ctx, turnout.Prompt{
		Model:        f.generate.Model,
		Instructions: replyInstructions(f.def, def, turn.Reply),
		Messages:     messages,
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
