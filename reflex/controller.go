package reflex

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/traffic"
)

// DefaultDeadline is several times what a hosted decision model takes.
const DefaultDeadline = time.Second

// RetryPolicy returns the policy for a hosted model that steers: 3 s an attempt
// within 5.5 s, and one more attempt, at once, after a fault of the server's.
// To wait longer or ask more often would only bring an answer about the past.
func RetryPolicy() turnout.RetryPolicy {
	return turnout.RetryPolicy{
		Retries: 1, AttemptTimeout: 3 * time.Second, Timeout: 5500 * time.Millisecond, IgnoreRetryAfter: true,
		RetryIf: func(fault *turnout.ProviderError) bool { return fault.Status >= http.StatusInternalServerError },
	}
}

// What one request may hold: the fewest questions that a compatible server takes,
// and about half of Jev's 64,000 tokens.
const maxQuestions, maxRequestBytes = 64, 96 << 10

// A Controller picks actions. It keeps no state, and is safe for concurrent use.
// The zero value passes each agent's fallback through the shield.
type Controller struct {
	Decider turnout.Decider
	// Mission tells the model what every agent is after.
	Mission string
	// Deadline bounds the wait for the model; by default, [DefaultDeadline].
	Deadline time.Duration
	// NoShield lets unsafe options be offered and taken.
	NoShield bool
}

// A Round is a pick for every agent.
type Round struct {
	// Picks are in the order of the agents.
	Picks []Pick `json:"picks"`
	// Decisions are the requests that the model answered.
	Decisions []turnout.Record `json:"decisions,omitempty"`
	// Fault says why some agent's fallback took over, if one did.
	Fault string `json:"fault,omitempty"`
	// Requests and RequestBytes count what was sent to a host, answered or not.
	Requests     int           `json:"requests"`
	RequestBytes int           `json:"request_bytes"`
	Usage        turnout.Usage `json:"usage"`
}

// Decide returns by the deadline, or when ctx ends, with a pick for each agent.
// It fails only with [turnout.ErrBadRequest], for agents that make no sense.
func (c Controller) Decide(ctx context.Context, agents []Agent) (Round, error) {
	if err := check(agents); err != nil {
		return Round{}, err
	}
	round := Round{Picks: make([]Pick, len(agents))}
	for i, a := range agents {
		round.Picks[i] = Pick{Agent: a.ID, Choice: a.Fallback, By: ByCode}
	}
	if c.Decider != nil {
		c.consult(ctx, agents, &round)
	}
	for i, a := range agents {
		round.Picks[i] = c.shield(round.Picks[i], a.Options)
	}
	return round, nil
}

// TakeOver is Decide for when the model is known to be down, and is not to be waited for.
func (c Controller) TakeOver(agents []Agent, why string) (Round, error) {
	c.Decider = nil
	round, err := c.Decide(context.Background(), agents)
	for i := range round.Picks {
		round.takeOver(i, why)
	}
	return round, err
}

func (r *Round) takeOver(i int, why string) {
	r.Picks[i].TookOver, r.Fault = true, cmp.Or(r.Fault, why)
	if r.Picks[i].By == ByCode {
		r.Picks[i].By = ByTakeover
	}
}

// A batch is one request, and the index of the agent that each question is about.
type batch struct {
	questions []turnout.Question
	agents    []int
	bytes     int

	record turnout.Record
	err    error
}

// consult replaces the fallbacks with the model's picks.
func (c Controller) consult(ctx context.Context, agents []Agent, round *Round) {
	batches := c.batches(agents, round.Picks)
	var meter traffic.Meter
	deadline := cmp.Or(c.Deadline, DefaultDeadline)
	ctx, cancel := context.WithTimeoutCause(traffic.Metered(ctx, &meter), deadline, fmt.Errorf("the model did not answer within %s", deadline))
	defer cancel()
	var asking sync.WaitGroup
	for _, b := range batches {
		asking.Go(func() {
			b.record, b.err = within(ctx, func() (turnout.Record, error) {
				return turnout.Ask(ctx, c.Decider, turnout.Request{State: state(c.Mission), Questions: b.questions})
			})
		})
	}
	asking.Wait()

	round.Requests, round.RequestBytes = int(meter.Requests.Load()), int(meter.Bytes.Load())
	for _, b := range batches {
		if b.err == nil {
			round.Decisions, round.Usage = append(round.Decisions, b.record), round.Usage.Plus(b.record.Usage)
		}
		for q, i := range b.agents {
			if b.err != nil {
				round.takeOver(i, b.err.Error())
			} else if answer := b.record.Answers[q]; answer.Abstained != "" {
				round.takeOver(i, "the model abstained: "+answer.Abstained)
			} else {
				round.Picks[i].Choice, round.Picks[i].By = Choice{answer.Choice, answer.Confidence, answer.Probabilities}, ByModel
			}
		}
	}
}

// batches returns the questions, in as few requests as will do. An agent that is
// left with one option needs none.
func (c Controller) batches(agents []Agent, picks []Pick) []*batch {
	var all []*batch
	for i, a := range agents {
		allowed := c.allowed(a.Options)
		for _, o := range a.Options {
			if !has(allowed, o.ID) {
				picks[i].Withheld = append(picks[i].Withheld, o.ID)
			}
		}
		if len(allowed) == 1 {
			if len(a.Options) > 1 {
				picks[i].Choice, picks[i].By = Choice{Option: allowed[0].ID, Confidence: 1}, ByShield
			}
			continue
		}
		q, size := question(a, allowed)
		if len(all) == 0 || len(all[len(all)-1].agents) == maxQuestions || all[len(all)-1].bytes+size > maxRequestBytes {
			all = append(all, new(batch))
		}
		b := all[len(all)-1]
		b.questions, b.agents, b.bytes = append(b.questions, q), append(b.agents, i), b.bytes+size
	}
	return all
}
