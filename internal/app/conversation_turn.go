package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/tracing"
)

// maxRaces is how many a turn may lose to other nodes. Each may cost a decision.
const maxRaces = 4

// stays are the reasons that put a message on the review list.
var stays = []flow.Reason{flow.Stayed, flow.Unsure, flow.Abstained, flow.HandedOff}

// An input is what a turn is taken for: a message, an event or [timer].
type input struct {
	message string
	event   *flow.Event
}

// timer is the input that fires the earliest timer.
var timer input

func inputOf(t store.Turn) input { return input{t.Message, t.Event} }

// take takes the turn at the given time. It changes nothing outside what it returns.
func (in input) take(ctx context.Context, f *flow.Flow, models flow.Models, conv flow.Conversation, at time.Time) (after flow.Conversation, turn store.Turn, err error) {
	models.Now = func() time.Time { return at }
	turn = store.Turn{At: at, Before: conv}
	switch {
	case in.message != "":
		after, turn.Turn, err = f.Send(ctx, models, conv, in.message)
	case in.event != nil:
		after, turn.Turn, err = f.Signal(ctx, models, conv, *in.event)
	default:
		after, turn.Turn, err = f.Tick(ctx, models, conv)
	}
	return after, turn, err
}

// equal takes an event with no data for one with empty data, as the history does.
func (in input) equal(other input) bool {
	if in.event == nil || other.event == nil {
		return in == other
	}
	a, b := in.event, other.event
	return a.Name == b.Name && maps.EqualFunc(a.Data, b.Data, reflect.DeepEqual)
}

// Send takes a turn, and returns it once it is on disk. If a turn was taken
// under the same key, which may be empty, it returns that one instead.
func (c *Conversations) Send(ctx context.Context, id, key, text string) (store.Turn, error) {
	if err := flow.CheckMessage(text); err != nil {
		return store.Turn{}, err
	}
	return c.once(ctx, id, key, input{message: strings.TrimSpace(text)})
}

// Signal is [Conversations.Send] for an event, whose data is as JSON decodes it.
func (c *Conversations) Signal(ctx context.Context, id, key string, event flow.Event) (store.Turn, error) {
	return c.once(ctx, id, key, input{event: &event})
}

// once stores the turn for an input, or finds the one stored under key. Callers
// in this process take their turns in order. Against another process, the
// conversation's version decides, and the loser starts again from what won.
func (c *Conversations) once(ctx context.Context, id, key string, in input) (store.Turn, error) {
	release, err := c.queues.wait(ctx, id)
	if err != nil {
		return store.Turn{}, err
	}
	defer release()
	for attempt := 1; ; attempt++ {
		turn, err := c.attempt(ctx, id, key, in)
		if !errors.Is(err, store.ErrChanged) || attempt == maxRaces {
			return turn, err
		}
	}
}

func (c *Conversations) attempt(ctx context.Context, id, key string, in input) (store.Turn, error) {
	conv, err := c.db.Conversation(ctx, id)
	if err != nil {
		return store.Turn{}, err
	}
	at := store.Now()
	conv, timerErr := c.fireTimers(ctx, conv, at)
	// The key is looked up after the last reading of the conversation. A turn that
	// another node stores under it any later has changed the version.
	if conv.TurnCount > 0 || timerErr != nil {
		if earlier, found, err := c.repeat(ctx, id, key, in); found || err != nil {
			return earlier, err
		}
	}
	if timerErr != nil {
		return store.Turn{}, timerErr
	}
	return c.advance(ctx, conv, key, in, at)
}

// repeat finds the turn that was taken under key, and fails if it was for another input.
func (c *Conversations) repeat(ctx context.Context, id, key string, in input) (turn store.Turn, found bool, err error) {
	if key == "" {
		return turn, false, nil
	}
	if turn, found, err = c.db.TurnByKey(ctx, id, key); found && !in.equal(inputOf(turn)) {
		return store.Turn{}, false, fault.Invalid(fmt.Errorf("the Idempotency-Key was used for turn %d, which had other text or another event; give each a key of its own", turn.Number))
	}
	return turn, found, err
}

// fireTimers takes a turn for each timer that is due, and returns the conversation after them.
func (c *Conversations) fireTimers(ctx context.Context, conv store.Conversation, at time.Time) (_ store.Conversation, err error) {
	for err == nil && isDue(conv.Snapshot, at) {
		if _, err := c.advance(ctx, conv, "", timer, at); err != nil {
			return conv, fmt.Errorf("firing a timer that is due: %w", err)
		}
		conv, err = c.db.Conversation(ctx, conv.ID)
	}
	return conv, err
}

func isDue(conv flow.Conversation, at time.Time) bool {
	due, set := conv.Due()
	return set && !due.After(at)
}

// wake fires the timers that are due in a conversation, and returns the deadline of the next.
func (c *Conversations) wake(ctx context.Context, id string) (due time.Time, err error) {
	conv, release, err := c.hold(ctx, id)
	if err != nil {
		return due, err
	}
	defer release()
	conv, err = c.fireTimers(ctx, conv, store.Now())
	due, _ = conv.Snapshot.Due()
	return due, err
}

// advance takes and stores one turn of a conversation that the caller holds.
func (c *Conversations) advance(ctx context.Context, conv store.Conversation, key string, in input, at time.Time) (turn store.Turn, err error) {
	end := tracing.Turn(ctx, conv.Flow, conv.ID, conv.TurnCount+1)
	defer func() { end(turn.Turn, err) }()
	f, err := c.versions.pinned(ctx, conv.FlowVersion)
	if err != nil {
		return store.Turn{}, err
	}
	models, err := c.models(ctx, f, conv.Provider)
	if err != nil {
		return store.Turn{}, err
	}
	after, turn, err := in.take(ctx, f, models, conv.Snapshot, at)
	if err != nil {
		return store.Turn{}, err
	}
	turn.Key, turn.Review = key, in.message != "" && slices.Contains(stays, turn.Reason)
	if turn, err = c.db.AppendTurn(ctx, conv, turn, after); err == nil {
		c.changed(conv.ID, after)
	}
	return turn, err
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
	models, err := modelsFor(f, p)
	return models, fault.Invalid(err)
}
