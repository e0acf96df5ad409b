// Package scripted is a model for tests of the code around a model. It does as
// each message tells it.
package scripted

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/turnout/turnout"
)

// A Decider reads a question's subject as "OPTION" or "OPTION CONFIDENCE". An
// option that is not offered means none of them. The words "fail", "garble"
// and "abstain" do as they say. The zero value is ready to use.
type Decider struct {
	mu    sync.Mutex
	asked []turnout.Request
}

// Asked returns the requests so far.
func (d *Decider) Asked() []turnout.Request {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.asked)
}

// Decide implements [turnout.Decider].
func (d *Decider) Decide(_ context.Context, req turnout.Request) (turnout.Response, error) {
	d.mu.Lock()
	d.asked = append(d.asked, req)
	d.mu.Unlock()

	resp := turnout.Response{Usage: turnout.Usage{Calls: 1, InputTokens: 100, CostUSD: 0.25}}
	for _, q := range req.Questions {
		answer := turnout.Answer{Question: q.ID, Provider: "scripted", Model: "1"}
		switch pick, rest, _ := strings.Cut(q.Subject, " "); pick {
		case "fail":
			return turnout.Response{}, errors.New("the model failed")
		case "garble":
			answer.Choice = "nowhere"
		case "abstain":
			answer.Abstained = "told to"
		default:
			answer.Probabilities = favour(q, pick, rest)
		}
		resp.Answers = append(resp.Answers, answer)
	}
	return resp, nil
}

func favour(q turnout.Question, pick, confidence string) turnout.Distribution {
	outcomes := q.Outcomes()
	if !slices.Contains(outcomes, pick) {
		pick = q.None
	}
	lead, err := strconv.ParseFloat(confidence, 64)
	if err != nil {
		lead = 1
	}
	d := make(turnout.Distribution, len(outcomes))
	for i, outcome := range outcomes {
		d[i] = turnout.Probability{Outcome: outcome, P: (1 - lead) / float64(len(outcomes))}
		if outcome == pick {
			d[i].P += lead
		}
	}
	return d
}
