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
	needsWorking   refusal = "the embedded model compares texts, and cannot count, calculate, compare, rule out or work out dates (%q): " +
		"work that out in code, or ask a hosted model"
	needsWords  refusal = "there are no words to judge: put text in the state, or name a field that has some in backticks"
	needsLess   refusal = "the embedded model reads at most %d KB: name the field to judge in backticks, or send only the part that matters"
	needsFacts  refusal = "the embedded model compares texts, and cannot pick a fact out of one: describe the texts that each option fits, or ask a hosted model"
	needsTongue refusal = "the embedded model reads English prose, and cannot read this: give every outcome examples in the language of the text, " + addExamples
	needsTopics refusal = "the embedded model compares texts, and cannot tell option %q from the others, as numbers, dates and codes mean nothing to it: " +
		"describe in words the texts that each option fits, or give examples, " + addExamples
)

// bound compares with a number, as in "over $500".
const bound = `\b(?:over|under|above|below|than|at least|at most|exceeds?|within|between|before|after|since|equals?|equal to)(?: the| last| next| past)* \W?\d\w*|[<>]=? ?\W?\d`

var (
	bounded = lazy.Compile(`(?i)` + bound)
	// working marks instructions that no likeness between texts can follow.
	working = lazy.Compile(`(?i)` + bound + `|\b(?:how (?:many|old)|number of|sum of|add(?:s|ed)? up|calculate\w*|divisible|multiple of|(?:odd|even|prime) number|` +
		`(?:more|less|fewer|greater|larger|smaller|bigger|higher|lower|longer|shorter|older|newer|earlier|later|cheaper)(?: \w+)? than|` +
		`largest|smallest|cheapest|earliest|oldest|day of the week|in the (?:past|future)|same as|consistent with|contradict\w*|entail\w*|follows? from|` +
		`which (?:\w+ ){0,3}(?:not|never|least))\b`)
	// factual marks a question about who or what is in a text, and routing one about who should get it.
	factual = lazy.Compile(`(?i)^(?:who|whom|whose|where|when)\b`)
	routing = lazy.Compile(`(?i)\b(?:should|handles?|belongs?|route\w*)\b`)
)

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
		if cue := bounded.FindString(q.Options[i].Description.String()); cue != "" && q.Options[i].Examples.IsZero() && !isReply {
			return nil, needsWorking.with(cue)
		}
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
	}
	if factual.MatchString(asked) && !routing.MatchString(asked) && slices.ContainsFunc(c.options, isLabelAlone) {
		return nil, needsFacts
	}
	return d.pick(ctx, c, isReply)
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
	p, err := overPassages(c, func(c choice) ([]float64, error) { return d.choose(ctx, c) })
	if err == nil {
		c.levelNamed(p)
	}
	return p, err
}

// levelNamed makes the bare labels that the subject spells out equally likely.
// Which of them is meant turns on the grammar around them.
func (c choice) levelNamed(p []float64) {
	var named []int
	var sum float64
	subject := " " + plain(c.subject) + " "
	for i, o := range c.options {
		if i != c.none && isLabelAlone(o) && strings.Contains(subject, " "+plain(name(o))+" ") {
			named, sum = append(named, i), sum+p[i]
		}
	}
	for _, i := range named {
		p[i] = sum / float64(len(named))
	}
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
