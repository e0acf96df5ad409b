package reflex

import (
	"context"
	"fmt"

	"github.com/turnout/turnout"
)

// MaxSafetyDistance bounds what a planner may ask for.
const MaxSafetyDistance = 300

// A Mode is how boldly to go.
type Mode string

// The modes.
const (
	Transit  Mode = "TRANSIT"
	Cautious Mode = "CAUTIOUS_BYPASS"
)

// A Side is where to pass an obstacle.
type Side string

// The sides.
const (
	Left  Side = "left"
	Right Side = "right"
)

// A Plan is a way of going about things. It has no room for an action.
type Plan struct {
	Mode Mode `json:"mode"`
	Side Side `json:"side"`
	// SafetyDistance is in the simulator's own unit.
	SafetyDistance float64 `json:"safety_distance"`
	Scan           bool    `json:"scan"`
	// Rationale is for people. No reflex reads it.
	Rationale string `json:"rationale"`
}

// Check fails if a plan is not one that a reflex could follow.
func (p Plan) Check() error {
	switch {
	case p.Mode != Transit && p.Mode != Cautious:
		return fmt.Errorf("the mode is %.40q; it must be %s or %s", p.Mode, Transit, Cautious)
	case p.Side != Left && p.Side != Right:
		return fmt.Errorf("the side is %.40q; it must be left or right", p.Side)
	case !(p.SafetyDistance >= 0 && p.SafetyDistance <= MaxSafetyDistance):
		return fmt.Errorf("the safety distance is %v; it must be from 0 to %d", p.SafetyDistance, MaxSafetyDistance)
	}
	return nil
}

// Advice is a plan for one agent, for a stated time. Times are seconds on the caller's clock.
type Advice struct {
	Agent string `json:"agent"`
	// Revision counts the agent's plans from 1.
	Revision int `json:"revision"`
	Plan
	From  float64 `json:"from_s"`
	Until float64 `json:"until_s"`
}

// A Briefing is what a planner is told about one agent, which senses S.
type Briefing[S any] struct {
	Agent string `json:"agent"`
	// Why is why advice is wanted.
	Why    Cause `json:"why"`
	Senses S     `json:"senses"`
	// Recent are the agent's last actions, the latest last.
	Recent []string `json:"recent_actions"`
}

// A Cause is a reason to ask for advice.
type Cause string

// The causes.
const (
	Unsure  Cause = "low_confidence"
	Stalled Cause = "no_progress"
)

// A Planner thinks about one agent, for as long as it likes. It is safe for concurrent use.
type Planner[S any] interface {
	Plan(ctx context.Context, b Briefing[S]) (Plan, turnout.Usage, error)
}

// PlannerFunc lets a function that costs nothing and cannot fail serve as a [Planner].
type PlannerFunc[S any] func(Briefing[S]) Plan

// Plan calls f.
func (f PlannerFunc[S]) Plan(_ context.Context, b Briefing[S]) (Plan, turnout.Usage, error) {
	return f(b), turnout.Usage{}, nil
}

// AlwaysCautious is the control among planners: it gives the same advice whatever
// the briefing. A planner is worth its cost only if it does better.
func AlwaysCautious[S any]() Planner[S] {
	return PlannerFunc[S](func(Briefing[S]) Plan {
		return Plan{Mode: Cautious, Side: Right, SafetyDistance: 85, Scan: true, Rationale: "The same advice for every case."}
	})
}
