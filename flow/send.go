package flow

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/turnout/turnout"
)

const (
	// MaxMessageBytes is the longest message, some 5,000 words.
	MaxMessageBytes = 32 << 10
	maxEventName    = 500
)

var (
	// ErrEnded is returned for a turn in a conversation that has reached a final state.
	ErrEnded = errors.New("the conversation has ended")
	// ErrBadMessage is returned for a message that is blank or too long.
	ErrBadMessage = errors.New("bad message")
	// ErrBadEvent is returned for an event with no name, and for data that does not fit the flow.
	ErrBadEvent = errors.New("bad event or data")
	// ErrExpression is returned when a guard, an argument or a blank cannot be worked out
	// from what is known, as when it compares text with a number.
	ErrExpression = errors.New("an expression failed")
)

// Models are who a flow asks.
type Models struct {
	// Decider is needed only for messages.
	Decider turnout.Decider
	// Writer is needed only by a flow that generates its replies.
	Writer turnout.Writer
	// Now tells the time, for timers and dates; by default, [time.Now].
	Now func() time.Time
}

// An Event is something that the application tells a conversation, such as an action's result.
type Event struct {
	Name string `json:"name"`
	// Data's declared keys join the conversation's, if a transition takes the event.
	Data map[string]any `json:"data,omitempty"`
}

// Send takes a turn for a message, and returns the conversation after it. If
// anything fails, it returns the conversation as it was.
func (f *Flow) Send(ctx context.Context, models Models, conv Conversation, message string) (Conversation, Turn, error) {
	message = strings.TrimSpace(message)
	if err := CheckMessage(message); err != nil {
		return conv, Turn{}, err
	}
	return f.take(ctx, models, conv, func(r *run) error {
		r.turn.Message, r.conv = message, r.conv.hear(turnout.User, message)
		r.conv.Turns++
		return r.route(ctx, models.Decider, conv.Reply())
	})
}

// Signal is [Flow.Send] for an event. It asks no model to decide.
func (f *Flow) Signal(ctx context.Context, models Models, conv Conversation, event Event) (Conversation, Turn, error) {
	if strings.TrimSpace(event.Name) == "" || len(event.Name) > maxEventName {
		return conv, Turn{}, fmt.Errorf("%w: it needs a name of at most %d bytes", ErrBadEvent, maxEventName)
	}
	return f.take(ctx, models, conv, func(r *run) (err error) {
		if r.conv.Values, err = f.merged(conv.Values, event.Data); err != nil {
			return err
		}
		r.turn.Event, r.turn.Reason = &event, Signalled
		taken, err := r.machine.Send(event.Name)
		if !taken {
			r.conv.Values, r.turn.Reason = conv.Values, Ignored
		}
		return err
	})
}

// take makes a turn of whatever step does to the conversation's machine.
func (f *Flow) take(ctx context.Context, models Models, conv Conversation, step func(*run) error) (Conversation, Turn, error) {
	now := time.Now
	if models.Now != nil {
		now = models.Now
	}
	r, err := f.resume(conv, now())
	if err != nil {
		return conv, Turn{}, err
	}
	if f.Generates() && models.Writer == nil {
		return conv, Turn{}, errors.New("the flow generates its replies; give it a Writer, or use WithWrittenReplies")
	}
	if err := r.settle(step(r)); err != nil {
		return conv, Turn{}, err
	}
	if err := r.reply(ctx, models.Writer); err != nil {
		return conv, Turn{}, err
	}
	r.turn.LatencyMS = float64(time.Since(r.began).Microseconds()) / 1000
	return r.conv.hear(turnout.Assistant, r.turn.Reply), r.turn, nil
}

// CheckMessage returns an [ErrBadMessage] for text that [Flow.Send] would refuse.
func CheckMessage(message string) error {
	switch {
	case strings.TrimSpace(message) == "":
		return fmt.Errorf("%w: it is blank", ErrBadMessage)
	case len(message) > MaxMessageBytes:
		return fmt.Errorf("%w: it is longer than %d KB; shorten it", ErrBadMessage, MaxMessageBytes>>10)
	}
	return nil
}
