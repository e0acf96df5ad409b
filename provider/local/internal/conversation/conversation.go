// Package conversation works out which option a message means, where likeness
// alone would mislead: "it is not fixed" is like "it is fixed", and "too dear
// for me" is not like "declines the offer".
//
// It first reads three things by their cues:
//
//   - what the bot asked, as a prompt of some kind (prompt.go);
//   - what the message says, as clauses that each take a stance (clause.go);
//   - what each option waits for (expectation.go), and so which clauses it can
//     hear (hearing.go).
//
// Then it goes one of three ways:
//
//   - Most messages are judged by topic, each option on the clauses that it
//     hears (topic.go).
//   - A bare reply, such as "yes", has no topic (bare.go). It goes to the option
//     on its side of the question (sides.go).
//   - A longer answer to a closed question (answer.go) makes a candidate of each
//     option (candidates.go). Its topic, its words (saying.go) and its tone
//     (tone.go) are clues, which a fitted logistic model weighs (clues.go).
package conversation

import (
	"context"
	"slices"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/local/internal/learner"
)

const nowhere = learner.Nowhere

// A turn is a choice that is being made.
type turn struct {
	learner.Choice
	learner *learner.Learner
	asked   prompt
}

func newTurn(l *learner.Learner, c learner.Choice) turn {
	return turn{Choice: c, learner: l, asked: readPrompt(c.ReplyTo)}
}

// Choose returns the probability of each of c's options. They add up to 1.
func Choose(ctx context.Context, l *learner.Learner, c learner.Choice) ([]float64, error) {
	p, err := newTurn(l, c).read(ctx)
	if err != nil {
		return nil, err
	}
	return learner.Settle(p, c.None), nil
}

// read returns each option's probability of being meant. What they leave of 1 is doubt.
func (t turn) read(ctx context.Context) ([]float64, error) {
	if reply := readBare(t.Subject); reply != notBare {
		return t.judgeBare(ctx, reply)
	}
	if t.asked.kind != openPrompt && t.needsClues() {
		return t.judgeAnswer(ctx)
	}
	return t.judgeTopic(ctx, reading{text: t.Subject, clauses: splitClauses(t.Subject)})
}

// maxAnswerOptions is the most options that a closed question is taken to be about.
const maxAnswerOptions = 12

// needsClues reports whether the options are too thinly taught to judge an answer by their examples alone.
func (t turn) needsClues() bool {
	// A noul's outcomes have no IDs, so one that has a "none" is judged by its topic alone.
	isThin := func(o turnout.Option) bool {
		return o.Examples.Len() < wellTaught && (t.None == nowhere || o.ID != t.Options[t.None].ID)
	}
	return len(t.Options) <= maxAnswerOptions && slices.ContainsFunc(t.Options, isThin)
}

// certainly returns probabilities that pick one option, or none if it is nowhere.
func (t turn) certainly(option int) []float64 {
	const certainty = 0.95 // how often a plain yes, no or "later" means the option that it seems to
	p := make([]float64, len(t.Options))
	if option != nowhere {
		p[option] = certainty
	}
	return p
}
