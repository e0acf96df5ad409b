package lab

import (
	"math"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/reflex"
)

// A Pilot is who picks the actions. All but [Model] are code.
type Pilot string

// The pilots.
const (
	Rules    Pilot = "rules"    // searches short manoeuvres; the default
	Baseline Pilot = "baseline" // the Reflex Autonomy Lab's keyless rules
	Random   Pilot = "random"
	Model    Pilot = "model" // a hosted decision model, with Rules to fall back on
)

// Pilots returns the pilots.
func Pilots() []Pilot { return []Pilot{Rules, Baseline, Random, Model} }

// unadvised is how a drone flies while it has no advice.
var unadvised = reflex.Plan{Mode: reflex.Transit, Side: reflex.Right, SafetyDistance: 45}

// A cockpit is all that a pilot of one drone has.
type cockpit struct {
	// now is what the sensors read, and then what they will when the action is flown.
	now, then Sensors
	options   []reflex.Option
	plan      reflex.Plan
	advised   bool
	// interval is the seconds from one decision to the next.
	interval float64
}

// read fills a cockpit for an action that will be flown lead steps from now.
func (c *cockpit) read(w *World, drone, lead int, advice *reflex.Advice) {
	c.now = w.sense(drone, c.now.Contacts)
	c.then = c.now.ahead(duration(lead).Seconds(), c.then.Contacts)
	c.options, c.interval = c.then.options(c.options), duration(max(decisionSteps, lead)).Seconds()
	c.plan, c.advised = unadvised, advice != nil
	if c.advised {
		c.plan = advice.Plan
	}
}

// weigh returns the cheapest option. One that costs scale more is e times less
// likely, and the confidence is the lead over the next.
func (c *cockpit) weigh(scale float64, cost func(Action) float64) reflex.Choice {
	chances, best := make(turnout.Distribution, len(c.options)), 0
	for i, o := range c.options {
		chances[i] = turnout.Probability{Outcome: o.ID, P: cost(Action(o.ID))} // a cost, for now
		if chances[i].P < chances[best].P {
			best = i
		}
	}
	least, sum, next := chances[best].P, 0.0, 0.0
	for i := range chances {
		// No option is so unlikely that it ties with a worse one, as a veto falls back on their order.
		behind := (chances[i].P - least) / scale
		chances[i].P = max(math.Exp(-behind), 1e-9/(1+behind))
		if sum += chances[i].P; i != best {
			next = max(next, chances[i].P)
		}
	}
	for i := range chances {
		chances[i].P /= sum
	}
	return reflex.Choice{Option: chances[best].Outcome, Confidence: (1 - next) / sum, Probabilities: chances}
}

// random gives each option a random rank, so that a veto too falls back on chance.
func (c *cockpit) random(chance stream) reflex.Choice {
	const flat = 100
	return c.weigh(flat, func(Action) float64 { return chance.between(0, 1) })
}
