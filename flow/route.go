package flow

import (
	"context"
	"fmt"
	"slices"

	"errors"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/collect"
	"github.com/turnout/turnout/flow/statechart"
)

// A fork is where one region may go, as a question.
type fork struct {
	leaf *statechart.State
	ways []*statechart.Transition
}

// route asks where the turn's message leads and what values it holds, in one
// request, and acts on the answers.
func (r *run) route(ctx context.Context, decider turnout.Decider, replyTo string) error {
	forks := r.forks()
	if r.fault != nil {
		return r.fault
	}
	reading := collect.Read(r.turn.Message, replyTo, r.now, r.wants(forks))
	var questions []turnout.Question
	for i, f := range forks {
		questions = append(questions, r.question(i, f, replyTo))
	}
	answers, err := r.ask(ctx, decider, append(questions, reading.Questions()...))
	if err != nil {
		return err
	}

	picked := r.picks(forks, answers)
	if corrected := r.keep(reading.Values(answers), picked); corrected {
		picked = nil // whatever the message agreed to, it was not this value
	}
	picked = slices.DeleteFunc(picked, func(t *statechart.Transition) bool { return !r.Allows(t) })
	switch {
	case len(picked) > 0:
		return r.machine.Take(picked...)
	case len(r.turn.Collected) > 0:
		r.turn.Reason, r.conv.Stays = Collected, 0
		r.confirm()
		return r.machine.Take()
	}
	if r.conv.Stays++; r.turn.Reason == Moved {
		r.turn.Reason = Stayed
	}
	if handoff := r.handoff(); handoff != nil {
		r.turn.Reason = HandedOff
		return r.machine.Take(handoff)
	}
	return nil
}

// forks returns the regions that have somewhere to go. A way that they all
// inherit is offered in the first alone.
func (r *run) forks() []fork {
	var forks []fork
	leaves := r.machine.Leaves()
	offered := map[*statechart.Transition]bool{}
	for i, leaf := range leaves {
		ways := slices.DeleteFunc(r.machine.Offered(leaf), func(t *statechart.Transition) bool { return offered[t] })
		if len(ways) > 0 {
			forks = append(forks, fork{leaf, ways})
		}
		if i+1 < len(leaves) {
			for _, t := range ways {
				offered[t] = true
			}
		}
	}
	return forks
}

func (r *run) question(n int, f fork, replyTo string) turnout.Question {
	q := turnout.Question{
		ID:           "next_state",
		Kind:         turnout.Choice,
		Instructions: r.instructions,
		Options:      make([]turnout.Option, 0, len(f.ways)+1),
		Threshold:    r.threshold,
		Subject:      r.turn.Message,
		ReplyTo:      replyTo,
		None:         r.stayID,
	}
	if n > 0 {
		q.ID += fmt.Sprintf("_%d", n+1)
	}
	for _, t := range f.ways {
		q.Options = append(q.Options, r.edges[t].option)
	}
	q.Options = append(q.Options, turnout.Option{ID: r.stayID, Description: turnout.Text(stayCriterion), Examples: r.stayExamples(f)})
	return q
}

func (r *run) stayExamples(f fork) turnout.Examples {
	var given, here [][]string
	for s := f.leaf; s != nil; s = s.Parent {
		given = append(given, r.nodes[s].Stay.Examples)
		// No way is inherited to where the conversation already is. Unless messages
		// about that place count as staying, they go to whichever is most like it.
		for _, t := range s.Transitions {
			leadsThere := func(way *statechart.Transition) bool { return way.Targets[0] == t.Targets[0] }
			if t.Trigger == statechart.Picked && s != f.leaf && t.Targets[0].Contains(f.leaf) && !slices.ContainsFunc(f.ways, leadsThere) {
				option := r.edges[t].option
				here = append(here, option.Examples.Texts(), []string{option.Description.String()})
			}
		}
	}
	return examples(slices.Concat(given, here)...)
}

// ask puts the questions, if there are any, and notes the decision in the turn.
func (r *run) ask(ctx context.Context, decider turnout.Decider, questions []turnout.Question) (turnout.Response, error) {
	if len(questions) == 0 {
		return turnout.Response{}, nil
	}
	if decider == nil {
		return turnout.Response{}, errors.New("the message needs a decision; give the flow a Decider")
	}
	state, err := routingState(r.def.Name, r.current(), r.conv.Messages)
	if err != nil {
		return turnout.Response{}, err
	}
	record, err := turnout.Ask(ctx, decider, turnout.Request{State: state, Questions: questions})
	if err != nil {
		return turnout.Response{}, err
	}
	r.turn.Provider, r.turn.Model, r.turn.Usage, r.turn.Decision = record.Answers[0].Provider, record.Answers[0].Model, record.Usage, &record
	return record.Response, nil
}

// picks returns the ways that the model is sure of. The turn tells of the first
// region that moves, or else of the first that nearly did, or else of the first.
func (r *run) picks(forks []fork, answers turnout.Response) (picked []*statechart.Transition) {
	r.turn.Reason, r.turn.Choice, r.turn.Confidence = Stayed, r.stayID, 1
	r.turn.Probabilities = turnout.Distribution{{Outcome: r.stayID, P: 1}}
	interest := []Reason{Stayed, Abstained, Unsure, Moved}
	for i, f := range forks {
		answer, reason := answers.Answers[i], Moved
		switch {
		case answer.Abstained != "":
			reason = Abstained
		case answer.Choice == r.stayID:
			reason = Stayed
		case !answer.Sure:
			reason = Unsure
		default:
			picked = append(picked, f.ways[slices.IndexFunc(f.ways, func(t *statechart.Transition) bool { return t.Targets[0].ID == answer.Choice })])
		}
		if i == 0 || slices.Index(interest, reason) > slices.Index(interest, r.turn.Reason) {
			r.turn.Reason, r.turn.Choice, r.turn.Confidence, r.turn.Probabilities = reason, answer.Choice, answer.Confidence, answer.Probabilities
			r.turn.Provider, r.turn.Model = answer.Provider, answer.Model
		}
	}
	return picked
}

// handoff returns the nearest hand-off, if the conversation has stayed often enough for it.
func (r *run) handoff() *statechart.Transition {
	for _, leaf := range r.machine.Leaves() {
		for s := leaf; s != nil; s = s.Parent {
			if node := r.nodes[s]; node.handoff != nil && !r.machine.In(node.handoff.Targets[0]) {
				if r.conv.Stays >= node.Stay.Handoff.After {
					return node.handoff
				}
				break
			}
		}
	}
	return nil
}
