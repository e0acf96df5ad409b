package lab

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/reflex"
)

// This file holds all that the lab ever tells a model. Decision models are
// weak at comparing numbers, so code does that and names the result.

const missionWords = "Fly each drone to its destination quickly, and touch nothing. A turn is small, and may be repeated."

// worldWords are for a text model that plans.
const worldWords = "Drones cross a field 1600 wide and 720 high to their destination. Units are metres and seconds. " +
	"y points down, and the nose is a unit vector. A drone has a radius of 10, cruises at 52, and senses what is within 340. " +
	"Your advice reaches it a few seconds late. Without advice it keeps a safety distance of 45."

// A band names the values below its limit.
type band struct {
	below float64
	words string
}

// inWords returns the words of the first band that holds a value.
func inWords(value float64, bands ...band) string {
	for _, b := range bands {
		if value < b.below {
			return b.words
		}
	}
	return bands[len(bands)-1].words
}

var (
	speeds    = []band{{30, "slowly"}, {46, "below cruising speed"}, {60, "at cruising speed"}, {math.Inf(1), "fast"}}
	distances = []band{{150, "close"}, {500, "some way off"}, {math.Inf(1), "far"}}
	times     = []band{{1, "at once"}, {2.5, "very soon"}, {5, "soon"}, {math.Inf(1), "much later"}}
)

func bearingWords(angle float64) string {
	side := "right"
	if angle < 0 {
		side = "left"
	}
	return inWords(math.Abs(angle), band{offCourse, "straight ahead"}, band{0.6, "a little to the " + side}, band{2, "far to the " + side}, band{math.Inf(1), "behind, to the " + side})
}

func (c *cockpit) observation() turnout.Content {
	s := &c.then
	text := fmt.Sprintf("Flying %s. The destination is %s, %s.", inWords(s.Speed, speeds...), inWords(s.remaining(), distances...), bearingWords(s.Nose.angleTo(s.Destination.minus(s.At))))
	if s.Retreating {
		text += " Backing away just now."
	}
	if s.seesUnknown() {
		text += " An unidentified object is in range."
	}
	return turnout.Text(text)
}

// worded returns the options, each with its verdict.
func (c *cockpit) worded() []reflex.Option {
	options := slices.Clone(c.options)
	projections, roomiest := make([]projection, len(options)), 0
	for i, o := range options {
		if projections[i] = c.then.project(Action(o.ID)); projections[i].Clearance > projections[roomiest].Clearance {
			roomiest = i
		}
	}
	tight := c.plan.SafetyDistance * roomShare
	troubled := slices.ContainsFunc(projections, func(p projection) bool { return p.Clearance < 0 })
	for i, p := range projections {
		parts := []string{safetyWords(p, tight)}
		if i == roomiest && troubled {
			parts = append(parts, "the most room of all")
		}
		options[i].Verdict = strings.Join(append(parts, c.then.progressWords(Action(options[i].ID), p)), "; ")
	}
	return options
}

func safetyWords(p projection, tight float64) string {
	switch {
	case p.Clearance < 0:
		return fmt.Sprintf("hits %s %s", classWords[p.Contact.Class], inWords(p.When, times...))
	case p.Clearance < tight:
		return fmt.Sprintf("passes too near %s %s", classWords[p.Contact.Class], inWords(p.When, times...))
	case p.Wall < -CruisingSpeed*(horizon-shieldHorizon):
		return "clear, but runs into the edge"
	}
	return "clear"
}

var classWords = map[Class]string{Asteroid: "an asteroid", Debris: "debris", Unknown: "the unidentified object", Peer: "a drone"}

func (s *Sensors) progressWords(a Action, p projection) string {
	off := func(m Motion) float64 { return math.Abs(m.Nose.angleTo(s.Destination.minus(s.At))) }
	course := "off course"
	if p.Arrives {
		course = "arrives"
	} else if off(s.after(a)) < offCourse {
		course = "on course"
	}
	switch a {
	case TurnLeft, TurnRight:
		if course == "off course" && off(s.after(a)) < off(s.Motion) {
			return "turns towards the destination"
		} else if course == "off course" {
			return "turns away from the destination"
		}
	case Accelerate:
		return "faster, " + course
	case Decelerate:
		return "slower, " + course
	case Scan:
		return "identifies the object, " + course
	case Retreat:
		return "backs away, losing ground"
	}
	return course
}
