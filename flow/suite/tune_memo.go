package suite

import (
	"context"
	"slices"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/collect"
)

// A memo asks each model about each turn of one case once, whatever the threshold
// and the hand-over point. It is not safe for concurrent use.
type memo struct {
	first, hosted turnout.Decider // hosted may be nil
	// threshold is the flow's own, at which to hand over if handOver is nil.
	threshold float64
	handOver  *float64
	turns     map[string]*memoTurn // by memoKey
	usage     turnout.Usage
}

// A memoTurn is what each model said about all of a turn's questions, if it was asked.
type memoTurn struct{ first, hosted turnout.Response }

// memoKey is the state and what guards and values left on offer, which in one
// flow fix the questions.
func memoKey(req turnout.Request) string {
	parts := []string{req.State.String()}
	for _, question := range req.Questions {
		parts = append(parts, question.ID)
		for _, option := range question.Options {
			parts = append(parts, option.ID)
		}
	}
	return strings.Join(parts, "\n")
}

// answers yields every answer so far.
func (m *memo) answers(yield func(turnout.Answer) bool) {
	for _, turn := range m.turns {
		for _, answer := range slices.Concat(turn.first.Answers, turn.hosted.Answers) {
			if !yield(answer) {
				return
			}
		}
	}
}

// answeredBetween reports whether some answer so far meets the low confidence but not the high.
func (m *memo) answeredBetween(low, high float64) bool {
	for answer := range m.answers {
		if low <= answer.Confidence && answer.Confidence < high {
			return true
		}
	}
	return false
}

// sweep returns a case's result at each of some rising confidences. It calls playAt
// again only when the confidence has risen past that of one of the case's answers.
func (m *memo) sweep(confidences []float64, playAt func(confidence float64) Result) ([]Result, error) {
	results := make([]Result, len(confidences))
	for i, confidence := range confidences {
		if i > 0 && !m.answeredBetween(confidences[i-1], confidence) {
			results[i] = results[i-1]
		} else if results[i] = playAt(confidence); results[i].fault != nil {
			return nil, results[i].fault
		}
	}
	return results, nil
}

// Decide answers with the usage that the turn would have had, were it asked afresh.
func (m *memo) Decide(ctx context.Context, req turnout.Request) (turnout.Response, error) {
	key := memoKey(req)
	if m.turns[key] == nil {
		m.turns[key] = new(memoTurn)
	}
	req.Questions = slices.Clone(req.Questions)
	for i := range req.Questions {
		if !collect.IsAboutValue(req.Questions[i]) {
			req.Questions[i].Threshold = m.threshold
		}
	}
	first, hosted := m.once(m.first, req, &m.turns[key].first), m.once(m.hosted, req, &m.turns[key].hosted)
	switch {
	case m.hosted == nil:
		return first.Decide(ctx, req)
	case m.handOver == nil:
		return turnout.Escalate(first, hosted).Decide(ctx, req)
	}
	return turnout.EscalateBelow(*m.handOver, first, hosted).Decide(ctx, req)
}

// once returns a decider of any part of a turn. It asks d the whole turn when
// first needed, since another hand-over point may need another part.
func (m *memo) once(d turnout.Decider, whole turnout.Request, kept *turnout.Response) turnout.Decider {
	return turnout.DeciderFunc(func(ctx context.Context, part turnout.Request) (turnout.Response, error) {
		if kept.Answers == nil {
			record, err := turnout.Ask(ctx, d, whole)
			if err != nil {
				return turnout.Response{}, err
			}
			*kept, m.usage = record.Response, m.usage.Plus(record.Usage)
		}
		resp := turnout.Response{Usage: kept.Usage}
		for _, question := range part.Questions {
			resp.Answers = append(resp.Answers, kept.Answer(question.ID))
		}
		return resp, nil
	})
}
