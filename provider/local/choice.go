package local

import (
	"context"
	"slices"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/local/internal/conversation"
	"github.com/turnout/turnout/provider/local/internal/learner"
	"github.com/turnout/turnout/provider/local/internal/prose"
)

// answer returns the probability of each of q's outcomes, or a [refusal].
func (d *Decider) answer(ctx context.Context, q turnout.Question, state turnout.Content) ([]float64, error) {
	if q.Reasoned {
		return nil, needsReasoning
	}
	if isInstructed(q) {
		return d.answerInstructed(ctx, q, state)
	}
	c, err := asChoice(q, state)
	if err != nil {
		return nil, err
	}
	return d.choose(ctx, c)
}

func (d *Decider) choose(ctx context.Context, c learner.Choice) ([]float64, error) {
	return conversation.Choose(ctx, d.learner, c)
}

// newChoice returns a choice among q's outcomes, none of which yet means "none of these".
func newChoice(q turnout.Question) (learner.Choice, error) {
	c := learner.Choice{Subject: prose.Clip(q.Subject), ReplyTo: prose.Clip(q.ReplyTo), Options: byOutcome(q), None: learner.Nowhere}
	return c, c.Check()
}

// asChoice recasts a question that was written with this model in mind, or returns a [refusal].
func asChoice(q turnout.Question, state turnout.Content) (learner.Choice, error) {
	if q.Subject == "" {
		q.Subject = prose.Of(state)
	}
	c, err := newChoice(q)
	if err != nil {
		return c, err
	}
	if q.Kind == turnout.Choice {
		c.None = slices.IndexFunc(q.Options, func(o turnout.Option) bool { return o.ID == q.None })
		return c, nil
	}
	for i, o := range c.Options {
		if o.Examples.IsZero() && !prose.HasTopic(o.Name+" "+prose.Of(o.Description)) {
			return c, needsTexts.with(q.Outcomes()[i], q.Kind)
		}
	}
	return c, nil
}

// byOutcome returns an option for each of q's outcomes, in their order.
func byOutcome(q turnout.Question) []turnout.Option {
	if q.Kind == turnout.Choice {
		return q.Options
	}
	outcomes := q.Outcomes()
	options := make([]turnout.Option, len(outcomes))
	for i, o := range q.Options {
		if q.Kind == turnout.Noul {
			i = slices.Index(outcomes, o.ID)
		}
		if i >= 0 {
			o.ID = "" // "true" and "2" say nothing about a text
			options[i] = o
		}
	}
	return options
}
