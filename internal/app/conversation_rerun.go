package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
)

// maxRerunTurns bounds what one request holds in memory, and may spend on a model.
const maxRerunTurns = 1000

// Rerun makes a new studio conversation on the flow as it is now. It keeps the
// turns before the given one and sends the rest of the messages and events again,
// for as long as the flow takes them. If a turn fails, nothing is stored.
//
// The pauses between turns are kept, so that timers fire where they would have.
// The whole is moved in time to end now, so that it can be carried on.
func (c *Conversations) Rerun(ctx context.Context, id string, from int) (Dialogue, error) {
	original, err := c.db.Conversation(ctx, id)
	switch {
	case err != nil:
		return Dialogue{}, err
	case from < 1 || from > original.TurnCount:
		return Dialogue{}, fault.Invalid(fmt.Errorf("there is no turn %d to rerun from; the conversation has %d", from, original.TurnCount))
	case original.TurnCount > maxRerunTurns:
		return Dialogue{}, fault.Invalid(fmt.Errorf("the conversation has %d turns, and at most %d can be rerun; save a part as a case", original.TurnCount, maxRerunTurns))
	}
	f, version, err := c.versions.latest(original.Flow)
	if err != nil {
		return Dialogue{}, err
	}
	models, err := c.models(ctx, f, original.Provider)
	if err != nil {
		return Dialogue{}, err
	}

	last, err := c.db.Turn(ctx, id, original.TurnCount)
	if err != nil {
		return Dialogue{}, err
	}
	later := store.Now().Sub(last.At)
	clock := cmp.Or(original.Opening.At, original.CreatedAt).Add(later)
	conv, err := begin(f, original.Flow, ConversationSpec{Data: original.Opening.Data, Source: FromStudio, Provider: original.Provider}, clock)
	if err != nil {
		return Dialogue{}, err
	}
	if from > 1 {
		conv.Greeting, conv.Opening.Actions = original.Greeting, original.Opening.Actions
	}

	r := replay{flow: f, models: models, conv: conv.Snapshot}
	for number := 1; number <= original.TurnCount; number++ {
		turn, err := c.db.Turn(ctx, id, number)
		if err != nil {
			return Dialogue{}, err
		}
		turn.At, turn.Before = turn.At.Add(later), postponed(turn.Before, later)
		if number < from {
			r.turns, clock = append(r.turns, turn), turn.At
			continue
		}
		if number == from && from > 1 {
			if r.conv, err = f.Adopt(turn.Before, "", clock); err != nil {
				return Dialogue{}, fault.Conflict("the flow no longer has the state that turn %d began in, so rerun from an earlier one: %w", from, err)
			}
		}
		if err := r.repeat(ctx, turn); err != nil {
			return Dialogue{}, fmt.Errorf("turn %d: %w", number, err)
		}
	}
	conv.Snapshot = r.conv
	if err := c.db.AddConversation(ctx, &conv, version, r.turns...); err != nil {
		return Dialogue{}, err
	}
	c.changed(conv.ID, conv.Snapshot)
	return c.Get(ctx, conv.ID)
}

// postponed returns a conversation whose timers are due so much later.
func postponed(conv flow.Conversation, by time.Duration) flow.Conversation {
	conv.Timers = slices.Clone(conv.Timers)
	for i := range conv.Timers {
		conv.Timers[i].Due = conv.Timers[i].Due.Add(by)
	}
	return conv
}

// A replay is a conversation in the making, and its turns so far.
type replay struct {
	flow   *flow.Flow
	models flow.Models
	conv   flow.Conversation
	turns  []store.Turn
}

// repeat fires the timers that are due at the time of an earlier turn, and then
// takes its message or event, unless the conversation has ended.
func (r *replay) repeat(ctx context.Context, earlier store.Turn) error {
	for isDue(r.conv, earlier.At) {
		if err := r.take(ctx, timer, earlier.At); err != nil {
			return err
		}
	}
	if in := inputOf(earlier); in != timer && !r.conv.Done {
		return r.take(ctx, in, earlier.At)
	}
	return nil
}

func (r *replay) take(ctx context.Context, in input, at time.Time) error {
	after, turn, err := in.take(ctx, r.flow, r.models, r.conv, at)
	r.conv, r.turns = after, append(r.turns, turn)
	return err
}
