package app

import (
	"context"
	"fmt"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
)

// maxRerunTurns bounds what one request holds in memory, and may spend on a model.
const maxRerunTurns = 1000

// Rerun makes a new studio conversation on the flow as it is now. It keeps the
// turns before the given one and sends the rest again, for as long as the flow
// takes them. If a turn fails, nothing is stored.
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

	start := f.Start()
	conv := store.Conversation{Flow: original.Flow, Source: FromStudio, Provider: original.Provider, Greeting: start.Reply(), Snapshot: start}
	var turns []store.Turn
	for number := 1; number <= original.TurnCount && !conv.Snapshot.Done; number++ {
		turn, err := c.db.Turn(ctx, id, number)
		if err != nil {
			return Dialogue{}, err
		}
		if number == from && from > 1 {
			conv.Greeting = original.Greeting
			if conv.Snapshot, err = carryOver(f, turn.Before, ""); err != nil {
				return Dialogue{}, fault.Conflict("the flow no longer has the state that turn %d began in, so rerun from an earlier one: %w", from, err)
			}
			if conv.Snapshot.Done {
				break
			}
		}
		if number >= from {
			message := turn.Message
			turn = store.Turn{Before: conv.Snapshot}
			if conv.Snapshot, turn.Turn, err = f.Send(ctx, models, conv.Snapshot, message); err != nil {
				return Dialogue{}, fmt.Errorf("turn %d: %w", number, err)
			}
		}
		turns = append(turns, turn)
	}
	if err := c.db.AddConversation(ctx, &conv, version, turns...); err != nil {
		return Dialogue{}, err
	}
	return c.Get(ctx, conv.ID)
}
