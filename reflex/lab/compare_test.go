package lab_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/turnout/turnout/reflex/lab"
)

// madeUp returns n flights of two drones, which arrive at the given seconds, or at 0 are lost.
func madeUp(n int, arrivals func(seed int) (first, second float64)) lab.Series {
	s := lab.Series{Setup: lab.Setup{Drones: 2}}
	for seed := range n {
		a, b := arrivals(seed)
		f := lab.Flight{Seed: uint64(seed), Arrivals: []float64{a, b}, Outcome: lab.Outcome{Missions: 1, Drones: 2, ArrivalSeconds: a + b}}
		f.Arrived = int(min(a, 1) + min(b, 1))
		f.Destroyed = 2 - f.Arrived
		s.Flights = append(s.Flights, f)
	}
	return s
}

func differenceIn(c *lab.Comparison, measure string) *lab.Difference {
	figures := c.Entries[1].Figures
	return figures[slices.IndexFunc(figures, func(f lab.Figure) bool { return f.Measure == measure })].Difference
}

func bothArrive(int) (first, second float64) { return 20, 40 }

// losing loses the slower drone on the first n seeds.
func losing(n int) func(int) (float64, float64) {
	return func(seed int) (float64, float64) {
		if seed < n {
			return 20, 0
		}
		return bothArrive(seed)
	}
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		seeds, lost int
		want        lab.Verdict
	}{{9, 9, lab.TooFewSeeds}, {10, 10, lab.Lower}, {200, 0, lab.Identical}, {200, 5, lab.NoDifference}, {200, 12, lab.Lower}} {
		d := differenceIn(compare(t, madeUp(c.seeds, bothArrive), madeUp(c.seeds, losing(c.lost))), "arrived")
		if d.Verdict != c.want || (d.Interval == nil) != (c.want == lab.TooFewSeeds) {
			t.Fatalf("with losses on %d of %d seeds: %+v", c.lost, c.seeds, d)
		}
		if in := d.Interval; in != nil && (in.Low >= in.High || in.Low > d.Mean || in.High < d.Mean || (in.High < 0) != (c.want == lab.Lower)) {
			t.Errorf("with losses on %d of %d seeds, %v is in %+v", c.lost, c.seeds, d.Mean, in)
		}
	}
}

func TestLosingTheSlowDronesIsNotBeingQuicker(t *testing.T) {
	c := compare(t, madeUp(30, bothArrive), madeUp(30, losing(20)))
	if paired, capped := differenceIn(c, "arrival_s"), differenceIn(c, "capped_s"); paired.Verdict != lab.Identical || capped.Verdict != lab.Higher {
		t.Errorf("%+v, %+v", paired, capped)
	}
}

func TestAnIntervalMissesAboutOneTimeInTwenty(t *testing.T) {
	const trials = 200
	chance, misses := rand.New(rand.NewPCG(7, 7)), 0
	noisy := func(int) (float64, float64) { seconds := 30 + 3*chance.NormFloat64(); return seconds, seconds }
	for range trials {
		if differenceIn(compare(t, madeUp(12, noisy), madeUp(12, noisy)), "arrival_s").Verdict != lab.NoDifference {
			misses++
		}
	}
	if misses < 3 || misses > 18 {
		t.Errorf("like set-ups differed in %d of %d trials", misses, trials)
	}
}

func TestEveryFormSaysWhoFlew(t *testing.T) {
	model := madeUp(10, func(int) (float64, float64) { return 0, 0 })
	model.Setup.Pilot, model.Setup.Scenario = lab.Model, &lab.Scenario{Name: "<b>&"}
	for i := range model.Flights {
		o := &model.Flights[i].Outcome
		o.Decisions, o.ByModel, o.Takeovers, o.Vetoes, o.Fault = 100, 60, 30, 10, "it is <down>"
	}
	c := compare(t, madeUp(10, bothArrive), model)
	text, err := json.Marshal(c)
	must(t, err)
	for _, form := range [][]byte{text, c.CSV(), c.SVG()} {
		if !bytes.Contains(form, []byte("60% by jev")) || !bytes.Contains(form, []byte("code")) || bytes.Contains(form, []byte("NaN")) {
			t.Errorf("%s", form)
		}
	}
	must(t, xml.Unmarshal(c.SVG(), new(struct{})))
	if notes := strings.Join(c.Notes(), "\n"); !strings.Contains(notes, "took over 300 of 1000") || !strings.Contains(notes, "replaced 100") {
		t.Error(notes)
	}
}
