package lab

import (
	"math"

	"github.com/turnout/turnout/reflex"
)

// The rules pilot's costs are in seconds. Its constants were chosen on seeds from 100,000 up.
const (
	// It flies above cruising speed, which makes up for its detours.
	briskSpeed, carefulSpeed = 64.0, 46.0
	// A manoeuvre is up to half a circle, or braking for a second.
	mostTurns, mostBrakes = 14, 3

	// A drone is projected for a time, as it will soon turn. Objects are projected
	// for a distance, so that slowing down does not hide a gap that is closing.
	peerSeconds, objectMetres, objectSeconds = 4.0, 260.0, 10.0
	// It wants this share of the safety distance to an object, and to a drone more with each second ahead.
	roomShare, peerRoom, peerGrowth = 0.4, 8.0, 5.0
	// crowding is the cost of a square metre of missing room, a second ahead; imminent bounds it for sooner.
	crowding, imminent = 0.06, 0.4

	offCourseCost = 1.0  // of facing a quarter turn away
	orbitCost     = 0.05 // a metre by which it could not turn tightly enough to arrive
	speedCost     = 0.01 // a metre a second away from the speed that it wants
	wallCost      = 0.02 // a metre that a wall would take from its way
	adviceWorth   = 0.1  // what it gives up to turn to the advised side, or to scan
	// tossUp is the difference in cost at which it starts to be sure.
	tossUp = 0.02
)

// rules tries manoeuvres, each an action that is repeated a few times and then
// straight flight, and takes the first action of the cheapest.
func (c *cockpit) rules() reflex.Choice { return c.weigh(tossUp, c.cheapest) }

func (c *cockpit) wantedSpeed() float64 {
	if c.plan.Mode == reflex.Cautious {
		return carefulSpeed
	}
	return briskSpeed
}

// cheapest returns the cost of the best manoeuvre that starts with an action.
func (c *cockpit) cheapest(a Action) float64 {
	m, repeats := c.then.Motion, 1
	bias := speedCost * math.Abs(m.after(a).Speed-c.wantedSpeed())
	switch a {
	case TurnLeft, TurnRight:
		repeats = mostTurns
		if c.advised && (a == TurnLeft) != (c.plan.Side == reflex.Left) {
			bias += adviceWorth
		}
	case Decelerate:
		repeats = mostBrakes
	case Scan:
		bias += adviceWorth
		if c.plan.Scan {
			bias -= 2 * adviceWorth
		}
	}

	best, risked := math.Inf(1), 0.0
	for n := 0; n < repeats && risked < best && !m.At.minus(c.then.Destination).within(DestinationRadius); n++ {
		start := float64(n) * c.interval
		m = m.after(a)
		if cost := risked + c.delay(m, start); cost < best {
			best = min(best, cost+c.risk(m, start, start+clamp(objectMetres/m.Speed, peerSeconds, objectSeconds)))
		}
		if n+1 < repeats {
			risked, m = risked+c.risk(m, start, start+c.interval), m.coasted(c.interval)
		}
	}
	if math.IsInf(best, 1) { // it will have arrived by then
		return bias
	}
	return best + bias
}

// delay returns how much later than by a beeline it would arrive, were it to fly
// straight for a while from start. It reckons with the speed that it wants.
func (c *cockpit) delay(m Motion, start float64) float64 {
	const aim, longestRun, wallSeconds = DestinationRadius - 3, 2, 1.5
	speed, goal := c.wantedSpeed(), c.then.Destination
	pace, beeline := m.thrust().times(speed/m.Speed), c.then.remaining()/speed
	if arrival := entry(m.At.minus(goal), pace, aim); start+arrival < peerSeconds {
		return start + arrival + aim/speed - beeline
	}
	run := clamp((goal.minus(m.At).length()-aim)/speed/4, 0, max(longestRun-start/2, 0))
	left := goal.minus(m.At.plus(pace.times(run)))
	beyond := m.At.plus(pace.times(wallSeconds))

	// The goal, seen from the centre of the tightest circle that it can fly towards it.
	radius, toGoal := m.Speed*c.interval/rightTurn.Y, goal.minus(m.At)
	inside := radius - aim/2 - Vec{m.Nose.dot(toGoal), math.Abs(m.Nose.cross(toGoal)) - radius}.length()

	return start + run + left.length()/speed - beeline + offCourseCost*(1-m.Nose.dot(left)/left.length()) +
		orbitCost*max(inside, 0) + wallCost*beyond.minus(clamped(beyond)).length()
}

// risk returns the cost of what a motion comes too near between two times.
func (c *cockpit) risk(m Motion, start, end float64) (cost float64) {
	objectRoom, slowness := c.plan.SafetyDistance*roomShare, min(1, m.Speed/c.wantedSpeed())
	c.then.glide(m, start, end, func(part stretch) {
		for i := range c.then.Contacts {
			contact := &c.then.Contacts[i]
			when, room := part.pass(contact)
			missing, urgency := objectRoom-room, when*slowness+imminent
			if contact.Class == Peer {
				missing, urgency = peerRoom+peerGrowth*when-room, when+imminent
			}
			if missing > 0 && (contact.Class != Peer || when <= peerSeconds) {
				cost += crowding * missing * missing / urgency
			}
		}
	})
	return cost
}
