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

// A Player is the user, the application and the clock of one conversation. It
// checks nothing. Its methods return the turns that they took, even with an error.
type Player struct {
	Flow *flow.Flow
	// Models' Now is not used.
	Models flow.Models

	stubs []Stub
	conv  flow.Conversation
	now   time.Time
}

// Conversation returns the conversation as it stands.
func (p *Player) Conversation() flow.Conversation { return p.conv }

// Now returns the time on the player's clock.
func (p *Player) Now() time.Time { return p.now }

// Begin starts a conversation as c would, and takes none of its steps.
func (p *Player) Begin(ctx context.Context, c Case) ([]flow.Turn, error) {
	now, err := c.clock()
	if err != nil {
		return nil, err
	}
	p.stubs, p.now = slices.Clone(c.Stubs), now
	conv, turn, err := p.Flow.Begin(flow.Start{State: c.Start, Data: c.Data, Now: now})
	if err != nil {
		return nil, err
	}
	p.conv = conv
	return p.follow(ctx, turn)
}

// Take takes a step's own turn, and those that follow from it. A wait in which
// no timer runs out has one turn, which is [flow.Ignored].
func (p *Player) Take(ctx context.Context, step Step) ([]flow.Turn, error) {
	if step.Wait != "" {
		delay, err := step.delay()
		if err != nil {
			return nil, err
		}
		turns, err := p.Wait(ctx, delay)
		if len(turns) == 0 && err == nil {
			turns = append(turns, flow.Turn{
				From: p.conv.State, State: p.conv.State, Values: p.conv.Values, Done: p.conv.Done,
				Reason: flow.Ignored, Probabilities: turnout.Distribution{},
			})
		}
		return turns, err
	}
	turn, err := p.send(ctx, step)
	if err != nil {
		return nil, err
	}
	return p.follow(ctx, turn)
}

// Wait lets time pass, and fires each timer at the moment when it runs out.
func (p *Player) Wait(ctx context.Context, delay time.Duration) ([]flow.Turn, error) {
	return p.runUntil(ctx, p.now.Add(delay), nil)
}

func (p *Player) follow(ctx context.Context, turn flow.Turn) ([]flow.Turn, error) {
	turns, err := p.runUntil(ctx, p.now, p.answer(turn.Actions))
	return append([]flow.Turn{turn}, turns...), err
}

// runUntil sends the stubs' answers, which come at once, and then fires timers.
func (p *Player) runUntil(ctx context.Context, until time.Time, answers []Step) (turns []flow.Turn, err error) {
	for len(turns) < maxFollowUps {
		var turn flow.Turn
		switch due, timed := p.conv.Due(); {
		case p.conv.Done, len(answers) == 0 && (!timed || due.After(until)):
			p.now = until
			return turns, nil
		case len(answers) > 0:
			turn, err = p.send(ctx, answers[0])
			answers = answers[1:]
		default:
			p.now = due.In(p.now.Location())
			p.conv, turn, err = p.Flow.Tick(ctx, p.models(), p.conv)
		}
		if err != nil {
			return turns, err
		}
		turns, answers = append(turns, turn), append(answers, p.answer(turn.Actions)...)
	}
	return turns, fmt.Errorf("stubs or timers were still going after %d turns, in %s; give their loop an end, or wait less", maxFollowUps, list(p.conv.State))
}

func (p *Player) send(ctx context.Context, step Step) (turn flow.Turn, err error) {
	if step.Event != "" {
		p.conv, turn, err = p.Flow.Signal(ctx, p.models(), p.conv, flow.Event{Name: step.Event, Data: step.Data})
	} else {
		p.conv, turn, err = p.Flow.Send(ctx, p.models(), p.conv, step.Say)
	}
	return turn, err
}

func (p *Player) models() flow.Models {
	models := p.Models
	models.Now = p.Now
	return models
}

// answer returns the stubs' events for calls. It uses up each stub but an action's last.
func (p *Player) answer(calls []flow.Call) []Step {
	var events []Step
	for _, call := range calls {
		answers := func(s Stub) bool { return s.Action == call.Name }
		i := slices.IndexFunc(p.stubs, answers)
		if i < 0 {
			continue
		}
		events = append(events, Step{Event: p.stubs[i].event(), Data: p.stubs[i].Data})
		if slices.ContainsFunc(p.stubs[i+1:], answers) {
			p.stubs = slices.Delete(p.stubs, i, i+1)
		}
	}
	return events
}

// Join tells one or more turns as one: it begins, and is decided, as the first, and ends as the last.
func Join(turns []flow.Turn) flow.Turn {
	whole := turns[0]
	whole.Transitions, whole.Entered, whole.Actions = slices.Clip(whole.Transitions), slices.Clip(whole.Entered), slices.Clip(whole.Actions)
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
