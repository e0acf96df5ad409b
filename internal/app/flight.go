package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/reflex/lab"
)

// longestTick is the most time that a flight makes up for when the server has been held up.
const longestTick = 100 * time.Millisecond

// How a flight stands.
const (
	flightReady    = "ready"
	flightFlying   = "flying"
	flightPaused   = "paused"
	flightEnded    = "ended"
	flightStopped  = "stopped"
	flightReplayed = "replayed"
)

// A Flight is one mission, or two in lockstep on one seed. Each is a track.
type Flight struct {
	labJob
	models   lab.Models
	missions []*lab.Mission // are for fly alone; others read the logs and tapes

	state    FlightState
	revision int // of the state
	logs     []*lab.Log
	tapes    []Tape
}

// A FlightState is all of a flight but its tapes.
type FlightState struct {
	ID     string  `json:"id"`
	Seed   uint64  `json:"seed"`
	Status string  `json:"status" enum:"ready,flying,paused,ended,stopped,replayed"`
	Speed  float64 `json:"speed"`
	Error  string  `json:"error,omitempty"`
	Tracks []Track `json:"tracks"`
}

func (s FlightState) underWay() bool { return s.Status == flightFlying || s.Status == flightPaused }

// A Track is one of a flight's missions. Its set-up has the gate that holds now.
type Track struct {
	Setup lab.Setup  `json:"setup"`
	Start *lab.World `json:"start"`
	LabModels
}

func (f *Flight) addTrack(log *lab.Log, tape Tape) {
	f.state.Tracks = append(f.state.Tracks, Track{log.Setup, log.Start, modelsOf(log.Setup, f.models)})
	f.logs, f.tapes = append(f.logs, log), append(f.tapes, tape)
}

// record brings a track's log and tape up to its mission.
func (f *Flight) record(track int) {
	mission := f.missions[track]
	log := mission.Log()
	log.Models = f.models
	f.change(func() {
		f.logs[track] = log
		f.tapes[track].addFrame(mission.World(), mission.Planning)
		f.tapes[track].addRounds(log)
	})
}

// fly steps the missions in time with the clock, while they are followed and not paused.
func (f *Flight) fly(ctx context.Context) {
	tick := time.NewTicker(time.Second / lab.StepsPerSecond)
	defer tick.Stop()
	var err error
	for last, owed := time.Now(), 0.0; err == nil && !f.ended(); {
		now := <-tick.C
		if state := f.State(); state.Status == flightFlying && f.followed() {
			owed += min(now.Sub(last), longestTick).Seconds() * state.Speed * lab.StepsPerSecond
			for ; owed >= 1 && err == nil; owed-- {
				err = f.step(ctx, state.Tracks)
			}
		}
		last = now
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
	}
	f.change(func() {
		f.revision++
		f.state.Status, f.state.Error = ending("mission", err)
	})
}

// ending returns the status of a mission or a comparison that has ended with err, and what to tell of that.
func ending(noun string, err error) (status, problem string) {
	switch {
	case err == nil:
		return flightEnded, ""
	case errors.Is(err, context.Canceled):
		return flightStopped, ""
	}
	return flightStopped, fmt.Sprintf("The %s did not end: %v", noun, err)
}

func (f *Flight) ended() bool {
	return !slices.ContainsFunc(f.missions, func(m *lab.Mission) bool { return !m.World().Done() })
}

func (f *Flight) step(ctx context.Context, tracks []Track) error {
	for i, mission := range f.missions {
		if mission.World().Done() {
			continue
		}
		mission.SetGate(tracks[i].Setup.Gate)
		if err := mission.Step(ctx); err != nil {
			return err
		}
		if inFrame(mission.World()) {
			f.record(i)
		}
	}
	return nil
}

// State returns how the flight stands.
func (f *Flight) State() FlightState {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.state
}

// FlightControls change a flight that is under way. What is left out stays as it is.
type FlightControls struct {
	Paused *bool     `json:"paused,omitempty"`
	Stop   bool      `json:"stop,omitempty"`
	Speed  float64   `json:"speed,omitempty" minimum:"0.25" maximum:"16"`
	Gates  []float64 `json:"gates,omitempty" doc:"One for each track."`
}

// Steer applies the controls. A flight that has ended takes no notice of them.
func (f *Flight) Steer(c FlightControls) error {
	tracks := slices.Clone(f.State().Tracks)
	if c.Speed != 0 && c.Speed != 1 && slices.ContainsFunc(tracks, func(t Track) bool { return t.Setup.NeedsModel() }) {
		return fault.Invalid(errors.New("a mission with a model flies in real time, or its latency would be false; leave the speed at 1"))
	}
	if c.Gates != nil && (len(c.Gates) != len(tracks) || slices.Min(c.Gates) <= 0 || slices.Max(c.Gates) > 1) {
		return fault.Invalid(fmt.Errorf("give a gate between 0 and 1 for each of the %d tracks", len(tracks)))
	}
	f.change(func() {
		if !f.state.underWay() && f.state.Status != flightReady {
			return
		}
		f.revision++
		for i, gate := range c.Gates {
			tracks[i].Setup.Gate, f.state.Tracks = gate, tracks
		}
		if c.Speed != 0 {
			f.state.Speed = c.Speed
		}
		switch {
		case c.Stop:
			f.cancel(nil)
		case c.Paused != nil && *c.Paused:
			f.state.Status = flightPaused
		case c.Paused != nil:
			f.state.Status = flightFlying
		}
	})
	return nil
}
