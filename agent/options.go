package agent

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/turnout/turnout"
)

// The default budgets. Most tasks take under ten steps and as many seconds.
const (
	DefaultMaxSteps = 24
	DefaultMaxTime  = 3 * time.Minute
	// DefaultMaxCostUSD is hundreds of times what a run costs on Jev.
	DefaultMaxCostUSD = 1.0
)

const (
	// defaultPatience covers a save that a page confirms a moment later.
	defaultPatience = 2 * time.Second
	// defaultRiskThreshold closes the gate on anything more likely irreversible than not.
	defaultRiskThreshold = 0.5
)

// Options adjust a run. Only Decider is required.
type Options struct {
	Decider turnout.Decider
	// Writer, if set, writes a field's text when no given value fits.
	Writer turnout.Writer
	// NoTyping forbids typing anything but secrets.
	NoTyping bool

	// Irreversible says what becomes of an action that cannot be taken back.
	Irreversible Permission
	// Approve is who [Ask] asks. Without it, Ask refuses. The clock stops meanwhile.
	Approve func(ctx context.Context, risk Risk) (bool, error)
	// RiskThreshold is the probability from which the model's doubt closes the
	// gate; by default, 0.5.
	RiskThreshold float64

	MaxSteps   int
	MaxTime    time.Duration
	MaxCostUSD float64
	// Patience is how long checks are given to come true once the policy is
	// done; by default, two seconds.
	Patience time.Duration

	// OnEvent, if set, is called with each event, in order, before the run goes on.
	OnEvent func(Event)
}

func (o Options) withDefaults() (Options, error) {
	o.Irreversible = cmp.Or(o.Irreversible, Refuse)
	o.RiskThreshold = cmp.Or(o.RiskThreshold, defaultRiskThreshold)
	o.MaxSteps = cmp.Or(o.MaxSteps, DefaultMaxSteps)
	o.MaxTime = cmp.Or(o.MaxTime, DefaultMaxTime)
	o.MaxCostUSD = cmp.Or(o.MaxCostUSD, DefaultMaxCostUSD)
	o.Patience = cmp.Or(o.Patience, defaultPatience)
	switch {
	case o.Irreversible != Refuse && o.Irreversible != Ask && o.Irreversible != Allow:
		return o, fmt.Errorf("irreversible actions cannot be set to %q; use refuse, ask or allow", o.Irreversible)
	case !(o.RiskThreshold > 0 && o.RiskThreshold <= 1):
		return o, fmt.Errorf("the risk threshold is %v; it must be from 0 to 1", o.RiskThreshold)
	case o.MaxSteps < 0 || o.MaxTime < 0 || !(o.MaxCostUSD > 0):
		return o, fmt.Errorf("the budgets are %d steps, %s and $%v; each must be above 0", o.MaxSteps, o.MaxTime, o.MaxCostUSD)
	}
	return o, nil
}
