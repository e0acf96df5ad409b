package suite

import (
	"context"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/collect"
)

// Rehearse shows what a run would ask, without asking a model. It calls see with
// every turn as it would be if each led where its case expects; a turn that names
// no state stays. The writer is needed only by a flow that generates its replies.
func Rehearse(ctx context.Context, f *flow.Flow, writer turnout.Writer, cases []Case, see func(flow.Turn)) error {
	for _, c := range cases {
		p := &Player{Flow: f, Models: flow.Models{Writer: writer}}
		turns, err := p.Begin(ctx, c)
		for i := 0; i < len(c.Turns) && err == nil && !p.conv.Done; i++ {
			p.Models.Decider = oracle{f, c.Turns[i].State}
			var more []flow.Turn
			more, err = p.Take(ctx, c.Turns[i])
			turns = append(turns, more...)
		}
		if err != nil {
			return err
		}
		for _, turn := range turns {
			see(turn)
		}
	}
	return nil
}

// An oracle heads for the states that a step expects, and takes each value's first candidate.
type oracle struct {
	flow     *flow.Flow
	expected []string
}

func (o oracle) Decide(ctx context.Context, req turnout.Request) (turnout.Response, error) {
	var response turnout.Response
	for _, question := range req.Questions {
		answer := turnout.Answer{Question: question.ID, Choice: o.pick(question), Confidence: 1}
		for _, option := range question.Options {
			outcome := turnout.Probability{Outcome: option.ID}
			if option.ID == answer.Choice {
				outcome.P = 1
			}
			answer.Probabilities = append(answer.Probabilities, outcome)
		}
		response.Answers = append(response.Answers, answer)
	}
	return response, ctx.Err()
}

func (o oracle) pick(question turnout.Question) string {
	for _, option := range question.Options {
		if option.ID != question.None && (collect.IsAboutValue(question) || o.flow.Inside(o.expected, option.ID)) {
			return option.ID
		}
	}
	return question.None
}
