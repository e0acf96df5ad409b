package local

import (
	"cmp"
	"context"
	"math"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/provider/local/internal/cue"
	"github.com/turnout/turnout/provider/local/internal/learner"
	"github.com/turnout/turnout/provider/local/internal/prose"
)

// maxTopicWords is the longest topic that was measured. A longer one is usually a rule to apply.
const maxTopicWords = 8

// The places of a noul's outcomes.
const ifTrue, ifFalse = 0, 1

// The parts of a question that asks only whether a text is about a topic.
const (
	aboutOpening = `(?:(?:is|are|does|do|did) )?`
	aboutSubject = "(?:`[^`]+`|(?:the |this |that )?(?:[\\pL'’]+ )?\\pL+) (?:is )?(?:\\pL+ly )?" // a field, or a word or two
	aboutVerb    = `(?:an? \pL+ |talk\pL* |complain\pL* |ask\pL* |[ei]nquir\pL* )?about|` +
		`(?:ask\pL*|an? request) (?:for|to|how to)|relate[ds]? to|refer\pL* to|` +
		`(?:mention|discuss|concern|request|want)(?:s|ing)?(?: to)?`
)

// aboutness finds the topic in such a question: "refunds" in "Is the message mainly about refunds?"
var aboutness = lazy.Compile(`(?i)^` + aboutOpening + aboutSubject + `(?:` + aboutVerb + `) ([^?]+?)[?.]?$`)

// answerNoul answers a noul. If "true" is a topic and "false" is all else, it judges
// whether the subject is about that. Otherwise it chooses between the two.
func (d *Decider) answerNoul(ctx context.Context, c learner.Choice, asked string) ([]float64, error) {
	topic := topicOf(asked)
	open := isAllElse(c.Options[ifFalse])
	switch described := topicOf(c.Options[ifTrue].Description.String()); {
	case open && described != "":
		c.Options[ifTrue].Description, c.None = turnout.Text(described), ifFalse
	case topic != "":
		c.Options[ifTrue].Description = turnout.Text(topic + "\n" + cmp.Or(described, c.Options[ifTrue].Description.String()))
		c.None = ifFalse
	case allHaveExamples(c): // a choice between the two
	case open && !c.Options[ifTrue].Examples.IsZero():
		c.None = ifFalse
	case open:
		return nil, needsOutcomes
	}
	if len(indistinct(c, figures)) > 0 {
		return nil, needsOutcomes
	}
	if err := d.checkLegible(c); err != nil {
		return nil, err
	}
	if c.None == learner.Nowhere {
		return overPassages(ctx, c, d.choose)
	}

	// A text is about a topic if any sentence of it is.
	var best float64
	for _, c.Subject = range prose.Sentences(c.Subject) {
		p, err := d.choose(ctx, c)
		if err != nil {
			return nil, err
		}
		best = max(best, p[ifTrue])
	}
	p := aboutCalibration.apply(best)
	return []float64{p, 1 - p}, nil
}

// isAllElse reports whether a noul's "false" has no topic of its own.
func isAllElse(o turnout.Option) bool {
	return o.Examples.IsZero() && (len(substance(o)) == 0 || cue.NotThat.In(prose.Plain(o.Description.String())))
}

// topicOf returns what a question or statement says that a text is about, or ""
// if it says anything more.
func topicOf(text string) string {
	match := aboutness.FindStringSubmatch(strings.TrimSpace(text))
	if match == nil || strings.Contains(match[1], "`") || len(strings.Fields(match[1])) > maxTopicWords {
		return ""
	}
	if cue.Hedge.In(prose.Plain(text)) || !prose.HasTopic(match[1]) {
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
