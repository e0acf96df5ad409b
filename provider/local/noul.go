package local

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/lazy"
)

const needsOutcomes refusal = `the embedded model compares texts and cannot follow instructions: ask what the text is about ("Is this about a refund?"), ` +
	`or give the criteria "true" and "false" examples, ` + addExamples

// maxTopicWords is the longest topic that was measured. A longer one is usually a rule to apply.
const maxTopicWords = 8

// The places of a noul's outcomes.
const ifTrue, ifFalse = 0, 1

var (
	// aboutness finds the topic in a question that asks only whether a text is about it.
	aboutness = lazy.Compile("(?i)^(?:(?:is|are|does|do|did) )?(?:`[^`]+`|(?:the |this |that )?(?:[\\pL'’]+ )?\\pL+) (?:is )?(?:\\pL+ly )?" +
		`(?:(?:an? \pL+ |talk\pL* |complain\pL* |ask\pL* |[ei]nquir\pL* )?about|(?:ask\pL*|an? request) (?:for|to|how to)|relate[ds]? to|refer\pL* to|` +
		`(?:mention|discuss|concern|request|want)(?:s|ing)?(?: to)?) ([^?]+?)[?.]?$`)
	// hedged marks a topic that is more than a topic: denied, conditional or in two parts.
	hedged = lazy.Compile(`\b(?:` + negator + `|without|unless|except|only|but|both|if|whether|because|may|might|could|would|should)\b`)
	// denial marks a "false" that only says that "true" does not hold.
	denial = lazy.Compile(`\b(?:` + negator + `|unrelated|else|other|otherwise)\b`)
)

// affirm answers a noul. If "true" is a topic and "false" is all else, it judges
// whether the subject is about that. Otherwise it chooses between the two.
func (d *Decider) affirm(ctx context.Context, c choice, asked string) ([]float64, error) {
	topic := topicOf(asked)
	opposite := c.options[ifFalse].Description.String()
	open := c.options[ifFalse].Examples.IsZero() && (len(substance(c.options[ifFalse])) == 0 || denial.MatchString(plain(opposite)))
	switch described := topicOf(c.options[ifTrue].Description.String()); {
	case open && described != "":
		c.options[ifTrue].Description, c.none = turnout.Text(described), ifFalse
	case topic != "":
		c.options[ifTrue].Description = turnout.Text(topic + "\n" + cmp.Or(described, c.options[ifTrue].Description.String()))
		c.none = ifFalse
	case c.allShown():
	case open && !c.options[ifTrue].Examples.IsZero():
		c.none = ifFalse
	case open:
		return nil, needsOutcomes
	}
	if len(c.indistinct(figures)) > 0 {
		return nil, needsOutcomes
	}
	if err := d.checkLegible(c); err != nil {
		return nil, err
	}
	if c.none < 0 {
		return overPassages(c, func(c choice) ([]float64, error) { return d.choose(ctx, c) })
	}

	// A text is about a topic if any sentence of it is.
	var best float64
	for _, c.subject = range passages(c.subject, 0) {
		p, err := d.choose(ctx, c)
		if err != nil {
			return nil, err
		}
		best = max(best, p[ifTrue])
	}
	p := aboutCalibration.apply(best)
	return []float64{p, 1 - p}, nil
}

// topicOf returns what a question or statement says that a text is about, or ""
// if it says anything more.
func topicOf(text string) string {
	match := aboutness.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil || strings.Contains(match[1], "`") || len(strings.Fields(match[1])) > maxTopicWords {
		return ""
	}
	if hedged.MatchString(plain(text)) || !slices.ContainsFunc(splitWords(match[1]), isTopical) {
		return ""
	}
	return match[1]
}

// A rescaling corrects a probability by a line through its log odds, and keeps
// it at least doubt away from 0 and 1.
type rescaling struct{ slope, shift, doubt float64 }

// aboutCalibration allows for misfits that lie close to the topic, as the other
// messages to the same business do, and for texts that are about it without
// resembling it. TestFitInstructed prints the slope and the shift.
var aboutCalibration = rescaling{slope: 0.73, shift: -1.38, doubt: 0.05}

func (r rescaling) apply(p float64) float64 {
	p = 1 / (1 + math.Exp(-r.slope*math.Log(p/(1-p))-r.shift))
	return min(max(p, r.doubt), 1-r.doubt)
}
