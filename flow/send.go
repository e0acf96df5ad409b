package flow

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/statechart"
)

// MaxMessageBytes is the longest message, some 5,000 words.
const MaxMessageBytes = 32 << 10

var (
	// ErrEnded is returned for a message to a conversation in a final state.
	ErrEnded = errors.New("the conversation has ended")
	// ErrBadMessage is returned for a message that is blank or too long.
	ErrBadMessage = errors.New("bad message")
)

// Models are who a flow asks.
type Models struct {
	Decider turnout.Decider
	// Writer is needed only by a flow that generates its replies.
	Writer turnout.Writer
}

// Send takes one turn, and returns the conversation after it. If anything
// fails, it returns the conversation as it was.
func (f *Flow) Send(ctx context.Context, models Models, conv Conversation, message string) (Conversation, Turn, error) {
	start := time.Now()
	message = strings.TrimSpace(message)
	if err := CheckMessage(message); err != nil {
		return conv, Turn{}, err
	}
	active, err := f.locate(conv)
	if err != nil {
		return conv, Turn{}, err
	}
	if active.Done() {
		return conv, Turn{}, fmt.Errorf("%w in %q; start a new one", ErrEnded, active[0].ID)
	}
	if f.Generates() && models.Writer == nil {
		return conv, Turn{}, errors.New("the flow generates its replies; give it a Writer, or use WithWrittenReplies")
	}

	next := conv.hear(turnout.User, message)
	next.Turns++
	turn := Turn{Message: message, From: active.IDs(), Threshold: f.threshold}
	way, err := f.route(ctx, models.Decider, active[0], conv.Reply(), next.Messages, &turn)
	if err != nil {
		return conv, Turn{}, err
	}

	if way == nil {
		next.Stays++
		if handoff, after := f.handoff(active[0]); handoff != nil && next.Stays >= after {
			way, turn.Reason = handoff, HandedOff
		}
	}
	if way != nil {
		active, next.Stays = active.Take(way), 0
		turn.Moved, turn.Transition = true, f.transitionName(way)
	}
	next.State, next.Done = active.IDs(), active.Done()
	turn.State, turn.Done = active.IDs(), active.Done()

	if err := f.reply(ctx, models.Writer, active[0], next.Messages, &turn); err != nil {
		return conv, Turn{}, err
	}
	turn.LatencyMS = float64(time.Since(start).Microseconds()) / 1000
	return next.hear(turnout.Assistant, turn.Reply), turn, nil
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

// route asks which way to go from current, notes the answer in turn, and
// returns the transition to take, or nil to stay.
func (f *Flow) route(ctx context.Context, decider turnout.Decider, current *statechart.State, replyTo string, messages []turnout.Message, turn *Turn) (*statechart.Transition, error) {
	offered := current.Offered()
	if len(offered) == 0 {
		turn.Reason, turn.Choice, turn.Confidence = Stayed, f.stayID, 1
		turn.Probabilities = turnout.Distribution{{Outcome: f.stayID, P: 1}}
		return nil, nil
	}
	state, err := routingState(f.def.Name, f.nodes[current].State, messages)
	if err != nil {
		return nil, err
	}
	question := turnout.Question{
		ID:           "next_state",
		Kind:         turnout.Choice,
		Instructions: f.instructions,
		Options:      f.options(current, offered),
		Threshold:    f.threshold,
		Subject:      turn.Message,
		ReplyTo:      replyTo,
		None:         f.stayID,
	}
	record, err := turnout.Ask(ctx, decider, turnout.Request{State: state, Questions: []turnout.Question{question}})
	if err != nil {
		return nil, err
	}

	answer := record.Answers[0]
	turn.Choice, turn.Confidence, turn.Probabilities = answer.Choice, answer.Confidence, answer.Probabilities
	turn.Provider, turn.Model, turn.Usage, turn.Decision = answer.Provider, answer.Model, record.Usage, &record
	switch {
	case answer.Abstained != "":
		turn.Reason = Abstained
	case answer.Choice == f.stayID:
		turn.Reason = Stayed
	case !answer.Sure:
		turn.Reason = Unsure
	default:
		turn.Reason = Moved
		return offered[slices.IndexFunc(offered, func(t *statechart.Transition) bool { return t.Target.ID == answer.Choice })], nil
	}
	return nil, nil
}

// options lists the offered destinations, then staying.
func (f *Flow) options(current *statechart.State, offered []*statechart.Transition) []turnout.Option {
	options := make([]turnout.Option, 0, len(offered)+1)
	for _, t := range offered {
		options = append(options, f.edges[t].option)
	}
	stays := [][]string{f.nodes[current].Stay.Examples, f.def.Stay.Examples}

	// A state that can be reached from anywhere is not offered to itself. Unless
	// messages about it count as staying, they go to whichever state is most like it.
	leadsHere := func(t *statechart.Transition) bool { return t.Target == current }
	if i := slices.IndexFunc(f.chart.Root.Transitions, leadsHere); i >= 0 && !slices.ContainsFunc(offered, leadsHere) {
		here := f.edges[f.chart.Root.Transitions[i]].option
		stays = append(stays, here.Examples.Texts(), []string{here.Description.String()})
	}
	return append(options, turnout.Option{ID: f.stayID, Description: turnout.Text(stayCriterion), Examples: examples(stays...)})
}

// handoff returns the hand-off that applies in state, if any, and the number of
// stays after which it does.
func (f *Flow) handoff(state *statechart.State) (*statechart.Transition, int) {
	for s := state; s != nil && !state.Final; s = s.Parent {
		if node := f.nodes[s]; node.handoff != nil && node.handoff.Target != state {
			return node.handoff, node.Stay.Handoff.After
		}
	}
	return nil, 0
}
