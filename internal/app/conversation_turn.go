package app

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
)

// A step takes a conversation one turn further. It changes nothing outside what it returns.
type step func(*flow.Flow, flow.Models, flow.Conversation) (flow.Conversation, flow.Turn, error)

// Send takes a turn, and returns it once it is on disk. If a turn was taken
// under the same key, which may be empty, it returns that one instead.
func (c *Conversations) Send(ctx context.Context, id, key, text string) (store.Turn, error) {
	if err := flow.CheckMessage(text); err != nil {
		return store.Turn{}, err
	}
	turn, err := c.advance(ctx, id, key, func(f *flow.Flow, models flow.Models, conv flow.Conversation) (flow.Conversation, flow.Turn, error) {
		return f.Send(ctx, models, conv, text)
	})
	if err == nil && turn.Message != strings.TrimSpace(text) {
		return store.Turn{}, fault.Invalid(fmt.Errorf("the Idempotency-Key was used for turn %d, which had other text; give each message a key of its own", turn.Number))
	}
	return turn, err
}

// Signal is [Conversations.Send] for an event that the application names. A flow
// has no way to declare one, so every name is refused.
func (c *Conversations) Signal(ctx context.Context, id, name string) (store.Turn, error) {
	conv, err := c.db.Conversation(ctx, id)
	if err != nil {
		return store.Turn{}, err
	}
	return store.Turn{}, fault.Invalid(fmt.Errorf("the flow %q has no events, so it cannot take %.80q; send it a message", conv.Flow, name))
}

// advance stores the turn that a step makes, or finds the one stored under key.
// Callers in this process take their turns in order. Against another process,
// the conversation's version decides.
func (c *Conversations) advance(ctx context.Context, id, key string, take step) (store.Turn, error) {
	conv, release, err := c.hold(ctx, id)
	if err != nil {
		return store.Turn{}, err
	}
	defer release()
	if key != "" && conv.TurnCount > 0 {
		if earlier, found, err := c.db.TurnByKey(ctx, id, key); found || err != nil {
			return earlier, err
		}
	}

	f, err := c.versions.pinned(ctx, conv.FlowVersion)
	if err != nil {
		return store.Turn{}, err
	}
	models, err := c.models(ctx, f, conv.Provider)
	if err != nil {
		return store.Turn{}, err
	}
	after, turn, err := take(f, models, conv.Snapshot)
	if err != nil {
		return store.Turn{}, err
	}

	stored, err := c.db.AppendTurn(ctx, conv, store.Turn{Turn: turn, Key: key, Review: turn.Reason != flow.Moved}, after)
	if errors.Is(err, store.ErrChanged) && key != "" {
		if winner, found, err := c.db.TurnByKey(ctx, id, key); found || err != nil {
			return winner, err
		}
	}
	return stored, err
}

// hold waits for those ahead to finish with a conversation, and then reads it.
func (c *Conversations) hold(ctx context.Context, id string) (conv store.Conversation, release func(), err error) {
	if release, err = c.queues.wait(ctx, id); err != nil {
		return conv, nil, err
	}
	if conv, err = c.db.Conversation(ctx, id); err != nil {
		release()
	}
	return conv, release, err
}

func (c *Conversations) models(ctx context.Context, f *flow.Flow, provider string) (flow.Models, error) {
	p, err := c.providers.Get(ctx, provider)
	if err != nil {
		return flow.Models{}, err
	}
	models, err := Models(f, p)
	return models, fault.Invalid(err)
}
