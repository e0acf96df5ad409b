package turnout

import (
	"context"
	"fmt"
	"slices"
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
	if i := r.index(id); i >= 0 {
		return r.Answers[i]
	}
	return Answer{}
}

func (r Response) index(id string) int {
	return slices.IndexFunc(r.Answers, func(a Answer) bool { return a.Question == id })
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

	if len(resp.Answers) != len(req.Questions) {
		return Record{}, fmt.Errorf("%w: %d answers to %d questions", ErrBadAnswer, len(resp.Answers), len(req.Questions))
	}
	answers := make([]Answer, len(req.Questions))
	for i, q := range req.Questions {
		at := resp.index(q.ID)
		if at < 0 {
			return Record{}, fmt.Errorf("%w: question %q went unanswered", ErrBadAnswer, q.ID)
		}
		if answers[i], err = resp.Answers[at].settle(q); err != nil {
			return Record{}, fmt.Errorf("%w from %s to question %q: %w", ErrBadAnswer, resp.Answers[at].Provider, q.ID, err)
		}
	}
	return Record{
		Request:   req,
		Response:  Response{Answers: answers, Usage: resp.Usage},
		At:        start.UTC(),
		LatencyMS: float64(latency.Microseconds()) / 1000,
	}, nil
}
