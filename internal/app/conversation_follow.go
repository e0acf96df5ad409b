package app

import (
	"context"
)

// followBatch bounds the turns that one follower holds in memory as it catches up.
const followBatch = 100

// Since returns the next few turns after the given number, and the conversation
// as it stands after its latest.
func (c *Conversations) Since(ctx context.Context, id string, after int) (Dialogue, error) {
	conv, err := c.db.Conversation(ctx, id)
	if err != nil {
		return Dialogue{}, err
	}
	dialogue := Dialogue{Conversation: c.describe(conv)}
	conv.TurnCount = min(conv.TurnCount, after+followBatch)
	dialogue.Turns, err = c.db.Turns(ctx, conv, after)
	return dialogue, err
}

// Follow returns a channel that is ready whenever this node or, on PostgreSQL, any
// has changed a conversation since it was last read. It carries no turns, so a slow
// follower loses none: [Conversations.Since] has them.
func (c *Conversations) Follow(id string) (changed <-chan struct{}, stop func()) {
	return c.followers.follow(id)
}
