package app

import (
	"context"
	"errors"
	"fmt"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/reflex/lab"
)

// A LabRun is the totals of one set-up's missions.
type LabRun struct {
	Version int `json:"version"`
	lab.Outcome
	// MeanArrival is null if no drone arrived.
	MeanArrival *float64  `json:"mean_arrival_s"`
	Name        string    `json:"name"`
	Setup       lab.Setup `json:"setup"`
	Seeds       lab.Seeds `json:"seeds"`
	lab.Credit
	lab.Models
	Spent   turnout.Usage `json:"spent"`
	Stopped string        `json:"stopped,omitempty"`
}

const labRunVersion = 1

// Run flies a sweep of one set-up, and sums it up.
func (l Lab) Run(ctx context.Context, sweep lab.Sweep) (*LabRun, error) {
	flown, err := l.Fly(ctx, sweep)
	if err != nil {
		return nil, err
	}
	series := flown.Series[0]
	if len(series.Flights) == 0 {
		return nil, fault.Invalid(fmt.Errorf("%s; raise it to fly a whole mission", flown.Stopped))
	}
	run := l.sumUp(series.Setup, lab.Seeds{First: sweep.Seeds.First, Last: series.Flights[len(series.Flights)-1].Seed}, series.Total())
	run.Spent, run.Stopped = flown.Spent, flown.Stopped
	return run, nil
}

func (l Lab) sumUp(setup lab.Setup, seeds lab.Seeds, total lab.Outcome) *LabRun {
	return &LabRun{
		Version: labRunVersion, Outcome: total, MeanArrival: total.MeanArrival(), Name: setup.String(), Setup: setup, Seeds: seeds,
		Credit: l.Models.Credit(setup, total), Models: l.Models,
	}
}

// A LabReplay is what a mission's log says, and whether its actions really lead to that.
type LabReplay struct {
	Identical bool `json:"identical"`
	*LabRun
}

// ReplayMission flies the log in a file again.
func ReplayMission(path string) (*LabReplay, error) {
	log, err := lab.ReadLog(path)
	if err != nil {
		return nil, err
	}
	if err = log.Replay(nil); err != nil && !errors.Is(err, lab.ErrDiverged) {
		return nil, err
	}
	run := Lab{Models: log.Models}.sumUp(log.Setup, lab.Seeds{First: log.Seed, Last: log.Seed}, log.Outcome)
	return &LabReplay{Identical: err == nil, LabRun: run}, nil
}
