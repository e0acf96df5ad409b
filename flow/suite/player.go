package suite

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
)

const (
	// DefaultNow is the [Case.Now] of a case that sets none, so that it asks the
	// same questions on any day.
	DefaultNow = "2027-01-01"
	// maxFollowUps is how many stubs and timers may follow one step before they
	// count as a loop.
	maxFollowUps = 1000
)

// A player is the user, the application and the clock of one case.
type player struct {
	flow   *flow.Flow
	models flow.Models
	stubs  []Stub
	conv   flow.Conversation
	now    time.Time
}

// begin starts the case's conversation, and returns its opening turns.
func (p *player) begin(ctx context.Context, c Case) (turns []flow.Turn, err error) {
	if p.now, err = c.clock(); err != nil {
		return nil, err
	}
	p.stubs, p.models.Now = slices.Clone(c.Stubs), func() time.Time { return p.now }
	var turn flow.Turn
	if p.conv, turn, err = p.flow.Begin(flow.Start{State: c.Start, Data: c.Data, Now: p.now}); err != nil {
		return nil, err
	}
	return p.follow(ctx, turn, p.now)
}

// take returns the step's own turn, and those that follow from it.
func (p *player) take(ctx context.Context, step Step) ([]flow.Turn, error) {
	if step.Wait != "" {
		delay, _ := time.ParseDuration(step.Wait) // it has been validated
		idle := flow.Turn{From: p.conv.State, State: p.conv.State, Values: p.conv.Values, Reason: flow.Stayed, Probabilities: turnout.Distribution{}}
		turns, err := p.follow(ctx, idle, p.now.Add(delay))
		if len(turns) > 1 {
			turns = turns[1:]
		}
		return turns, err
	}
	var (
		turn flow.Turn
		err  error
	)
	if step.Event != "" {
		turn, err = p.keep(p.flow.Signal(ctx, p.models, p.conv, flow.Event{Name: step.Event, Data: step.Data}))
	} else {
		turn, err = p.keep(p.flow.Send(ctx, p.models, p.conv, step.Say))
	}
	if err != nil {
		return nil, err
	}
	return p.follow(ctx, turn, p.now)
}

// follow returns turn and all that comes after it until the given time. Stubs
// answer at once, and so before any timer.
func (p *player) follow(ctx context.Context, turn flow.Turn, until time.Time) ([]flow.Turn, error) {
	var answers []flow.Event
	for turns := []flow.Turn{turn}; len(turns) <= maxFollowUps; turns = append(turns, turn) {
		answers = append(answers, p.answer(turn.Actions)...)
		var err error
		switch due, timed := p.conv.Due(); {
		case p.conv.Done, len(answers) == 0 && (!timed || due.After(until)):
			p.now = until
			return turns, nil
		case len(answers) > 0:
			turn, err = p.keep(p.flow.Signal(ctx, p.models, p.conv, answers[0]))
			answers = answers[1:]
		default:
			p.now = due
			turn, err = p.keep(p.flow.Tick(ctx, p.models, p.conv))
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, fmt.Errorf("stubs and timers were still going after %d turns, in %s; let a stub's answer end the loop, or wait less", maxFollowUps, list(p.conv.State))
}

// answer returns the stubs' events for calls. It uses up each stub but an action's last.
func (p *player) answer(calls []flow.Call) []flow.Event {
	var events []flow.Event
	for _, call := range calls {
		answers := func(s Stub) bool { return s.Action == call.Name }
		i := slices.IndexFunc(p.stubs, answers)
		if i < 0 {
			continue
		}
		events = append(events, flow.Event{Name: p.stubs[i].event(), Data: p.stubs[i].Data})
		if slices.ContainsFunc(p.stubs[i+1:], answers) {
			p.stubs = slices.Delete(p.stubs, i, i+1)
		}
	}
	return events
}

func (p *player) keep(conv flow.Conversation, turn flow.Turn, err error) (flow.Turn, error) {
	if err == nil {
		p.conv = conv
	}
	return turn, err
}

// join tells turns as one: it begins, and is decided, as the first, and ends as the last.
func join(turns []flow.Turn) flow.Turn {
	whole := turns[0]
	for _, turn := range turns[1:] {
		whole.State, whole.Values, whole.Done = turn.State, turn.Values, turn.Done
		whole.Moved = whole.Moved || turn.Moved
		whole.Transition, whole.ReplyModel = cmp.Or(whole.Transition, turn.Transition), cmp.Or(whole.ReplyModel, turn.ReplyModel)
		whole.Transitions = append(whole.Transitions, turn.Transitions...)
		whole.Entered = append(whole.Entered, turn.Entered...)
		whole.Actions = append(whole.Actions, turn.Actions...)
		whole.Reply = strings.TrimSpace(whole.Reply + " " + turn.Reply)
		whole.LatencyMS, whole.Usage = whole.LatencyMS+turn.LatencyMS, whole.Usage.Plus(turn.Usage)
	}
	return whole
}
