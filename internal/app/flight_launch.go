package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/reflex/lab"
)

const (
	// maxFlights is more tabs than anybody watches. Each flight keeps its logs in memory.
	maxFlights = 8
	// flightGrace is how long a flight waits to be followed again. It stands still meanwhile, and so costs nothing.
	flightGrace = 10 * time.Minute
)

// Flights are the missions that the studio's Lab screen shows.
type Flights struct {
	labJobs[*Flight]
	providers *Providers
}

func newFlights(providers *Providers) *Flights {
	return &Flights{labJobs[*Flight]{noun: "mission", room: maxFlights, grace: flightGrace}, providers}
}

// A Lineup is some set-ups that are to fly the same fields.
type Lineup struct {
	Scenario string      `json:"scenario,omitempty" enum:"seeded,curated" doc:"For the set-ups that have none of their own."`
	Setups   []lab.Setup `json:"setups" minItems:"1" nullable:"false"`
}

func (l Lineup) settled() (setups []lab.Setup, err error) {
	if len(l.Setups) > lab.MaxSetups {
		return nil, fault.Invalid(fmt.Errorf("there are %d set-ups; give %d at most", len(l.Setups), lab.MaxSetups))
	}
	setups = slices.Clone(l.Setups)
	for i, setup := range setups {
		setup.Scenario = cmp.Or(setup.Scenario, lab.BuiltIn(l.Scenario))
		if setups[i], err = setup.Settled(); err != nil {
			return nil, fault.Invalid(err)
		}
	}
	return setups, nil
}

// A FlightSpec is one set-up, or two to fly side by side.
type FlightSpec struct {
	Lineup
	Seed  uint64  `json:"seed" maximum:"9007199254740991"`
	Speed float64 `json:"speed,omitempty" minimum:"0.25" maximum:"16" doc:"Times real time, if only code flies."`
}

// LabModels names the models that a mission would be given. One that it could not have is left out.
type LabModels struct {
	Decider string `json:"decider,omitempty"`
	Planner string `json:"planner,omitempty"`
}

func modelsOf(setup lab.Setup, models lab.Models) (named LabModels) {
	if setup.Pilot == lab.Model {
		named.Decider = strings.TrimSpace(models.Provider + " " + models.Model)
	}
	if setup.Planner == lab.LLM {
		named.Planner = models.PlannerModel
	}
	return named
}

// Models says which models the provider in use has for a mission.
func (f *Flights) Models(ctx context.Context) LabModels {
	named := func(setup lab.Setup) LabModels {
		l, _ := f.providers.Lab(ctx, "", setup) // one that fails has no models
		return modelsOf(setup, l.Models)
	}
	return LabModels{named(lab.Setup{Pilot: lab.Model}).Decider, named(lab.Setup{Planner: lab.LLM}).Planner}
}

func (f *Flights) prepare(ctx context.Context, spec FlightSpec) (*Flight, error) {
	if len(spec.Setups) > 2 {
		return nil, fault.Invalid(fmt.Errorf("%d set-ups cannot fly side by side; give one or two, or compare them", len(spec.Setups)))
	}
	setups, err := spec.settled()
	if err != nil {
		return nil, err
	}
	l, err := f.providers.Lab(ctx, "", setups...)
	if err != nil {
		return nil, err
	}
	l.Options.Live, l.Options.Record = true, true
	flight := &Flight{models: l.Models, state: FlightState{Seed: spec.Seed, Status: flightReady, Speed: 1}}
	for _, setup := range setups {
		mission, err := lab.NewMission(setup, spec.Seed, l.Options)
		if err != nil {
			return nil, fault.Invalid(err)
		}
		flight.missions = append(flight.missions, mission)
		flight.addTrack(mission.Log(), Tape{})
		flight.record(len(flight.missions) - 1)
	}
	return flight, flight.Steer(FlightControls{Speed: spec.Speed})
}

// Preview returns a flight's start, and keeps nothing.
func (f *Flights) Preview(ctx context.Context, spec FlightSpec) (FlightNews, error) {
	flight, err := f.prepare(ctx, spec)
	if err != nil {
		return FlightNews{}, err
	}
	news, _ := flight.Reader()()
	return news, nil
}

// Launch starts a flight, which moves only while somebody follows it.
func (f *Flights) Launch(ctx context.Context, spec FlightSpec) (FlightState, error) {
	flight, err := f.prepare(ctx, spec)
	if err != nil {
		return FlightState{}, err
	}
	flight.state.Status = flightFlying
	return f.keep(ctx, flight, flight.fly)
}

// Open shows a log as a flight, if its actions really lead to its end.
func (f *Flights) Open(ctx context.Context, text []byte) (FlightState, error) {
	log, err := lab.ParseLog("the file", text)
	if err != nil {
		return FlightState{}, fault.Invalid(err)
	}
	tape, err := tapeOf(log)
	if errors.Is(err, lab.ErrDiverged) {
		err = fmt.Errorf("%w: it was edited, or written by a Turnout whose physics differ", err)
	}
	if err == nil {
		log.Setup, err = log.Setup.Settled()
	}
	if err != nil {
		return FlightState{}, fault.Invalid(err)
	}
	flight := &Flight{models: log.Models, state: FlightState{Seed: log.Seed, Status: flightReplayed, Speed: 1}}
	flight.addTrack(log, tape)
	return f.keep(ctx, flight, func(context.Context) {})
}

func (f *Flights) keep(ctx context.Context, flight *Flight, work func(context.Context)) (state FlightState, err error) {
	state = flight.state
	state.ID, err = f.add(ctx, flight, work)
	return state, err
}
