package lab

import (
	"context"
	"time"

	"github.com/turnout/turnout/reflex"
)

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

// An answer is the picks for a round, and how long a model took over them.
type answer struct {
	round reflex.Round
	took  time.Duration
	err   error
}

// ask opens a round. Code answers it at once, and a model in its own time.
func (m *Mission) ask(ctx context.Context) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	w := m.world
	m.open, m.nextAsk = &Round{Asked: w.Step, Lead: m.latency}, w.Step+decisionSteps
	asksModel := m.setup.Pilot == Model && w.Time() >= m.model.restUntil
	m.agents = m.agents[:0]
	if asksModel {
		m.agents = nil // a request that is given up on may still read them
	}
	for i := range w.Drones {
		if w.Drones[i].Status != Flying {
			continue
		}
		agent := m.agent(i)
		if asksModel {
			agent.Observation, agent.Options = m.cockpits[i].observation(), m.cockpits[i].worded()
		}
		m.open.Drones, m.agents = append(m.open.Drones, i), append(m.agents, agent)
	}

	var a answer
	switch {
	case asksModel:
		return m.askModel(ctx)
	case m.setup.Pilot == Model:
		a.round, a.err = m.controller.TakeOver(m.agents, m.model.fault)
	default:
		a.round, a.err = m.controller.Decide(ctx, m.agents)
	}
	return m.answered(a)
}

// agent returns a drone as the controller is told of it, with code's choice for it.
func (m *Mission) agent(drone int) reflex.Agent {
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
	return a
}

// answered gives the open round its picks, and the step at which to fly them.
func (m *Mission) answered(a answer) error {
	m.open.Round = a.round
	m.open.Flown = max(m.world.Step, m.open.Asked+m.setup.latency(a.took))
	m.latency = m.open.Flown - m.open.Asked
	if a.round.Fault != "" {
		m.latency = m.setup.latency(0) // code flies the next round
	}
	return a.err
}

// fly carries out the open round. The shield looks again at each drone in turn,
// so it sees what those before it have just done.
func (m *Mission) fly(ctx context.Context) {
	w, round := m.world, m.open
	m.open = nil
	for i, drone := range round.Drones {
		if w.Drones[drone].Status != Flying {
			continue
		}
		c, pick := &m.cockpits[drone], &round.Picks[i]
		if !m.setup.NoShield {
			c.now = w.sense(drone, c.now.Contacts)
			if c.now.judge(Action(pick.Option)).Unsafe {
				*pick = m.controller.Recheck(*pick, c.now.options(c.options))
			}
		}
		w.act(drone, Action(pick.Option))
		m.tally.flew(*pick)
		senses := func() Sensors { return w.Sense(drone) }
		if m.adviser.Planner != nil && m.adviser.Note(ctx, w.Time(), *pick, c.now.remaining(), senses) {
			m.tally.Escalations++
		}
	}
	m.tally.spent(round.Round)
	if m.log != nil {
		m.log.Rounds = append(m.log.Rounds, *round)
	}
}
