package lab

import (
	"context"
	"errors"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/reflex"
)

// Options give a mission its models, and say how it is run.
type Options struct {
	// Decider is needed by the [Model] pilot, and Planner by the [LLM] planner.
	Decider turnout.Decider
	Planner reflex.Planner[Sensors]
	// Deadline is how long the drones coast for the model; by default, [reflex.DefaultDeadline].
	Deadline time.Duration
	// Pace, if set, is called before each request to the Decider, and may wait to
	// keep within a rate. The wait does not count as latency. An error ends the mission.
	Pace func(context.Context) error
	// Live is for a caller who steps in real time: a step never waits for a model.
	Live bool
	// Record keeps a [Log].
	Record bool
}

// LLMPlanner returns the [LLM] planner, with w as its text model.
func LLMPlanner(w turnout.Writer) reflex.Planner[Sensors] { return reflex.LLM[Sensors](w, worldWords) }

func (s Setup) adviser(opts Options) (*reflex.Adviser[Sensors], error) {
	a := &reflex.Adviser[Sensors]{Gate: s.Gate, Lasts: time.Duration(s.AdviceSeconds * float64(time.Second)), Delay: keylessPlanDelay}
	switch s.Planner {
	case Route:
		a.Planner = reflex.PlannerFunc[Sensors](planRoute)
	case Cautious:
		a.Planner = reflex.AlwaysCautious[Sensors]()
	case LLM:
		if opts.Planner == nil {
			return nil, errors.New("the llm planner needs a text model")
		}
		a.Planner, a.Delay = opts.Planner, 0
	}
	return a, nil
}
