package local

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
	"gonum.org/v1/gonum/floats"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/lazy"
)

// A question that was written for a model that follows instructions does not
// say which words to judge, or which option means "none of these". Those are
// worked out here, and what would then be a guess is refused.

// A refusal is why a question cannot be answered, and what would mend that.
type refusal string

func (r refusal) Error() string { return string(r) }

const (
	addExamples = `as {"description": "…", "examples": ["…", "…"]}`

	needsReasoning refusal = "the embedded model compares texts, and this question takes reasoning: ask a hosted model"
	needsWorking   refusal = "the embedded model compares texts, and cannot count, calculate, compare or work out dates (%q): " +
		"work that out in code, or ask a hosted model"
	needsWords  refusal = "there are no words to judge: put text in the state, or name a field that has some in backticks"
	needsLess   refusal = "the embedded model reads at most %d KB: name the field to judge in backticks, or send only the part that matters"
	needsTongue refusal = "the embedded model reads English prose, and cannot read this: give every outcome examples in the language of the text, " + addExamples
	needsTopics refusal = "the embedded model compares texts, and cannot tell option %q from the others, as numbers, dates and codes mean nothing to it: " +
		"describe in words the texts that each option fits, or give examples, " + addExamples
)

// working marks instructions that no likeness between texts can follow.
var working = lazy.Compile(`(?i)\b(?:how (?:many|old)|number of|sum of|add(?:s|ed)? up|calculate\w*|divisible|multiple of|(?:odd|even|prime) number|` +
	`(?:more|less|fewer|greater|larger|smaller|bigger|higher|lower|longer|shorter|older|newer|earlier|later|cheaper)(?: \w+)? than|` +
	`(?:over|under|above|below|at least|at most|exceeds?|within|between|before|after|since|equals?|equal to)(?: the| last| next| past)* \W?\d\w*|` +
	`largest|smallest|cheapest|earliest|oldest|day of the week|in the (?:past|future)|same as|consistent with|contradict\w*|entail\w*|follows? from)\b|[<>=]=? ?\W?\d`)

// isInstructed reports whether q has none of the fields for a model that matches words.
func isInstructed(q turnout.Question) bool { return q.Subject == "" && q.ReplyTo == "" && q.None == "" }

// follow answers an instructed question, or returns a [refusal].
func (d *Decider) follow(ctx context.Context, q turnout.Question, state turnout.Content) ([]float64, error) {
	asked := asking(q.Instructions)
	if cue := working.FindString(asked); cue != "" {
		return nil, needsWorking.with(cue)
	}
	subject, replyTo, isReply := findSubject(state, q.Instructions)
	if len(subject) > maxTextBytes {
		return nil, needsLess.with(maxTextBytes >> 10)
	}
	q.Options = slices.Clone(q.Options)
	for i, o := range q.Options {
		q.Options[i] = unpack(o)
	}
	c := choice{subject: clip(subject), replyTo: clip(replyTo), options: byOutcome(q), none: -1}
	if err := c.check(); err != nil {
		return nil, err
	}
	switch q.Kind {
	case turnout.Noul:
		return d.affirm(ctx, c, asked)
	case turnout.Score:
		return d.rate(ctx, c)
	default:
		return d.pick(ctx, c, isReply)
	}
}

func (r refusal) with(detail any) refusal { return refusal(fmt.Sprintf(string(r), detail)) }

// asking returns the question in the instructions, without any background that
// they keep under other keys.
func asking(instructions turnout.Content) string {
	if !instructions.IsText() {
		for _, key := range []string{"question", "task"} {
			if text := gjson.Get(instructions.String(), key).Str; text != "" {
				return text
			}
		}
	}
	return prose(instructions)
}

// pick answers a choice.
func (d *Decider) pick(ctx context.Context, c choice, isReply bool) ([]float64, error) {
	if len(c.options) == 1 {
		return []float64{1}, nil
	}
	for i, o := range slices.Backward(c.options) {
		if isCatchAll(o) {
			c.none = i
			break
		}
	}
	// A reply may always be unclear, and "none of these" is then the answer.
	if !isReply || c.none < 0 {
		// One odd label among many, such as "w2", spoils only itself.
		if odd := c.indistinct(figures); 2*len(odd) >= len(c.options) {
			return nil, needsTopics.with(c.options[odd[0]].ID)
		}
		if err := d.checkLegible(c); err != nil {
			return nil, err
		}
	}
	return overPassages(c, func(c choice) ([]float64, error) { return d.choose(ctx, c) })
}

// checkLegible refuses a subject that neither its meaning nor its words could
// tie to the options.
func (d *Decider) checkLegible(c choice) error {
	if !strings.ContainsFunc(c.subject, unicode.IsLetter) {
		return needsWords
	}
	if d.reader == nil {
		return nil
	}
	switch options, subject := d.reader.reads(c.texts()...), d.reader.reads(c.subject); {
	case options && !subject, !options && !c.allShown() && !subject:
		return needsTongue
	}
	return nil
}

// texts returns all that c's options are learnt from.
func (c choice) texts() (texts []string) {
	for i := range c.options {
		for _, s := range c.samples(i) {
			texts = append(texts, s.text)
		}
	}
	return texts
}

// allShown reports whether every option but "none of these" has examples.
func (c choice) allShown() bool {
	for i, o := range c.options {
		if i != c.none && o.Examples.IsZero() {
			return false
		}
	}
	return true
}

// overPassages returns the mean of the answers for each passage of the subject,
// so that the end of a long text counts too.
func overPassages(c choice, answer func(choice) ([]float64, error)) ([]float64, error) {
	pieces := passages(c.subject, passageBytes)
	if len(pieces) < 2 {
		return answer(c)
	}
	mean := make([]float64, len(c.options))
	for _, c.subject = range pieces {
		p, err := answer(c)
		if err != nil {
			return nil, err
		}
		floats.AddScaled(mean, float64(len(c.subject)), p)
	}
	total := floats.Sum(mean)
	for i := range mean {
		mean[i] /= total
	}
	return mean, nil
}
