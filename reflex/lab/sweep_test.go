package lab_test

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/reflex/lab"
)

func compare(t *testing.T, series ...lab.Series) *lab.Comparison {
	t.Helper()
	c, err := lab.Compare(lab.Flown{Series: series}, lab.Models{Provider: "jev"})
	must(t, err)
	return c
}

func TestASweepIsTheSameHoweverItIsSplit(t *testing.T) {
	fly := func(first, last uint64, parallel int) []lab.Series {
		setups := []lab.Setup{{Pilot: lab.Baseline, NoShield: true}, {Planner: lab.Route}}
		flown, err := lab.Sweep{Setups: setups, Seeds: lab.Seeds{First: first, Last: last}, Parallel: parallel}.Fly(t.Context())
		must(t, err)
		return flown.Series
	}
	whole, parts := fly(1, 12, 1), fly(6, 12, 5)
	for i, early := range fly(1, 7, 3) { // two seeds are flown twice
		parts[i].Flights = append(parts[i].Flights, early.Flights...)
	}
	parts[0].Flights = append(parts[0].Flights, fly(13, 13, 0)[0].Flights...) // and one by a single set-up
	if a, b := compare(t, whole...), compare(t, parts...); !reflect.DeepEqual(a.Entries, b.Entries) || b.Missions != 12 {
		t.Errorf("%s\nis not\n%s", a.CSV(), b.CSV())
	}
}

func TestTheCapLeavesOnlySeedsThatAllFinished(t *testing.T) {
	for name, usage := range map[string]turnout.Usage{"priced": {Calls: 1, CostUSD: 0.01}, "unpriced": {Calls: 1, InputTokens: 40_000}} {
		_, opts := hosted(t)
		host := opts.Decider
		opts.Decider = turnout.DeciderFunc(func(ctx context.Context, req turnout.Request) (turnout.Response, error) {
			response, err := host.Decide(ctx, req)
			if err == nil {
				response.Usage = usage
			}
			return response, err
		})
		var paced atomic.Int64
		opts.Pace = func(context.Context) error { paced.Add(1); return nil }
		setups := []lab.Setup{{Seconds: 1}, {Seconds: 1, Pilot: lab.Model, LatencyMS: new(80)}}
		flown, err := lab.Sweep{Setups: setups, Seeds: lab.Seeds{First: 1, Last: 100}, Options: opts, Parallel: 1, MaxCostUSD: 0.295}.Fly(t.Context())
		must(t, err)
		code, model := flown.Series[0], flown.Series[1]
		if len(code.Flights) != 7 || len(model.Flights) != 7 || model.Total().Takeovers > 0 || flown.Spent.Calls != 30 || paced.Load() != 30 ||
			!strings.Contains(flown.Stopped, "after 7 of 100") {
			t.Errorf("%s: %d and %d seeds, %+v, %q", name, len(code.Flights), len(model.Flights), flown.Spent, flown.Stopped)
		}
	}
}

func TestASweepEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	sweep := lab.Sweep{Setups: []lab.Setup{{}}, Seeds: lab.Seeds{First: 1, Last: 50_000}, Progress: func(int, int) { cancel() }}
	if _, err := sweep.Fly(ctx); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestParseSeeds(t *testing.T) {
	for text, want := range map[string]lab.Seeds{"7": {7, 7}, "0": {}, "1-200": {1, 200}, "3 .. 4": {3, 4}} {
		if got, err := lab.ParseSeeds(text); got != want || err != nil {
			t.Errorf("%q is %v, %v", text, got, err)
		}
	}
	accepted := func(text string) bool { _, err := lab.ParseSeeds(text); return err == nil }
	if i := slices.IndexFunc([]string{"", "-1", "1-", "2-1", "1,2", "0-100000", "0-18446744073709551615"}, accepted); i >= 0 {
		t.Errorf("bad seeds number %d were accepted", i)
	}
}

func TestASweepFliesAMissionOnEachCore(t *testing.T) {
	cores := runtime.GOMAXPROCS(0)
	var flying sync.WaitGroup
	flying.Add(cores)
	meet := func(*lab.Log) error { // none ends until all have begun
		flying.Done()
		flying.Wait()
		return nil
	}
	_, err := lab.Sweep{Setups: []lab.Setup{{Seconds: 1}}, Seeds: lab.Seeds{First: 1, Last: uint64(cores)}, Keep: meet}.Fly(t.Context())
	must(t, err)
}
