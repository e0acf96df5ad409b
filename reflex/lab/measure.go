package lab

import (
	"fmt"
	"math"
	"slices"
)

// A Measure is one thing that set-ups are compared by.
type Measure struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Unit is %, s, $, or nothing for a count.
	Unit string `json:"unit"`
	// Better is the direction of an improvement, if either is one.
	Better Verdict `json:"better,omitempty"`

	of func(Setup, Flight) share
}

// The IDs of the measures that code picks out.
const arrivedID, arrivalID = "arrived", "arrival_s"

var measures = []Measure{
	{arrivedID, "Arrived", "%", Higher, func(_ Setup, f Flight) share { return percent(f.Arrived, f.Drones) }},
	{"destroyed", "Destroyed", "%", Lower, func(_ Setup, f Flight) share { return percent(f.Destroyed, f.Drones) }},
	{"timed_out", "Timed out", "%", Lower, func(_ Setup, f Flight) share { return percent(f.TimedOut, f.Drones) }},
	{arrivalID, "Time of arrival", "s", Lower, func(_ Setup, f Flight) share { return share{f.ArrivalSeconds, float64(f.Arrived)} }},
	{"capped_s", "Time, a loss as the limit", "s", Lower, func(s Setup, f Flight) share {
		return share{f.ArrivalSeconds + float64((f.Drones-f.Arrived)*s.Seconds), float64(f.Drones)}
	}},
	{"collisions", "Collisions a mission", "", Lower, func(_ Setup, f Flight) share { return each(f.Collisions) }},
	{"vetoes", "Vetoes a mission", "", "", func(_ Setup, f Flight) share { return each(f.Vetoes) }},
	{"takeovers", "Takeovers a mission", "", Lower, func(_ Setup, f Flight) share { return each(f.Takeovers) }},
	{"plans", "Plans a mission", "", "", func(_ Setup, f Flight) share { return each(f.Plans) }},
	{"requests", "Requests a mission", "", Lower, func(_ Setup, f Flight) share { return each(f.Requests) }},
	{"cost_usd", "Cost a mission", "$", Lower, func(_ Setup, f Flight) share { return share{f.Usage.CostUSD, 1} }},
}

func percent(n, of int) share { return share{100 * float64(n), float64(of)} }
func each(n int) share        { return share{float64(n), 1} }

// A Figure is what one set-up came to by one measure.
type Figure struct {
	Measure string `json:"measure"`
	Estimate
	// Difference is missing for the first set-up, which the others are compared with.
	Difference *Difference `json:"difference,omitempty"`
}

// figures returns a series' figure by each measure.
func figures(s Series, first *Series) (all []Figure) {
	for _, m := range measures {
		all = append(all, m.figure(s, first))
	}
	return all
}

// figure measures a series, and compares it with first, if that is set. Both have the same seeds.
func (m Measure) figure(s Series, first *Series) Figure {
	var bounds *Interval
	if m.Unit == "%" {
		bounds = &Interval{0, 100}
	}
	var own, gaps []share
	for i, f := range s.Flights {
		own = append(own, m.of(s.Setup, f))
		switch {
		case first == nil:
		case m.ID == arrivalID:
			gaps = append(gaps, arrivalGap(f, first.Flights[i]))
		default:
			gaps = append(gaps, share{own[i].mean() - m.of(first.Setup, first.Flights[i]).mean(), 1})
		}
	}
	empty := func(s share) bool { return s.of == 0 }
	figure := Figure{Measure: m.ID, Estimate: estimate(slices.DeleteFunc(own, empty), bounds)}
	if first != nil {
		figure.Difference = difference(slices.DeleteFunc(gaps, empty), bounds)
	}
	return figure
}

// arrivalGap compares only the drones that arrived both times. Otherwise a pilot
// that loses every drone with a hard way to go would seem the quicker.
func arrivalGap(f, first Flight) (gap share) {
	if f.Drones != first.Drones { // no drone has a twin, so only whole fleets compare
		if f.Arrived == f.Drones && first.Arrived == first.Drones {
			gap = share{f.ArrivalSeconds/float64(f.Arrived) - first.ArrivalSeconds/float64(first.Arrived), 1}
		}
		return gap
	}
	for i, seconds := range f.Arrivals {
		if seconds > 0 && first.Arrivals[i] > 0 {
			gap = share{gap.sum + seconds - first.Arrivals[i], gap.of + 1}
		}
	}
	return gap
}

// number writes a value to as many places as its measure deserves.
func (m Measure) number(format string, value float64) string {
	places := 2
	if m.Unit == "$" {
		places = 5
	} else if math.Abs(value) >= 100 && m.Unit == "" {
		places = 1
	}
	return fmt.Sprintf(format, places, value)
}

// Value writes an estimate's mean with its unit.
func (m Measure) Value(e Estimate) string {
	switch text := m.number("%.*f", e.Mean); {
	case e.Seeds == 0:
		return "none"
	case m.Unit == "$":
		return "$" + text
	case m.Unit == "s":
		return text + " s"
	default:
		return text + m.Unit
	}
}

// Change writes a difference with its interval, such as "+1.20 (+0.40 to +2.10)".
func (m Measure) Change(d *Difference) string {
	signed := func(value float64) string { return m.number("%+.*f", value) }
	switch {
	case d == nil || d.Seeds == 0:
		return ""
	case d.Interval == nil:
		return signed(d.Mean)
	}
	return fmt.Sprintf("%s (%s to %s)", signed(d.Mean), signed(d.Interval.Low), signed(d.Interval.High))
}

// Judge says in a word or two what a difference amounts to.
func (m Measure) Judge(d *Difference) string {
	switch {
	case d == nil:
		return ""
	case d.Verdict == NoDifference:
		return "no difference"
	case d.Verdict == TooFewSeeds:
		return "too few seeds"
	case d.Verdict == Identical || m.Better == "":
		return string(d.Verdict)
	case d.Verdict == m.Better:
		return "better"
	}
	return "worse"
}
