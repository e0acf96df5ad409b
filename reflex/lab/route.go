package lab

import (
	"fmt"
	"math"
	"slices"

	"github.com/turnout/turnout/reflex"
)

// The route planner's constants were chosen on seeds from 100,000 up.
const (
	// Its lattice has rows across the way to the destination, as far as the sensors
	// reach. From one row to the next, a path may move up to mostShift lanes aside.
	rowMetres, laneMetres = 34.0, 18.0
	mostRows, sideLanes   = 11, 9
	mostShift             = 2
	// A path pays, in metres, for each square metre of room that it lacks, and for each radian that it bends.
	wantedRoom, lackCost, bendCost = 30.0, 0.15, 25.0
	// The safety distance is the path's own room, so that the pilot does not shy from the gap that it leads through.
	leastSafety, mostSafety = 20.0, 45.0
)

// A waypoint is the end of the cheapest path to one point of the lattice.
type waypoint struct {
	stretch // the last of the path
	at      Vec
	cost    float64
	before  *waypoint
}

// planRoute searches for a path among the contacts as they will move, and describes
// the part of it that the drone will be on once the advice has arrived.
func planRoute(b reflex.Briefing[Sensors]) reflex.Plan {
	s, delay := &b.Senses, keylessPlanDelay.Seconds()
	plan := unadvised
	path := s.route()
	if ahead := slices.IndexFunc(path, func(p stretch) bool { return p.start+p.lasts > delay }); ahead > 0 {
		path = path[ahead:]
	}
	if len(path) == 0 {
		plan.Rationale = "There is no way ahead to search from here."
		return plan
	}

	room, nearest, side := s.tightest(path)
	if room < wantedRoom+laneMetres {
		plan.SafetyDistance = math.Round(clamp(room, leastSafety, mostSafety))
		plan.Rationale = fmt.Sprintf("The best path passes %s of %s, with %.0f m to spare.", sideOf(side), nearest.ID, max(room, 0))
	} else {
		side, plan.SafetyDistance = path[0].velocity.cross(s.Destination.minus(path[0].from)), leastSafety
		plan.Rationale = fmt.Sprintf("The best path is open, and bends %s to the destination.", sideOf(side))
	}
	plan.Side = sideOf(side)
	if room < 0 {
		plan.Mode, plan.Rationale = reflex.Cautious, plan.Rationale+" No path is clear, so go slowly."
	}
	if s.seesUnknown() {
		plan.Mode, plan.Scan, plan.Rationale = reflex.Cautious, true, plan.Rationale+" Scan the unidentified object."
	}
	return plan
}

func sideOf(cross float64) reflex.Side {
	if cross < 0 {
		return reflex.Left
	}
	return reflex.Right
}

// tightest returns the least room that a path leaves, to what, and a number that is positive if it passes to the right of that.
func (s *Sensors) tightest(path []stretch) (least float64, nearest *Contact, side float64) {
	least = math.Inf(1)
	for _, part := range path {
		for i := range s.Contacts {
			c := &s.Contacts[i]
			if when, room := part.pass(c); room < least {
				least, nearest, side = room, c, part.velocity.cross(part.from.minus(c.At.plus(c.Velocity.times(when))))
			}
		}
	}
	return least, nearest, side
}

// route returns the cheapest path at cruising speed, row by row. It is empty if the destination is nearer than a row.
func (s *Sensors) route() (path []stretch) {
	ahead := s.Destination.minus(s.At).times(1 / s.remaining())
	row := make([]*waypoint, 2*sideLanes+1)
	row[sideLanes] = &waypoint{stretch: stretch{velocity: s.Nose.times(CruisingSpeed)}, at: s.At}
	for n := range min(mostRows, int((s.remaining()-DestinationRadius)/rowMetres)) {
		next := make([]*waypoint, len(row))
		for lane := range next {
			to := clamped(s.At.plus(Vec{rowMetres * float64(n+1), laneMetres * float64(lane-sideLanes)}.turned(ahead)))
			next[lane] = s.cheapestTo(to, row[max(lane-mostShift, 0):min(lane+mostShift+1, len(row))])
		}
		row = next
	}

	var best *waypoint
	whole := func(w *waypoint) float64 { return w.cost + s.Destination.minus(w.at).length() }
	for _, w := range row {
		if w != nil && (best == nil || whole(w) < whole(best)) {
			best = w
		}
	}
	for ; best != nil && best.before != nil; best = best.before {
		path = append(path, best.stretch)
	}
	slices.Reverse(path)
	return path
}

// cheapestTo extends the best of some paths to a point, or returns nil if none has been found.
func (s *Sensors) cheapestTo(to Vec, from []*waypoint) *waypoint {
	best := waypoint{cost: math.Inf(1)}
	for _, w := range from {
		if w == nil || w.at == to {
			continue
		}
		way := to.minus(w.at)
		seconds := way.length() / CruisingSpeed
		part := stretch{from: w.at, velocity: way.times(1 / seconds), start: w.start + w.lasts, lasts: seconds}
		cost := w.cost + way.length() + bendCost*math.Abs(w.velocity.angleTo(way))
		for i := 0; i < len(s.Contacts) && cost < best.cost; i++ {
			if _, room := part.pass(&s.Contacts[i]); room < wantedRoom {
				cost += lackCost * (wantedRoom - room) * (wantedRoom - room)
			}
		}
		if cost < best.cost {
			best = waypoint{part, to, cost, w}
		}
	}
	if best.before == nil {
		return nil
	}
	return &best
}
