package local

import (
	"context"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/turnout/turnout"
)

// An answer to a closed question often shares no topic with the option that it
// picks ("too dear for me"), or shares one with an option that it does not. So
// its topic is only one clue among several, which a logistic model weighs.

// A role is what an option is to the question that was asked.
type role int

const (
	pro         role = iota // the offer is taken, the news is good, or the fact is so
	con                     // the opposite
	alternative             // one of those named in an either-or question
	aside                   // something else that may come up
	roles
)

// maxAnswerOptions is the most options that a closed question is taken to be about.
const maxAnswerOptions = 12

// needsCues reports whether the options are too thinly taught to judge an answer by their examples alone.
func (c choice) needsCues() bool {
	return len(c.options) <= maxAnswerOptions && slices.ContainsFunc(c.options, func(o turnout.Option) bool {
		return o.Examples.Len() < wellTaught && (c.none < 0 || o.ID != c.options[c.none].ID)
	})
}

// readAnswer returns each option's probability, for a message that replies to a closed question.
func (d *Decider) readAnswer(ctx context.Context, c choice, asked prompt) ([]float64, error) {
	fits, candidates, err := d.gather(ctx, c, asked)
	if err != nil || candidates == nil {
		return fits, err
	}
	p := make([]float64, len(c.options))
	for i, share := range weighCandidates(candidates, &clueWeights)[:len(candidates)] {
		p[candidates[i].option] = share
	}
	return p, nil
}

// A candidate is an option, and the clues to whether an answer picks it.
type candidate struct {
	option int
	role   role
	clues  [clues]float64
}

// weighCandidates returns each candidate's probability, and lastly that of none.
func weighCandidates(candidates []candidate, weights *[clues][roles]float64) []float64 {
	p := make([]float64, len(candidates)+1)
	for i, c := range candidates {
		for clue, value := range c.clues {
			p[i] += weights[clue][c.role] * value
		}
	}
	softmax(p)
	return p
}

// gather returns how well the subject fits each option's topic and, unless
// that settles the matter, the options as candidates.
func (d *Decider) gather(ctx context.Context, c choice, asked prompt) (fits []float64, candidates []candidate, err error) {
	if c.hasExample(c.subject) {
		fits, err = d.judge(ctx, c, reading{text: c.subject})
		return fits, nil, err
	}
	expected := c.expectations()
	s, err := d.findSides(ctx, c, asked, expected)
	if err != nil {
		return nil, nil, err
	}
	if asked.kind == enquiry && s.yes != nowhere && expected[s.yes].factual {
		asked.kind = check // "Have you paid?"
	}
	a := answer{asked: asked, clauses: splitClauses(c.subject)}
	text := c.subject
	answerable := (asked.kind == eitherOr || s != sides{nowhere, nowhere}) && d.understands(text)
	if asked.kind == eitherOr {
		a.spurnObjections()
	}
	if last := upshot(a.clauses); answerable && len(last) < len(a.clauses) {
		a.clauses, text = last, joinClauses(last)
	}
	fits, err = d.judge(ctx, c, reading{text: text, clauses: a.clauses})
	if err != nil || !answerable || c.none >= 0 && fits[c.none] > 0.5 {
		return fits, nil, err
	}
	if a.tone, err = d.tone(ctx, a.reworded(text)); err != nil {
		return nil, nil, err
	}

	for i, e := range expected {
		if i != c.none && a.hesitates() && e.hesitates() {
			fits = make([]float64, len(fits))
			fits[i] = bareCertainty
			return fits, nil, nil
		}
	}
	a.topic = asked.point
	if s.yes != nowhere {
		a.topic += " " + expected[s.yes].gist
		a.crux = strings.Join(append(crux.FindAllString(asked.point, -1), crux.FindAllString(expected[s.yes].gist, -1)...), " ")
	}
	if asked.gloomy {
		s.yes, s.no = s.no, s.yes
	}
	// If the question names its two alternatives, any other option is an interruption.
	named := func(e expectation) bool { return echoes(e.gist, asked.point) > 0 }
	bothNamed := len(slices.DeleteFunc(slices.Clone(expected), func(e expectation) bool { return !named(e) })) >= 2
	shared := a.clues()
	for i, e := range expected {
		if i == c.none {
			continue
		}
		next := candidate{option: i, role: aside, clues: shared}
		if a.asks() && e.shown()&inquires == 0 && !curiosity.MatchString(e.gist) {
			next.clues[clueQuestion] = 1
		}
		rival := slices.Max(slices.Concat(fits[:i], fits[i+1:], []float64{0}))
		switch {
		case i == s.yes || i == s.no:
			opposite := s.yes + s.no - i
			if next.role = pro; i == s.no {
				next.role = con
			}
			if e.rejects != 0 && len(e.hear(a.clauses)) == 0 && !asked.gloomy {
				next.clues[clueUnheard] = 1
			}
			// Options that differ by a "not" share a topic, and which of them it favours is chance.
			if opposite != nowhere && e.negative != expected[opposite].negative {
				next.clues[clueTwinTopic] = fits[i] + fits[opposite]
				next.clues[clueRival] = floats.Sum(fits) - next.clues[clueTwinTopic]
				candidates = append(candidates, next)
				continue
			}
		case asked.kind == eitherOr && (named(e) || !bothNamed && (len(c.options) <= 3 || fits[i] > 0 && !strings.Contains(e.gist, " ask"))):
			next.role = alternative
		}
		next.clues[clueFit], next.clues[clueRival] = fits[i], rival
		next.clues[clueFitOdds] = math.Log((fits[i] + faintFit) / (1 - fits[i] + faintFit))
		rivals := slices.Delete(slices.Clone(expected), i, i+1)
		if next.role == alternative && bothNamed {
			rivals = slices.DeleteFunc(rivals, func(e expectation) bool { return !named(e) })
		}
		a.name(&next.clues, e, rivals)
		candidates = append(candidates, next)
	}
	return fits, candidates, nil
}

// faintFit is the probability below which a topic's fit tells no more.
const faintFit = 0.01

// hasExample reports whether text is one of the examples, which overrule every cue.
func (c choice) hasExample(text string) bool {
	return slices.ContainsFunc(c.options, func(o turnout.Option) bool {
		return slices.ContainsFunc(o.Examples.Texts(), func(example string) bool { return strings.EqualFold(example, text) })
	})
}
