package suite

import (
	"context"
	"slices"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
)

// Rehearse shows what a run would ask, without asking a model. It calls see with
// every turn as it would be if each led where its case expects; a turn that names
// no state stays. The writer is needed only by a flow that generates its replies.
func Rehearse(ctx context.Context, f *flow.Flow, writer turnout.Writer, cases []Case, see func(flow.Turn)) error {
	for _, c := range cases {
		conv, err := c.begin(f)
		for i := 0; i < len(c.Turns) && err == nil && !conv.Done; i++ {
			var turn flow.Turn
			models := flow.Models{Decider: turnout.DeciderFunc(c.Turns[i].asExpected), Writer: writer}
			if conv, turn, err = f.Send(ctx, models, conv, c.Turns[i].Say); err == nil {
				see(turn)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// asExpected answers a turn's question as the step would have it answered.
func (s Step) asExpected(ctx context.Context, req turnout.Request) (turnout.Response, error) {
	question := req.Questions[0]
	answer := turnout.Answer{Question: question.ID, Choice: question.None, Confidence: 1}
	for _, option := range question.Options {
		if slices.Contains(s.State, option.ID) {
			answer.Choice = option.ID
		}
	}
	for _, option := range question.Options {
		outcome := turnout.Probability{Outcome: option.ID}
		if option.ID == answer.Choice {
			outcome.P = 1
		}
		answer.Probabilities = append(answer.Probabilities, outcome)
	}
	return turnout.Response{Answers: []turnout.Answer{answer}}, ctx.Err()
}
