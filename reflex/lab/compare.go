package lab

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/turnout/turnout"
)

// ComparisonVersion is the version of a [Comparison]'s JSON.
const ComparisonVersion = 1

// A Comparison holds set-ups against the first of them, on the same seeds.
type Comparison struct {
	Version int `json:"version"`
	// Seeds runs from the least seed to the greatest, of which Missions were flown by each set-up.
	Seeds    Seeds `json:"seeds"`
	Missions int   `json:"missions"`
	// Shared is what all set-ups have in common, and their names leave out.
	Shared   string    `json:"shared"`
	Measures []Measure `json:"measures"`
	Entries  []Entry   `json:"setups"`
	Models
	Spent   turnout.Usage `json:"spent"`
	Stopped string        `json:"stopped,omitempty"`
}

// An Entry is one set-up of a comparison.
type Entry struct {
	Name  string `json:"name"`
	Setup Setup  `json:"setup"`
	Credit
	Total Outcome `json:"total"`
	// Figures are in the order of the measures.
	Figures []Figure `json:"figures"`
	// Finding says in a sentence how it differs from the first set-up.
	Finding string `json:"finding,omitempty"`
}

// Compare sums up what was flown. It uses only the seeds that every series has,
// and its result does not depend on their order.
func Compare(flown Flown, models Models) (*Comparison, error) {
	if len(flown.Series) < 2 {
		return nil, errors.New("a comparison needs two set-ups or more")
	}
	series, err := paired(flown.Series)
	if err != nil {
		return nil, err
	}
	flights := series[0].Flights
	if len(flights) == 0 {
		return nil, errors.New(cmp.Or(flown.Stopped, "no seed was flown by every set-up") + ", so there is nothing to compare")
	}
	c := &Comparison{
		Version: ComparisonVersion, Seeds: Seeds{flights[0].Seed, flights[len(flights)-1].Seed}, Missions: len(flights),
		Measures: slices.Clone(measures), Models: models, Spent: flown.Spent, Stopped: flown.Stopped,
	}
	var names []string
	names, c.Shared = nameAll(series)
	for i, s := range series {
		e := Entry{Name: names[i], Setup: s.Setup, Total: s.Total()}
		e.Credit = models.Credit(e.Setup, e.Total)
		if i == 0 {
			e.Figures = figures(s, nil)
		} else {
			e.Figures = figures(s, &series[0])
			e.Finding = c.finding(e)
		}
		c.Entries = append(c.Entries, e)
	}
	return c, nil
}

// paired returns the series with the seeds that all have, each once and in order.
func paired(all []Series) ([]Series, error) {
	series, flownBy := make([]Series, len(all)), map[uint64]int{}
	for i, s := range all {
		setup, err := s.Setup.Settled()
		if err != nil {
			return nil, err
		}
		flights := slices.SortedStableFunc(slices.Values(s.Flights), func(a, b Flight) int { return cmp.Compare(a.Seed, b.Seed) })
		series[i] = Series{setup, slices.CompactFunc(flights, func(a, b Flight) bool { return a.Seed == b.Seed })}
		for _, f := range series[i].Flights {
			if flownBy[f.Seed]++; f.Drones != setup.Drones || len(f.Arrivals) != f.Drones {
				return nil, fmt.Errorf("seed %d of set-up %d was not flown by a fleet of %d", f.Seed, i+1, setup.Drones)
			}
		}
	}
	for i, s := range series {
		series[i].Flights = slices.DeleteFunc(s.Flights, func(f Flight) bool { return flownBy[f.Seed] < len(all) })
	}
	return series, nil
}

// nameAll names each set-up by its pilot and what sets it apart.
func nameAll(series []Series) (names []string, shared string) {
	common := series[0].Setup.terms()[1:]
	for _, s := range series {
		common = slices.DeleteFunc(common, func(term string) bool { return !slices.Contains(s.Setup.terms(), term) })
	}
	for i, s := range series {
		name := strings.Join(slices.DeleteFunc(s.Setup.terms(), func(term string) bool { return slices.Contains(common, term) }), ",")
		if slices.Contains(names, name) {
			name += fmt.Sprintf(" #%d", i+1)
		}
		names = append(names, name)
	}
	return names, strings.Join(common, ",")
}

func (c *Comparison) finding(e Entry) string {
	first := c.Entries[0]
	if c.Missions < minSeeds {
		return fmt.Sprintf("Too few seeds to tell %s from %s; fly %d at least.", e.Label(), first.Label(), minSeeds)
	}
	var parts []string
	identical := true
	for i, m := range measures {
		d := e.Figures[i].Difference
		identical = identical && d.Mean == 0 && d.Verdict != NoDifference
		switch differs := d.Verdict == Higher || d.Verdict == Lower; {
		case m.ID == arrivedID && differs:
			parts = append(parts, fmt.Sprintf("arrival is %.2f points %s", math.Abs(d.Mean), d.Verdict))
		case m.ID == arrivedID:
			parts = append(parts, "no difference in arrival")
		case m.ID == arrivalID && differs:
			parts = append(parts, fmt.Sprintf("drones that arrive under both are %.2f s %s", math.Abs(d.Mean), map[Verdict]string{Higher: "slower", Lower: "quicker"}[d.Verdict]))
		case m.ID == arrivalID && d.Verdict == TooFewSeeds:
			parts = append(parts, "too few arrive under both to compare times")
		case m.ID == arrivalID:
			parts = append(parts, "no difference in time")
		}
	}
	if identical {
		parts = []string{"no difference at all, on any seed"}
	}
	return fmt.Sprintf("%s against %s: %s.", e.Label(), first.Label(), strings.Join(parts, "; "))
}

// Label returns the entry's name, with who really flew.
func (e Entry) Label() string { return e.Name + " (" + e.FlownBy + ")" }

// Shows reports whether the measure with an index is worth a place: it is not 0 for every set-up.
func (c *Comparison) Shows(measure int) bool {
	return c.Measures[measure].ID == arrivedID || slices.ContainsFunc(c.Entries, func(e Entry) bool { return e.Figures[measure].Mean != 0 })
}

// Notes returns what must be read with the figures: the findings, what code did in a model's name, and any stop.
func (c *Comparison) Notes() (notes []string) {
	for _, e := range c.Entries {
		if e.Finding != "" {
			notes = append(notes, e.Finding)
		}
		for _, caveat := range e.Caveats {
			notes = append(notes, e.Name+": "+caveat)
		}
	}
	if c.Stopped != "" {
		notes = append(notes, "Stopped early: "+c.Stopped+".")
	}
	return notes
}
