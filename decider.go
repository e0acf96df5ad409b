package turnout

import (
	"context"
	"fmt"
	"time"
)

// A Decider answers questions. It is safe for concurrent use, and leaves the
// request as it found it. Call it through [Ask], which checks what it says.
type Decider interface {
	Decide(ctx context.Context, req Request) (Response, error)
}

// DeciderFunc lets a function serve as a [Decider].
type DeciderFunc func(ctx context.Context, req Request) (Response, error)

// Decide calls f.
func (f DeciderFunc) Decide(ctx context.Context, req Request) (Response, error) { return f(ctx, req) }

// A Response holds an answer for each question of a request.
type Response struct {
	Answers []Answer `json:"answers"`
	Usage   Usage    `json:"usage"`
}

// Answer returns the answer to the question with the given ID. If there is no
// such question it returns the zero Answer, which is not sure.
func (r Response) Answer(id string) Answer {
	for _, a := range r.Answers {
		if a.Question == id {
			return a
		}
	}
	return Answer{}
}

// Usage is what some work with a model took.
type Usage struct {
	// Calls counts requests that a model answered. A replayed answer is not one.
	Calls        int `json:"calls"`
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	// CostUSD is what the host billed or, failing that, its list price where
	// that is known.
	CostUSD float64 `json:"cost_usd"`
}

// Plus returns the sum of two usages.
func (u Usage) Plus(v Usage) Usage {
	return Usage{
		Calls:        u.Calls + v.Calls,
		InputTokens:  u.InputTokens + v.InputTokens,
		OutputTokens: u.OutputTokens + v.OutputTokens,
		CostUSD:      u.CostUSD + v.CostUSD,
	}
}

// A Record is a decision in full: what was asked, who answered what, whether
// that was enough to act on, and what it took.
type Record struct {
	Request Request `json:"request"`
	Response
	At        time.Time `json:"at"`
	LatencyMS float64   `json:"latency_ms"`
}

// Ask puts a request to d. The record that it returns has one checked answer
// for each question, in the order of the questions. A request that makes no
// sense fails with [ErrBadRequest], and an answer that does not fit its
// question with [ErrBadAnswer].
func Ask(ctx context.Context, d Decider, req Request) (Record, error) {
	if err := req.validate(); err != nil {
		return Record{}, err
	}
	start := time.Now()
	resp, err := d.Decide(ctx, req)
	if err != nil {
		return Record{}, err
	}
	latency := time.Since(start)

	answers, err := resp.settle(req.Questions)
	if err != nil {
		return Record{}, err
	}
	return Record{
		Request:   req,
		Response:  Response{Answers: answers, Usage: resp.Usage},
		At:        start.UTC(),
		LatencyMS: float64(latency.Microseconds()) / 1000,
	}, nil
}

// settle returns a checked answer to each question, in their order.
func (r Response) settle(questions []Question) ([]Answer, error) {
	if len(r.Answers) != len(questions) {
		return nil, fmt.Errorf("%w: %d answers to %d questions", ErrBadAnswer, len(r.Answers), len(questions))
	}
	given := make(map[string]Answer, len(r.Answers))
	for _, a := range r.Answers {
		given[a.Question] = a
	}
	answers := make([]Answer, len(questions))
	for i, q := range questions {
		a, ok := given[q.ID]
		if !ok {
			return nil, fmt.Errorf("%w: question %q went unanswered", ErrBadAnswer, q.ID)
		}
		var err error
		if answers[i], err = a.settle(q); err != nil {
			return nil, fmt.Errorf("%w from %s to question %q: %w", ErrBadAnswer, a.Provider, q.ID, err)
		}
	}
	return answers, nil
}
