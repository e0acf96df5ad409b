package lab

import (
	"context"
	"errors"
	"time"

	"github.com/turnout/turnout/reflex"
)

// A Mission is one flight, stepped by its caller. One goroutine uses it at a time.
type Mission struct {
	setup        Setup
	opts         Options
	start, world *World
	controller   reflex.Controller
	adviser      *reflex.Adviser[Sensors]
	chance       stream

	cockpits []cockpit // their lists are reused from round to round
	agents   []reflex.Agent
	open     *Round        // has been asked, and not yet flown
	answer   <-chan answer // to the open round, while the model is at it
	nextAsk  int
	latency  int // of the last round, which pilots expect again

	model modelHealth

	tally Outcome
	log   *Log
}

// NewMission returns a mission at its start.
func NewMission(setup Setup, seed uint64, opts Options) (*Mission, error) {
	setup, err := setup.Settled()
	if err != nil {
		return nil, err
	}
	m := &Mission{
		setup: setup, opts: opts, chance: newStream(seed, pilotStream), cockpits: make([]cockpit, setup.Drones), latency: setup.latency(0),
		controller: reflex.Controller{Mission: missionWords, Deadline: opts.Deadline, NoShield: setup.NoShield},
	}
	if setup.Pilot == Model {
		if opts.Decider == nil {
			return nil, errors.New("the model pilot needs a hosted decision model")
		}
		m.controller.Decider = opts.Decider
	}
	if m.adviser, err = setup.adviser(opts); err != nil {
		return nil, err
	}
	m.world = setup.Scenario.world(seed, setup.Drones, setup.Unknown)
	m.world.LastStep = setup.Seconds * StepsPerSecond
	m.start = m.world.Clone()
	if opts.Record {
		m.log = &Log{Version: LogVersion, Setup: setup, Seed: seed, Start: m.start}
	}
	return m, nil
}

// Fly flies a mission as fast as its models allow.
func Fly(ctx context.Context, setup Setup, seed uint64, opts Options) (Outcome, error) {
	m, err := NewMission(setup, seed, opts)
	if err != nil {
		return Outcome{}, err
	}
	err = m.Finish(ctx)
	return m.Outcome(), err
}

// Finish steps the mission to its end. It keeps to real time if the mission is live,
// and while a text model is planning, or the mission would be over before the advice came.
func (m *Mission) Finish(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	tick := time.NewTicker(duration(1))
	defer tick.Stop()
	for !m.world.Done() {
		if err := m.Step(ctx); err != nil {
			return err
		}
		if m.opts.Live || m.setup.Planner == LLM && m.adviser.Busy() {
			<-tick.C
		}
	}
	return nil
}

// World returns the field as it stands. It must not be changed, and the next step changes it.
func (m *Mission) World() *World { return m.world }

// SetGate changes the confidence below which the planner is asked.
func (m *Mission) SetGate(gate float64) { m.adviser.Gate = gate }

// Planning reports whether a drone is waiting for advice.
func (m *Mission) Planning(drone int) bool { return m.adviser.Planning(m.world.Drones[drone].ID) }

// Step moves the mission on by a sixtieth of a second. ctx bounds the requests
// that it starts, and so must outlast it. A model's failure is no error.
func (m *Mission) Step(ctx context.Context) error {
	if m.world.Done() {
		return nil
	}
	if m.adviser.Busy() {
		for _, c := range m.adviser.Collect(m.world.Time()) {
			m.consulted(c)
		}
	}
	for {
		if m.open == nil && m.world.Step >= m.nextAsk {
			if err := m.ask(ctx); err != nil {
				return err
			}
		}
		if err := m.listen(); err != nil {
			return err
		}
		if m.open == nil || m.answer != nil || m.world.Step < m.open.Flown {
			break
		}
		m.fly(ctx)
	}
	m.world.advance()
	if m.open != nil && m.answer == nil && m.world.Done() {
		m.tally.spent(m.open.Round) // it was paid for, though it came too late
	}
	return nil
}

func (m *Mission) consulted(c reflex.Consultation) {
	m.tally.consulted(c)
	if m.log != nil {
		m.log.Consultations = append(m.log.Consultations, c)
	}
}
