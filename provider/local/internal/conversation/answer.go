package conversation

import (
	"context"
	"slices"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/local/internal/cue"
)

// An answer is a message that replies to a closed question. It often shares no
// topic with the option that it picks ("too dear for me"), or shares one with an
// option that it does not. So its topic is only one clue among several.
type answer struct {
	closedQuestion
	sides   sides
	clauses clauses   // from its last "but" on
	fits    []float64 // each option's probability by topic alone
	tone    []float64 // each tone's probability
	issue   string    // the words of the question and of the option that "yes" leads to
	crux    string    // those of them that say what is so
}

// judgeAnswer returns each option's probability of being what an answer picks.
func (t turn) judgeAnswer(ctx context.Context) ([]float64, error) {
	p, candidates, err := t.examineAnswer(ctx)
	if err != nil || candidates == nil {
		return p, err
	}
	p = make([]float64, len(t.Options))
	shares := weigh(candidates, &clueWeights)
	for i, c := range candidates {
		p[c.option] = shares[i]
	}
	return p, nil
}

// examineAnswer returns the options as candidates or, if there is no need to weigh clues, their probabilities.
func (t turn) examineAnswer(ctx context.Context) (p []float64, candidates []candidate, err error) {
	if t.subjectIsExample() {
		p, err = t.judgeTopic(ctx, reading{text: t.Subject})
		return p, nil, err
	}
	a, err := t.newAnswer(ctx)
	if err != nil {
		return nil, nil, err
	}
	hasSides := a.asked.kind == eitherOr || a.sides != sides{nowhere, nowhere}
	cuesApply := hasSides && t.learner.IsEnglish(t.Subject)

	text := t.Subject
	if upshot := a.clauses.upshot(); cuesApply && len(upshot) < len(a.clauses) {
		a.clauses, text = upshot, upshot.text()
	}
	if a.fits, err = t.judgeTopic(ctx, reading{text: text, clauses: a.clauses}); err != nil {
		return nil, nil, err
	}
	if taughtAsNone := t.None != nowhere && a.fits[t.None] > 0.5; taughtAsNone || !cuesApply {
		return a.fits, nil, nil
	}
	if a.tone, err = judgeTone(ctx, t.learner, a.clauses.forTone(text)); err != nil {
		return nil, nil, err
	}
	if later := a.putOffTo(); later != nowhere {
		return t.certainly(later), nil, nil
	}
	return a.fits, a.candidates(), nil
}

// subjectIsExample reports whether the subject is one of the examples, which overrule every cue.
func (t turn) subjectIsExample() bool {
	isSubject := func(example string) bool { return strings.EqualFold(example, t.Subject) }
	return slices.ContainsFunc(t.Options, func(o turnout.Option) bool { return slices.ContainsFunc(o.Examples.Texts(), isSubject) })
}

// newAnswer returns the subject as an answer, which has yet to be judged for its fits and its tone.
func (t turn) newAnswer(ctx context.Context) (a answer, err error) {
	a = answer{closedQuestion: t.closedQuestion(), clauses: splitClauses(t.Subject), issue: t.asked.point}
	if a.sides, err = a.findSides(ctx); err != nil {
		return answer{}, err
	}
	if a.sides.yes != nowhere {
		yes := a.expected[a.sides.yes]
		a.issue += " " + yes.gist
		a.crux = strings.Join(append(cue.Crux.All(t.asked.point), cue.Crux.All(yes.gist)...), " ")
		if a.asked.kind == enquiry && yes.factual {
			a.asked.kind = check // "Have you paid?"
		}
	}
	if a.asked.kind == eitherOr {
		for i, c := range a.clauses {
			if cue.Excess.In(c.words) || cue.Scorn.In(c.words) {
				a.clauses[i].stance |= refuses // "plus is too dear" does not pick plus
			}
		}
	}
	return a, nil
}

// clearTone is the probability from which a tone counts without a cue.
const clearTone = 0.7

// putOffTo returns the option for people who have not decided, if there is one and the answer has not.
func (a answer) putOffTo() int {
	if !a.clauses.stance().has(undecided) && a.tone[toneUndecided] < clearTone {
		return nowhere
	}
	for i, e := range a.expected {
		if i != a.None && e.hesitates() {
			return i
		}
	}
	return nowhere
}
