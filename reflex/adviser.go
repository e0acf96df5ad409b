package reflex

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/turnout/turnout"
)

// The defaults of an [Adviser].
const (
	DefaultGate = 0.2
	// DefaultLasts is long enough to get round an obstacle.
	DefaultLasts = 5 * time.Second
	// DefaultPatience is longer than an ordinary detour leads away from a goal.
	DefaultPatience = 3 * time.Second
	// planLimit is for a text model that reasons at length.
	planLimit     = 28 * time.Second
	recentActions = 12
	// maxPlanning keeps a large fleet from flooding a paid model. The others ask as places come free.
	maxPlanning = 16
	// maxAdvisees bounds the memory of a run whose agents come and go.
	maxAdvisees = 4 * MaxAgents
)

// An Adviser asks a planner about the agents that are unsure or stuck, and keeps
// each one's advice until it runs out. Times are on the caller's clock, which may
// be a simulation's. One goroutine uses it at a time, and none of its methods waits.
type Adviser[S any] struct {
	Planner Planner[S]
	// Gate is the confidence below which advice is asked for. It may change at any time.
	Gate float64
	// Lasts is how long advice holds, and Patience how long an agent may go without coming nearer.
	Lasts, Patience time.Duration
	// Delay, if set, marks a planner that is code and answers at once. Its advice
	// then arrives just this much later, so that a simulation is repeatable.
	Delay time.Duration

	agents  map[string]*advisee
	pending []*request
}

// An advisee is what an adviser knows of one agent.
type advisee struct {
	advice    *Advice
	revisions int
	recent    []string
	notedAt   time.Duration
	// nearest is the least that has remained, and nearestAt when that was.
	nearest   float64
	nearestAt time.Duration
	// waiting holds from a request to its answer. After a failure, none is made before quietUntil.
	waiting    bool
	quietUntil time.Duration
}

// A Consultation is one question to the planner, and what came of it.
type Consultation struct {
	Agent string `json:"agent"`
	Why   Cause  `json:"why"`
	// Asked and Answered are in seconds.
	Asked    float64       `json:"asked_s"`
	Answered float64       `json:"answered_s"`
	Advice   *Advice       `json:"advice,omitempty"`
	Fault    string        `json:"fault,omitempty"`
	Usage    turnout.Usage `json:"usage"`
}

// A request is a consultation under way. Its goroutine writes to it until done is closed.
type request struct {
	Consultation
	due  time.Duration
	done chan struct{}
	plan Plan
}

// Advice returns what holds for an agent now, or nil.
func (a *Adviser[S]) Advice(now time.Duration, agent string) *Advice {
	if c := a.agents[agent]; c != nil && c.advice != nil && now.Seconds() < c.advice.Until {
		return c.advice
	}
	return nil
}

// Planning reports whether an agent is waiting for advice.
func (a *Adviser[S]) Planning(agent string) bool {
	return a.agents[agent] != nil && a.agents[agent].waiting
}

// Busy reports whether any agent is.
func (a *Adviser[S]) Busy() bool { return len(a.pending) > 0 }

// Note is told of each pick, and of how far its agent still has to go; if that is
// not known, remaining is 0. It reports whether it has asked for advice. It calls
// senses only then, and ctx bounds the planner.
func (a *Adviser[S]) Note(ctx context.Context, now time.Duration, p Pick, remaining float64, senses func() S) bool {
	c := a.advisee(p.Agent)
	c.recent, c.notedAt = append(c.recent[max(0, len(c.recent)+1-recentActions):], p.Option), now
	if remaining < c.nearest || c.nearest == 0 {
		c.nearest, c.nearestAt = remaining, now
	}

	why := Unsure
	switch {
	case c.waiting || now < c.quietUntil || a.Advice(now, p.Agent) != nil:
		return false
	case a.Delay == 0 && len(a.pending) >= maxPlanning:
		return false
	case now-c.nearestAt >= cmp.Or(a.Patience, DefaultPatience):
		why, c.nearest, c.nearestAt = Stalled, remaining, now
	case p.Confidence >= cmp.Or(a.Gate, DefaultGate):
		return false
	}
	r := &request{Consultation: Consultation{Agent: p.Agent, Why: why, Asked: now.Seconds()}, due: now + a.Delay, done: make(chan struct{})}
	briefing := Briefing[S]{Agent: p.Agent, Why: why, Senses: senses(), Recent: slices.Clone(c.recent)}
	c.waiting, a.pending = true, append(a.pending, r)
	if a.Delay > 0 {
		r.finish(a.Planner.Plan(ctx, briefing))
	} else {
		go ask(ctx, a.Planner, briefing, r)
	}
	return true
}

// advisee returns what is known of an agent. To make room for a new one, it
// forgets the one that has been silent longest.
func (a *Adviser[S]) advisee(agent string) *advisee {
	if c := a.agents[agent]; c != nil {
		return c
	}
	if a.agents == nil {
		a.agents = map[string]*advisee{}
	}
	if len(a.agents) >= maxAdvisees {
		oldest := slices.MinFunc(slices.Collect(maps.Keys(a.agents)), func(x, y string) int {
			return cmp.Or(cmp.Compare(a.agents[x].notedAt, a.agents[y].notedAt), cmp.Compare(x, y))
		})
		delete(a.agents, oldest)
		a.pending = slices.DeleteFunc(a.pending, func(r *request) bool { return r.Agent == oldest })
	}
	a.agents[agent] = new(advisee)
	return a.agents[agent]
}

func ask[S any](ctx context.Context, planner Planner[S], b Briefing[S], r *request) {
	ctx, cancel := context.WithTimeoutCause(ctx, planLimit, fmt.Errorf("the planner did not answer within %s", planLimit))
	defer cancel()
	type answer struct {
		plan  Plan
		usage turnout.Usage
	}
	got, err := within(ctx, func() (a answer, err error) {
		a.plan, a.usage, err = planner.Plan(ctx, b)
		return a, err
	})
	r.finish(got.plan, got.usage, err)
}

func (r *request) finish(plan Plan, usage turnout.Usage, err error) {
	if err := cmp.Or(err, plan.Check()); err != nil {
		r.Fault = err.Error()
	}
	r.plan, r.Usage = plan, usage
	close(r.done)
}

// Collect puts into force the advice that has arrived, and returns the consultations that have ended.
func (a *Adviser[S]) Collect(now time.Duration) (ended []Consultation) {
	a.pending = slices.DeleteFunc(a.pending, func(r *request) bool {
		if now < r.due {
			return false
		}
		select {
		case <-r.done:
			ended = append(ended, a.deliver(now, r))
			return true
		default:
			return false
		}
	})
	return ended
}

func (a *Adviser[S]) deliver(now time.Duration, r *request) Consultation {
	c, until := a.agents[r.Agent], now+cmp.Or(a.Lasts, DefaultLasts)
	c.waiting, r.Answered = false, now.Seconds()
	if r.Fault != "" {
		c.quietUntil = until
		return r.Consultation
	}
	c.revisions++
	c.advice = &Advice{Agent: r.Agent, Revision: c.revisions, Plan: r.plan, From: now.Seconds(), Until: until.Seconds()}
	r.Advice = c.advice
	return r.Consultation
}
