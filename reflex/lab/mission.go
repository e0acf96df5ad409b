package lab

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/turnout/turnout/reflex"
)

// After a failure the model is left alone for a while, so that the drones do not
// coast to its deadline round after round. The while doubles until it answers.
const firstRest, longestRest = time.Second, 30 * time.Second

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

	retries   int // of the last request, which the next makes up for in pace
	fault     string
	rest      time.Duration
	restUntil time.Duration

	tally Outcome
	log   *Log
}

// A Round is one decision for every drone that was flying.
type Round struct {
	// Asked and Flown are steps. Drones are the indexes of those that the picks are for.
	Asked  int   `json:"asked"`
	Flown  int   `json:"flown"`
	Drones []int `json:"drones"`
	// Lead is the steps of latency that the projections allowed for.
	Lead int `json:"lead"`
	reflex.Round
}

type answer struct {
	round reflex.Round
	took  time.Duration
	err   error
}

// NewMission returns a mission at its start.
func NewMission(setup Setup, seed uint64, opts Options) (*Mission, error) {
	setup, err := setup.Settled()
	if err != nil {
		return nil, err
	}
	m := &Mission{setup: setup, opts: opts, chance: newStream(seed, pilotStream), cockpits: make([]cockpit, setup.Drones), latency: setup.latency(0)}
	m.controller = reflex.Controller{Mission: missionWords, Deadline: opts.Deadline, NoShield: setup.NoShield}
	if setup.Pilot == Model {
		if m.controller.Decider = opts.Decider; opts.Decider == nil {
			return nil, errors.New("the model pilot needs a hosted decision model")
		}
	}
	if m.adviser, err = setup.adviser(opts); err != nil {
		return nil, err
	}
	m.world = setup.Scenario.world(seed, setup.Drones, setup.Unknown)
	m.world.LastStep = setup.Seconds * StepsPerSecond
	if m.start = m.world.Clone(); opts.Record {
		m.log = &Log{Version: LogVersion, Setup: setup, Seed: seed, Start: m.start}
	}
	return m, nil
}

// latency returns the steps that a decision takes, if the model took some time over it.
func (s Setup) latency(took time.Duration) int {
	if s.LatencyMS != nil {
		return steps(time.Duration(*s.LatencyMS) * time.Millisecond)
	}
	return max(latencySteps, steps(took))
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
	if m.world.advance(); m.open != nil && m.answer == nil && m.world.Done() {
		m.tally.spent(m.open.Round) // it was paid for, though it came too late
	}
	return nil
}

// ask opens a round.
func (m *Mission) ask(ctx context.Context) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	w := m.world
	m.open, m.nextAsk = &Round{Asked: w.Step, Lead: m.latency}, w.Step+decisionSteps
	consults := m.setup.Pilot == Model && w.Time() >= m.restUntil
	if m.agents = m.agents[:0]; consults {
		m.agents = nil // a request that is given up on may still read them
	}
	for i := range w.Drones {
		if w.Drones[i].Status == Flying {
			m.open.Drones, m.agents = append(m.open.Drones, i), append(m.agents, m.agent(i, consults))
		}
	}

	var a answer
	switch {
	case consults:
		return m.consult(ctx)
	case m.setup.Pilot == Model:
		a.round, a.err = m.controller.TakeOver(m.agents, m.fault)
	default:
		a.round, a.err = m.controller.Decide(ctx, m.agents)
	}
	return m.answered(a)
}

// agent returns a drone as the controller is told of it, with code's choice for it.
func (m *Mission) agent(drone int, worded bool) reflex.Agent {
	c, id := &m.cockpits[drone], m.world.Drones[drone].ID
	advice := m.adviser.Advice(m.world.Time(), id)
	c.read(m.world, drone, m.latency, advice)
	a := reflex.Agent{ID: id, Options: c.options, Advice: advice}
	switch m.setup.Pilot {
	case Baseline:
		a.Fallback = c.baseline()
	case Random:
		a.Fallback = c.random(m.chance)
	default:
		a.Fallback = c.rules()
	}
	if worded {
		a.Observation, a.Options = c.observation(), c.worded()
	}
	return a
}

// read fills a cockpit for an action that will be flown lead steps from now.
func (c *cockpit) read(w *World, drone, lead int, advice *reflex.Advice) {
	c.now = w.sense(drone, c.now.Contacts)
	c.then = c.now.ahead(duration(lead).Seconds(), c.then.Contacts)
	c.options, c.interval = c.then.options(c.options), duration(max(decisionSteps, lead)).Seconds()
	if c.plan, c.advised = unadvised, advice != nil; c.advised {
		c.plan = advice.Plan
	}
}

func (m *Mission) consult(ctx context.Context) error {
	for n := 0; n <= m.retries && m.opts.Pace != nil; n++ {
		if err := m.opts.Pace(ctx); err != nil {
			return err
		}
	}
	answers, agents := make(chan answer, 1), m.agents
	m.answer = answers
	go func() {
		start := time.Now()
		round, err := m.controller.Decide(ctx, agents)
		answers <- answer{round, time.Since(start), err}
	}()
	return nil
}

// listen takes the model's answer. Unless the mission is live, the clock stands
// still until it comes, and the drones then coast for as long as it took.
func (m *Mission) listen() error {
	if m.answer == nil || m.opts.Live && len(m.answer) == 0 {
		return nil
	}
	a := <-m.answer
	m.retries = max(a.round.Requests-1, 0)
	if m.answer, m.fault = nil, a.round.Fault; m.fault == "" {
		m.rest = 0
	} else {
		m.rest = min(max(2*m.rest, firstRest), longestRest)
		m.restUntil = duration(m.open.Asked) + a.took + m.rest
	}
	return m.answered(a)
}

func (m *Mission) answered(a answer) error {
	m.open.Round, m.open.Flown = a.round, max(m.world.Step, m.open.Asked+m.setup.latency(a.took))
	if m.latency = m.open.Flown - m.open.Asked; a.round.Fault != "" {
		m.latency = m.setup.latency(0) // code flies the next round
	}
	return a.err
}

// fly carries out the open round. The shield looks again at each drone in turn,
// so it sees what those before it have just done.
func (m *Mission) fly(ctx context.Context) {
	w, round := m.world, m.open
	for i, drone := range round.Drones {
		if w.Drones[drone].Status != Flying {
			continue
		}
		c, pick := &m.cockpits[drone], &round.Picks[i]
		if !m.setup.NoShield {
			if c.now = w.sense(drone, c.now.Contacts); c.now.judge(Action(pick.Option)).Unsafe {
				*pick = m.controller.Recheck(*pick, c.now.options(c.options))
			}
		}
		w.act(drone, Action(pick.Option))
		m.tally.flew(*pick)
		if m.adviser.Planner != nil && m.adviser.Note(ctx, w.Time(), *pick, c.now.remaining(), func() Sensors { return w.Sense(drone) }) {
			m.tally.Escalations++
		}
	}
	m.tally.spent(round.Round)
	if m.open = nil; m.log != nil {
		m.log.Rounds = append(m.log.Rounds, *round)
	}
}

func (m *Mission) consulted(c reflex.Consultation) {
	if m.tally.Usage = m.tally.Usage.Plus(c.Usage); c.Fault == "" {
		m.tally.Plans++
	} else {
		m.tally.PlanFaults, m.tally.PlanFault = m.tally.PlanFaults+1, cmp.Or(m.tally.PlanFault, c.Fault)
	}
	if m.log != nil {
		m.log.Consultations = append(m.log.Consultations, c)
	}
}
