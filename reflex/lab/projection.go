package lab

import (
	"math"

	"github.com/turnout/turnout/reflex"
)

const (
	// horizon is how far ahead an action is projected for a pilot.
	horizon = 8.0
	// shieldHorizon is how far ahead the shield looks. It leaves room to turn or back away.
	shieldHorizon = 2.0
	// An object keeps its course, and needs little room. A drone may turn, so its
	// margin widens with each second ahead.
	objectMargin           = 3.0
	peerMargin, peerSpread = 4.0, 6.0
	// soonest is added to the seconds that a danger is divided by, so that it stays finite.
	soonest = 0.3
)

// A projection is where one action leads, if everything then flies straight.
type projection struct {
	// Clearance is the least room to any contact, which is Contact, after When seconds.
	Clearance, When float64
	Contact         *Contact
	// Wall is the room from the end of the path to the nearest wall; less than 0 beyond it.
	Wall float64
	// Seconds is the horizon, or the time of arrival if Arrives.
	Seconds float64
	Arrives bool
}

func (s *Sensors) project(a Action) projection {
	v := s.after(a).thrust()
	p := projection{Clearance: math.Inf(1), Seconds: horizon}
	if arrival := entry(s.At.minus(s.Destination), v, DestinationRadius); arrival < horizon {
		p.Seconds, p.Arrives = arrival, true
	}
	for i := range s.Contacts {
		c := &s.Contacts[i]
		if when, distance := closest(c.At.minus(s.At), c.Velocity.minus(v), p.Seconds); distance-c.reach() < p.Clearance {
			p.Clearance, p.When, p.Contact = distance-c.reach(), when, c
		}
	}
	end := s.At.plus(v.times(p.Seconds))
	p.Wall = min(end.X-minX, maxX-end.X, end.Y-minY, maxY-end.Y)
	return p
}

// A stretch is a straight part of a path, which starts some seconds from now.
type stretch struct {
	from, velocity Vec
	start, lasts   float64
}

// glide calls visit with each stretch of the way that a motion takes from start
// on: straight to a wall, and then along it, until it arrives or until end.
func (s *Sensors) glide(m Motion, start, end float64, visit func(stretch)) {
	for range 3 { // in the open, along a wall, in a corner
		part := stretch{from: m.At, velocity: m.velocity(), start: start, lasts: end - start}
		wall := min(timeToWall(m.At.X, part.velocity.X, minX, maxX), timeToWall(m.At.Y, part.velocity.Y, minY, maxY))
		arrival := entry(m.At.minus(s.Destination), part.velocity, DestinationRadius)
		if wall >= part.lasts || arrival <= wall {
			part.lasts = min(part.lasts, arrival)
			visit(part)
			return
		}
		part.lasts = wall
		visit(part)
		m, start = m.coasted(wall+1e-9), start+wall
	}
}

func timeToWall(at, speed, low, high float64) float64 {
	switch {
	case speed > 0:
		return (high - at) / speed
	case speed < 0:
		return (low - at) / speed
	}
	return math.Inf(1)
}

// pass returns when a stretch comes closest to a contact, and the room that it then leaves.
func (p *stretch) pass(c *Contact) (when, room float64) {
	when, distance := closest(c.At.plus(c.Velocity.times(p.start)).minus(p.from), c.Velocity.minus(p.velocity), p.lasts)
	return p.start + when, distance - c.reach()
}

// judge returns an action as the shield sees it. Its danger is how far it cuts into
// a contact's margin, the sooner the worse; if it is safe, that is less than 0.
func (s *Sensors) judge(a Action) reflex.Option {
	danger := -float64(SensorRange)
	s.glide(s.after(a), 0, shieldHorizon, func(part stretch) {
		for i := range s.Contacts {
			c := &s.Contacts[i]
			when, room := part.pass(c)
			margin := objectMargin
			if c.Class == Peer {
				margin = peerMargin + peerSpread*when
			}
			shortfall := margin - room
			if shortfall > 0 && when == 0 { // it is too near already, and this draws away
				shortfall = 0
			} else if shortfall > 0 {
				shortfall /= when + soonest
			}
			if shortfall > danger {
				danger = shortfall
			}
		}
	})
	return reflex.Option{ID: string(a), Unsafe: danger > 0, Danger: danger}
}

// options returns the actions that have a point, judged by the shield, in room if they fit.
func (s *Sensors) options(room []reflex.Option) []reflex.Option {
	options, wayAhead := room[:0], false
	for _, a := range actions {
		const slack = 0.01
		switch {
		case a == Accelerate && s.Speed > topSpeed-slack, a == Decelerate && s.Speed < leastSpeed+slack:
		case a == Scan && !s.seesUnknown(), a == Retreat && wayAhead:
		default:
			option := s.judge(a)
			options = append(options, option)
			if !wayAhead && !option.Unsafe && a != Accelerate && a != Scan {
				p := s.project(a)
				wayAhead = p.Clearance >= 0 && p.Wall >= 0
			}
		}
	}
	return options
}
