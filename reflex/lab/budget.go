package lab

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/cost"
	"github.com/turnout/turnout/reflex"
)

// DefaultMaxCostUSD is little enough to lose to a mistyped range of seeds.
const DefaultMaxCostUSD = 1.0

// ErrSpent is the cause with which to cancel a sweep's context, so that it stops as at its own cap.
var ErrSpent = errors.New("the spending cap was reached")

// A budget adds up what a sweep's models cost, and stops the sweep at a limit.
// The requests that are under way by then may still be billed.
type budget struct {
	limit float64
	stop  context.CancelCauseFunc

	mu      sync.Mutex
	usage   turnout.Usage
	guessed float64
}

// meter returns opts with models that are paid for from the budget.
func (p *budget) meter(opts Options) Options {
	if decider := opts.Decider; decider != nil {
		opts.Decider = turnout.DeciderFunc(func(ctx context.Context, req turnout.Request) (turnout.Response, error) {
			response, err := decider.Decide(ctx, req)
			p.pay(response.Usage, cost.Decision)
			return response, err
		})
	}
	if opts.Planner != nil {
		opts.Planner = paidPlanner{opts.Planner, p}
	}
	return opts
}

type paidPlanner struct {
	planner reflex.Planner[Sensors]
	budget  *budget
}

func (p paidPlanner) Plan(ctx context.Context, b reflex.Briefing[Sensors]) (reflex.Plan, turnout.Usage, error) {
	plan, usage, err := p.planner.Plan(ctx, b)
	p.budget.pay(usage, cost.Text)
	return plan, usage, err
}

func (p *budget) pay(u turnout.Usage, rate cost.Rate) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.usage, p.guessed = p.usage.Plus(u), p.guessed+rate.Unstated(u)
	if p.usage.CostUSD+p.guessed >= p.limit {
		p.stop(ErrSpent)
	}
}

func (p *budget) spent() turnout.Usage {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.usage
}

func (p *budget) reached() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.guessed > 0 {
		return fmt.Sprintf("the spending cap of $%g was reached, by an estimate for a host that states no price,", p.limit)
	}
	return fmt.Sprintf("the spending cap of $%g was reached", p.limit)
}
