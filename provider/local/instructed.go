package local

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
	"gonum.org/v1/gonum/floats"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/provider/local/internal/cue"
	"github.com/turnout/turnout/provider/local/internal/learner"
	"github.com/turnout/turnout/provider/local/internal/prose"
)

// A question that was written for a model that follows instructions does not
// say which words to judge, or which option means "none of these". Those are
// worked out here, and what would then be a guess is refused.

// bound compares with a number, as in "over $500" or ">= 3".
const bound = `\b(?:over|under|above|below|than|at least|at most|exceeds?|within|between|before|after|since|equals?|equal to)` +
	`(?: the| last| next| past)* \W?\d\w*|[<>]=? ?\W?\d`

var (
	bounded = lazy.Compile(`(?i)` + bound)
	// calculation marks instructions that no likeness between texts can follow.
	calculation = lazy.Compile(`(?i)` + bound + `|\b` + cue.Pattern(
		// Arithmetic.
		"how (many|old), number of, sum of, (add|adds|added) up, calculate*, divisible, multiple of, (odd|even|prime) number",
		// Comparison.
		"(more|less|fewer|greater|larger|smaller|bigger|higher|lower|longer|shorter|older|newer|earlier|later|cheaper) [_] than",
		"largest, smallest, cheapest, earliest, oldest",
		// Dates.
		"day of the week, in the (past|future)",
		// Logic.
		"same as, consistent with, contradict*, entail*, follows? from, which [_] [_] [_] (not|never|least)",
	) + `\b`)
	// factual marks a question about who or what is in a text, and routing one about who should get it.
	factual = lazy.Compile(`(?i)^(?:who|whom|whose|where|when)\b`)
	routing = lazy.Compile(`(?i)\b(?:should|handles?|belongs?|route\w*)\b`)
)

// isInstructed reports whether q has none of the fields for a model that matches words.
func isInstructed(q turnout.Question) bool { return q.Subject == "" && q.ReplyTo == "" && q.None == "" }

// answerInstructed answers an instructed question, or returns a [refusal].
func (d *Decider) answerInstructed(ctx context.Context, q turnout.Question, state turnout.Content) ([]float64, error) {
	asked := questionIn(q.Instructions)
	if work := calculation.FindString(asked); work != "" {
		return nil, needsCode.with(work)
	}
	var isReply bool
	q.Subject, q.ReplyTo, isReply = findSubject(state, q.Instructions)
	if len(q.Subject) > prose.MaxBytes {
		return nil, needsLess.with(prose.MaxBytes >> 10)
	}
	q.Options = slices.Clone(q.Options)
	for i, o := range q.Options {
		q.Options[i] = unpack(o)
		if work := bounded.FindString(q.Options[i].Description.String()); work != "" && q.Options[i].Examples.IsZero() && !isReply {
			return nil, needsCode.with(work)
		}
	}
	c, err := newChoice(q)
	if err != nil {
		return nil, err
	}
	switch q.Kind {
	case turnout.Noul:
		return d.answerNoul(ctx, c, asked)
	case turnout.Score:
		return d.answerScore(ctx, c)
	}
	if factual.MatchString(asked) && !routing.MatchString(asked) && slices.ContainsFunc(c.Options, isLabelAlone) {
		return nil, needsFacts
	}
	return d.answerChoice(ctx, c, isReply)
}

// questionIn returns the question in the instructions, without any background that
// they keep under other keys.
func questionIn(instructions turnout.Content) string {
	if !instructions.IsText() {
		for _, key := range []string{"question", "task"} {
			if text := gjson.Get(instructions.String(), key).Str; text != "" {
				return text
			}
		}
	}
	return prose.Of(instructions)
}

// answerChoice answers a choice.
func (d *Decider) answerChoice(ctx context.Context, c learner.Choice, isReply bool) ([]float64, error) {
	if len(c.Options) == 1 {
		return []float64{1}, nil
	}
	for i, o := range slices.Backward(c.Options) {
		if isCatchAll(o) {
			c.None = i
			break
		}
	}
	// A reply may always be unclear, and "none of these" is then the answer.
	if !isReply || c.None == learner.Nowhere {
		// One odd label among many, such as "w2", spoils only itself.
		if odd := indistinct(c, figures); 2*len(odd) >= len(c.Options) {
			return nil, needsTopics.with(c.Options[odd[0]].ID)
		}
		if err := d.checkLegible(c); err != nil {
			return nil, err
		}
	}
	p, err := overPassages(ctx, c, d.choose)
	if err == nil {
		equalizeNamed(c, p)
	}
	return p, err
}

// equalizeNamed makes the bare labels that the subject spells out equally likely.
// Which of them is meant turns on the grammar around them.
func equalizeNamed(c learner.Choice, p []float64) {
	var named []int
	var sum float64
	subject := " " + prose.Plain(c.Subject) + " "
	for i, o := range c.Options {
		if i != c.None && isLabelAlone(o) && strings.Contains(subject, " "+prose.Plain(prose.Name(o))+" ") {
			named, sum = append(named, i), sum+p[i]
		}
	}
	for _, i := range named {
		p[i] = sum / float64(len(named))
	}
}

// checkLegible refuses a subject that neither its meaning nor its words could
// tie to the options.
func (d *Decider) checkLegible(c learner.Choice) error {
	if !strings.ContainsFunc(c.Subject, unicode.IsLetter) {
		return needsWords
	}
	if d.reader == nil {
		return nil
	}
	// Examples in the subject's own language can still be matched by their words.
	if !d.reader.Reads(c.Subject) && (d.reader.Reads(c.Texts()...) || !allHaveExamples(c)) {
		return needsEnglish
	}
	return nil
}

// allHaveExamples reports whether every option but "none of these" has examples.
func allHaveExamples(c learner.Choice) bool {
	for i, o := range c.Options {
		if i != c.None && o.Examples.IsZero() {
			return false
		}
	}
	return true
}

// overPassages returns the mean of the answers for each passage of the subject,
// so that the end of a long text counts too.
func overPassages(ctx context.Context, c learner.Choice, answer func(context.Context, learner.Choice) ([]float64, error)) ([]float64, error) {
	pieces := prose.Passages(c.Subject)
	if len(pieces) < 2 {
		return answer(ctx, c)
	}
	mean := make([]float64, len(c.Options))
	for _, c.Subject = range pieces {
		p, err := answer(ctx, c)
		if err != nil {
			return nil, err
		}
		floats.AddScaled(mean, float64(len(c.Subject)), p)
	}
	total := floats.Sum(mean)
	for i := range mean {
		mean[i] /= total
	}
	return mean, nil
}
