package conversation

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/turnout/turnout/provider/local/internal/cue"
	"github.com/turnout/turnout/provider/local/internal/prose"
)

// A closedQuestion is a turn whose prompt allows only a few answers.
type closedQuestion struct {
	turn
	expected []expectation // of each option
}

func (t turn) closedQuestion() closedQuestion {
	q := closedQuestion{t, make([]expectation, len(t.Options))}
	for i, o := range t.Options {
		q.expected[i] = expect(o)
	}
	return q
}

// sides are the options that "yes" and "no" lead to. Either may be nowhere.
type sides struct{ yes, no int }

// findSides works out which options a yes-or-no question is about.
func (q closedQuestion) findSides(ctx context.Context) (sides, error) {
	switch q.asked.kind {
	case openPrompt, eitherOr:
		return sides{nowhere, nowhere}, nil
	case lastCall:
		isFarewell := func(e expectation) bool { return e.is(cue.Farewell) }
		return sides{yes: nowhere, no: q.sole(taughtAs(bareNo), isFarewell)}, nil
	}
	yes, err := q.findYes(ctx)
	return sides{yes, q.findNo(yes)}, err
}

func (q closedQuestion) findYes(ctx context.Context) (int, error) {
	if taught := q.sole(taughtAs(bareYes)); taught != nowhere {
		return taught, nil
	}
	marked := q.sole(q.markedAsYes)
	topical, err := q.findTopic(ctx, q.asked.point)
	// "Shall I book it?" says what "it" is only in the sentence before.
	if err == nil && topical == nowhere && marked == nowhere && q.asked.kind == offer {
		topical, err = q.findTopic(ctx, q.ReplyTo)
	}
	switch {
	case err != nil:
		return nowhere, err
	case topical != nowhere && (marked == nowhere || q.offersRather(topical, marked)):
		return topical, nil
	case marked != nowhere:
		return marked, nil
	}
	return q.findYesByElimination(), nil
}

// mayBeYes reports whether "yes" could lead to the option.
func (q closedQuestion) mayBeYes(e expectation) bool {
	switch {
	case q.asked.opposes(e):
		return false
	case q.asked.kind == instruction:
		return e.confirms || e.describesState() && !e.is(cue.Mishap)
	}
	return q.asked.kind == offer || !e.is(cue.Curiosity)
}

// markedAsYes reports whether the option's description says that it is for a yes to this kind of prompt.
func (q closedQuestion) markedAsYes(e expectation) bool {
	switch p := q.asked; {
	case !q.mayBeYes(e):
		return false
	case p.kind == offer:
		return !e.factual && e.is(cue.Agreement) || p.verifies && e.confirms
	case p.yesIsBad:
		return e.negative || e.is(cue.BadNews)
	case p.kind == check:
		return cue.Mending.In(p.point) && e.is(cue.Success)
	case p.kind == enquiry:
		return q.isPair() && e.is(cue.Agreement)
	default: // an instruction
		return e.confirms || cue.TellMeWhen.In(p.point)
	}
}

// slightFit is the most that a question may fit the others, to be about an option with which it shares no word.
const slightFit = 0.1

// findTopic returns the option that some of the bot's words are clearly about, if "yes" could lead to it.
func (q closedQuestion) findTopic(ctx context.Context, text string) (int, error) {
	fits, err := q.judgeTopic(ctx, reading{text: text, admits: q.mayBeYes})
	if err != nil {
		return nowhere, err
	}
	best := floats.MaxIdx(fits)
	unrivalled := floats.Sum(fits)-fits[best] < slightFit
	if best != q.None && fits[best] > 0.5 && (unrivalled || prose.Echoes(prose.Plain(text), q.expected[best].gist)) {
		return best, nil
	}
	return nowhere, nil
}

// offersRather reports whether the prompt is an offer that names one option more fully than the other.
func (q closedQuestion) offersRather(one, other int) bool {
	named := func(option int) int { return prose.CountEchoes(q.asked.point, q.expected[option].gist) }
	return q.asked.kind == offer && named(one) > named(other) && !q.expected[one].is(cue.Another)
}

// findYesByElimination takes it that of two options, one of which is the
// question's opposite, the other is what it asks.
func (q closedQuestion) findYesByElimination() int {
	isOpposite := func(e expectation) bool { return q.asked.opposes(e) && (!e.negative || e.isAbout(q.asked.point)) }
	if q.isPair() && q.sole(q.asked.opposes) != nowhere && slices.ContainsFunc(q.expected, isOpposite) {
		return q.sole(q.mayBeYes)
	}
	return nowhere
}

func (q closedQuestion) findNo(yes int) int {
	p := q.asked
	opposesThePoint := func(e expectation) bool { return p.opposes(e) && e.isAbout(p.point) }
	opposesYes := func(e expectation) bool {
		if p.kind == offer && e.negative {
			return e.is(cue.Declining) || e.confirms
		}
		return yes != nowhere && p.opposes(e) && (p.kind != enquiry || q.isPair())
	}
	isWhatIsLeft := func(e expectation) bool {
		switch {
		case yes == nowhere:
			return false
		case p.kind == offer:
			return p.verifies && e.is(cue.Amendment) || q.isPair() && (e.negative || e.is(cue.Another))
		}
		// Two states of affairs, one of which was asked about.
		return q.isPair() && p.kind != instruction && !e.awaitsAsking()
	}
	return q.soleBeside(yes, taughtAs(bareNo), opposesThePoint, opposesYes, isWhatIsLeft)
}

// opposes reports whether e waits for the opposite of what "yes" would affirm.
func (p prompt) opposes(e expectation) bool {
	badNews := e.negative || e.is(cue.BadNews) && !e.is(cue.Wish) && !e.is(cue.Success)
	switch {
	case p.yesIsBad:
		deniesThePoint := prose.Echoes(prose.Denied(e.gist), p.point) && !cue.Success.In(p.point)
		return deniesThePoint || !badNews && e.is(cue.Success)
	case e.negative, badNews && p.kind != enquiry && p.kind != offer:
		return true
	}
	return slices.ContainsFunc(cue.Opposites, func(pair [2]*cue.Cue) bool {
		takes := func(text string, side int) bool { return pair[side].In(text) && !pair[1-side].In(text) }
		return takes(p.point, 0) && takes(e.gist, 1) || takes(p.point, 1) && takes(e.gist, 0)
	})
}

// A test is something that may be true of an option.
type test = func(expectation) bool

// taughtAs tests whether an option has an example that opens with a yes or a
// no: the author has then said where such an answer leads.
func taughtAs(reply bareReply) test {
	return func(e expectation) bool { return slices.Contains(e.examples.openings(), reply) }
}

// sole tries each test in turn until just one option passes, and returns that option.
func (q closedQuestion) sole(tests ...test) int { return q.soleBeside(nowhere, tests...) }

// soleBeside is sole with one option left out.
func (q closedQuestion) soleBeside(except int, tests ...test) int {
	for _, passes := range tests {
		var found []int
		for i, e := range q.expected {
			if i != q.None && i != except && passes(e) {
				found = append(found, i)
			}
		}
		if len(found) == 1 {
			return found[0]
		}
	}
	return nowhere
}

// isPair reports whether there are just two options, beside "none of these".
func (q closedQuestion) isPair() bool {
	if q.None == nowhere {
		return len(q.Options) == 2
	}
	return len(q.Options) == 3
}
