package local

import (
	"context"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/turnout/turnout/internal/lazy"
)

// sides are the options that "yes" and "no" lead to. Either may be nowhere.
type sides struct{ yes, no int }

const nowhere = -1

// slightFit is the most that a question may fit the others, to be about an option with which it shares no word.
const slightFit = 0.1

var (
	agreement = cue(assent + `|confirms?|go ahead|proceed|says yes|opts? in|takes the|(?:is|are) (?:correct|right|ready|sure|happy)`)
	farewell  = cue(`(?:nothing|no) (?:else|more|further|other)|(?:not|doesnt) need anything|done|finished|goodbye|bye|end the (?:chat|conversation|call)|all they need`)
	amendment = cue(`wrong|incorrect|mistake|corrects|to correct|correction|changes?|amend|update`)
	success   = cue(`works|working|fixed|resolved|solved|gone|is back|better|satisfied|happy|improved|success\w*|succeeded|restored`)
	mending   = cue(`work\w*|fix\w*|(?:re)?solv\w*|help\w*|better|back|trick|answer\w*|gone|sorted|ok|okay|go`)
	another   = cue(`different|another|other|alternative`)

	// opposites are pairs of words that embeddings find alike.
	opposites = [][2]*lazy.Regexp{
		{cue(`keep\w*|stays?|continue|renew\w*|same|current|existing`), cue(`new|different|another|cancel\w*|leave|end|stop|switch|change|close|delete\w*|lapse`)},
		{cue(`over|above|more than|older|at least`), cue(`under|below|less than|fewer than|younger`)},
		{cue(`enabled?|turn\w* on|subscribe`), cue(`disabled?|turn\w* off|unsubscribe`)},
	}
)

// opposes reports whether e waits for the opposite of what "yes" would affirm.
func (p prompt) opposes(e expectation) bool {
	unwelcome := e.negative || !wish.MatchString(e.gist) && badNews.MatchString(e.gist) && !success.MatchString(e.gist)
	switch {
	case p.gloomy:
		return !unwelcome && success.MatchString(e.gist) || echoes(deniedWords(e.gist), p.point) > 0 && !success.MatchString(p.point)
	case e.negative, unwelcome && p.kind != enquiry && p.kind != offer:
		return true
	}
	return slices.ContainsFunc(opposites, func(pair [2]*lazy.Regexp) bool {
		side := func(text string) [2]bool { return [2]bool{pair[0].MatchString(text), pair[1].MatchString(text)} }
		asked, waited := side(p.point), side(e.gist)
		return asked[0] != asked[1] && asked[0] != waited[0] && asked[1] != waited[1]
	})
}

// A test is something that may be true of an option.
type test = func(expectation) bool

// sole returns the option, other than except, that alone passes a test, trying each test in turn.
func (c choice) sole(expected []expectation, except int, tests ...test) int {
	for _, passes := range tests {
		var found []int
		for i, e := range expected {
			if i != c.none && i != except && passes(e) {
				found = append(found, i)
			}
		}
		if len(found) == 1 {
			return found[0]
		}
	}
	return nowhere
}

// findSides works out which options a yes-or-no question is about.
func (d *Decider) findSides(ctx context.Context, c choice, p prompt, expected []expectation) (s sides, err error) {
	s = sides{nowhere, nowhere}
	switch p.kind {
	case openPrompt, eitherOr:
	case lastCall:
		s.no = c.sole(expected, nowhere, opensWith(bareNo), func(e expectation) bool { return farewell.MatchString(e.gist) })
	default:
		s.yes, err = d.findYes(ctx, c, p, expected)
		s.no = c.findNo(p, expected, s.yes)
	}
	return s, err
}

func (d *Decider) findYes(ctx context.Context, c choice, p prompt, expected []expectation) (int, error) {
	eligible := func(e expectation) bool {
		return !p.opposes(e) && (p.kind == offer || !curiosity.MatchString(e.gist))
	}
	if p.kind == instruction {
		eligible = func(e expectation) bool {
			return !p.opposes(e) && (e.confirms || e.describesState() && !mishap.MatchString(e.gist))
		}
	}
	marked := func(e expectation) bool {
		switch {
		case !eligible(e):
			return false
		case p.kind == offer:
			return !e.factual && agreement.MatchString(e.gist) || p.verifies && e.confirms
		case p.gloomy:
			return e.negative || badNews.MatchString(e.gist)
		case p.kind == check:
			return mending.MatchString(p.point) && success.MatchString(e.gist)
		case p.kind == enquiry:
			return c.pair() && agreement.MatchString(e.gist)
		}
		return p.kind == instruction && (e.confirms || awaits.MatchString(p.point))
	}
	if yes := c.sole(expected, nowhere, opensWith(bareYes)); yes != nowhere {
		return yes, nil
	}

	// "Shall I book it?" says what "it" is only in the sentence before.
	texts := []string{p.point}
	if p.kind == offer {
		texts = append(texts, p.setting)
	}
	for _, text := range texts {
		fits, err := d.judge(ctx, c, reading{text: text, admits: eligible})
		if err != nil {
			return nowhere, err
		}
		best, yes := floats.MaxIdx(fits), c.sole(expected, nowhere, marked)
		fitting := best != c.none && fits[best] > 0.5 && (floats.Sum(fits)-fits[best] < slightFit || echoes(plain(text), expected[best].gist) > 0)
		switch {
		case fitting && (yes == nowhere || echoes(p.point, expected[best].gist) > echoes(p.point, expected[yes].gist) && p.kind == offer && !another.MatchString(expected[best].gist)):
			return best, nil
		case yes != nowhere:
			return yes, nil
		}
	}

	// Of two options, one of which is the question's opposite, the other is what it asks.
	if c.pair() && c.sole(expected, nowhere, p.opposes) != nowhere {
		return c.sole(expected, nowhere, func(e expectation) bool {
			return eligible(e) && slices.ContainsFunc(expected, func(other expectation) bool {
				return p.opposes(other) && (!other.negative || echoes(other.gist, p.point) > 0)
			})
		}), nil
	}
	return nowhere, nil
}

func (c choice) findNo(p prompt, expected []expectation, yes int) int {
	return c.sole(expected, yes,
		opensWith(bareNo),
		func(e expectation) bool { return p.opposes(e) && echoes(e.gist, p.point) > 0 },
		func(e expectation) bool {
			if p.kind == offer && e.negative {
				return declining.MatchString(e.gist) || e.confirms
			}
			return p.opposes(e) && yes != nowhere && (p.kind != enquiry || c.pair())
		},
		func(e expectation) bool {
			switch {
			case yes == nowhere:
				return false
			case p.kind == offer:
				return p.verifies && amendment.MatchString(e.gist) || c.pair() && (e.negative || another.MatchString(e.gist))
			}
			// Two states of affairs, one of which was asked about.
			return c.pair() && p.kind != instruction && !wish.MatchString(e.gist) && !curiosity.MatchString(e.gist)
		},
	)
}

// pair reports whether there are just two options, beside "none of these".
func (c choice) pair() bool {
	return len(c.options) == 2 && c.none < 0 || len(c.options) == 3 && c.none >= 0
}

// opensWith tests whether an option has an example that opens with a yes or a
// no: the author has then said where such an answer leads.
func opensWith(kind bareReply) test {
	return func(e expectation) bool {
		return slices.ContainsFunc(e.examples.Sample(stanceSample), func(example string) bool {
			first, _, _ := strings.Cut(example, ",")
			return bareKind(first) == kind
		})
	}
}
