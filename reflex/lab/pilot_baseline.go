package lab

import (
	"math"

	"github.com/turnout/turnout/reflex"
)

// The baseline's rules are those of the Reflex Autonomy Lab, so that results compare.
const (
	threatAngle, threatSeconds = 1.45, 7
	unknownAngle               = 1.5
	offCourse                  = 0.13
	transitSpeed, warySpeed    = 53, 38
	// sideWorth is the clearance that it gives up to pass on the advised side.
	sideWorth = 10
	// closeCall is the difference in clearance below which it is unsure which way to turn.
	closeCall = 5
	// sure is a cost, in units of closeCall, that leaves an option about one chance in 150.
	sure = 5 * closeCall
)

// baseline takes the first rule that applies. It looks at the present, not at
// when the action will be flown, and it never retreats.
func (c *cockpit) baseline() reflex.Choice {
	s := &c.now
	threatened, unknownAhead := s.threats(c.plan.SafetyDistance)
	bearing, wanted := s.Nose.angleTo(s.Destination.minus(s.At)), float64(transitSpeed)
	if c.plan.Mode == reflex.Cautious {
		wanted = warySpeed
	}
	wary := unknownAhead && c.plan.Mode == reflex.Transit
	switch {
	case wary && !threatened:
		return c.between(Decelerate, Hold, 1) // it does not know what it is looking at
	case !wary && unknownAhead && c.plan.Scan:
		return c.between(Scan, Hold, sure)
	case threatened:
		return c.evade()
	case bearing > offCourse:
		return c.between(TurnRight, Hold, sure)
	case bearing < -offCourse:
		return c.between(TurnLeft, Hold, sure)
	case s.Speed < wanted:
		return c.between(Accelerate, Hold, sure)
	}
	return c.between(Hold, Hold, sure)
}

func (s *Sensors) threats(safety float64) (threatened, unknownAhead bool) {
	for i := range s.Contacts {
		c := &s.Contacts[i]
		offset := c.At.minus(s.At)
		if offset.dot(s.Nose) <= 0 {
			continue
		}
		when, distance := closest(offset, c.Velocity.minus(s.thrust()), math.Inf(1))
		near := when > 0 && when < threatSeconds && distance < c.Radius+safety
		if near || c.Class == Unknown {
			off := math.Abs(s.Nose.angleTo(offset))
			threatened, unknownAhead = threatened || near && off < threatAngle, unknownAhead || c.Class == Unknown && off < unknownAngle
		}
	}
	return threatened, unknownAhead
}

// evade takes the turn that leaves more room. A tie goes right.
func (c *cockpit) evade() reflex.Choice {
	room := func(a Action, side reflex.Side) float64 {
		p := c.now.project(a)
		room := math.Round(min(p.Clearance, p.Wall, SensorRange))
		if c.advised && c.plan.Side == side {
			room += sideWorth
		}
		return room
	}
	lead := room(TurnRight, reflex.Right) - room(TurnLeft, reflex.Left)
	if lead >= 0 {
		return c.between(TurnRight, TurnLeft, min(lead+0.5, sure))
	}
	return c.between(TurnLeft, TurnRight, min(-lead, sure))
}

// between chooses first, by some lead over second. It has no opinion on the rest.
func (c *cockpit) between(first, second Action, lead float64) reflex.Choice {
	return c.weigh(closeCall, func(a Action) float64 {
		switch a {
		case first:
			return 0
		case second:
			return lead
		}
		return sure
	})
}
