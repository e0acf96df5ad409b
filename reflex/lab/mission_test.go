package lab_test

import (
	"encoding/json"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/reflex"
	"github.com/turnout/turnout/reflex/lab"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sweep flies seeds 1 to n, on which nothing was tuned.
func sweep(t *testing.T, setup lab.Setup, n uint64) (total lab.Outcome, percent float64) {
	for seed := range n {
		outcome, err := lab.Fly(t.Context(), setup, seed+1, lab.Options{})
		must(t, err)
		total = total.Plus(outcome)
	}
	return total, 100 * float64(total.Arrived) / float64(total.Drones)
}

func record(t *testing.T, setup lab.Setup, opts lab.Options) *lab.Log {
	opts.Record = true
	m, err := lab.NewMission(setup, 3, opts)
	must(t, err)
	must(t, m.Finish(t.Context()))
	return m.Log()
}

func TestArrivals(t *testing.T) {
	for drones, reference := range map[int]float64{1: 63, 3: 52, 8: 36, 15: 27} {
		seeds := uint64(min(500, 1500/drones))
		if o, percent := sweep(t, lab.Setup{Drones: drones}, seeds); percent < 99.5 || o.ArrivalSeconds > 1.2*o.StraightSeconds {
			t.Errorf("rules brings home %.1f%% of %d, in %.2f times the straight flight", percent, drones, o.ArrivalSeconds/o.StraightSeconds)
		}
		if _, percent := sweep(t, lab.Setup{Drones: drones, Pilot: lab.Baseline, NoShield: true}, seeds); math.Abs(percent-reference) > 8 {
			t.Errorf("the baseline brings home %.1f%% of %d, and the reference's %v%%", percent, drones, reference)
		}
	}
}

func TestTheShield(t *testing.T) {
	if o, percent := sweep(t, lab.Setup{Drones: 15, Pilot: lab.Baseline}, 50); percent < 95 || o.LateVetoes == 0 || o.Vetoes <= o.LateVetoes {
		t.Errorf("with it the baseline brings home %.1f%%: %+v", percent, o)
	}
	with, _ := sweep(t, lab.Setup{Drones: 15, Pilot: lab.Random, Seconds: 60}, 30)
	without, _ := sweep(t, lab.Setup{Drones: 15, Pilot: lab.Random, Seconds: 60, NoShield: true}, 30)
	if 10*with.Collisions >= without.Collisions || without.Vetoes > 0 {
		t.Errorf("it takes the random pilot from %d collisions to %d", without.Collisions, with.Collisions)
	}
}

func TestASlowPilotFliesWorse(t *testing.T) {
	_, quick := sweep(t, lab.Setup{Drones: 8}, 20)
	if _, slow := sweep(t, lab.Setup{Drones: 8, LatencyMS: new(2500)}, 20); slow > quick-10 {
		t.Errorf("%.0f%% arrive at once, and %.0f%% 2.5 s late", quick, slow)
	}
}

func TestALogReplaysToTheLastBit(t *testing.T) {
	for _, setup := range []lab.Setup{
		{Drones: 15, Unknown: true, Planner: lab.Cautious},
		{Drones: 8, Pilot: lab.Random, NoShield: true, LatencyMS: new(0)},
		{Pilot: lab.Baseline, Scenario: lab.BuiltIn(lab.Curated), Unknown: true, Planner: lab.Route, LatencyMS: new(400)},
	} {
		log := record(t, setup, lab.Options{})
		if !reflect.DeepEqual(log, record(t, setup, lab.Options{})) {
			t.Errorf("%+v went two ways", setup)
		}
		text, err := json.Marshal(log)
		must(t, err)
		var read lab.Log
		must(t, json.Unmarshal(text, &read))
		must(t, read.Replay(nil))

		read.Rounds[2].Picks[0].Option = string(lab.Retreat)
		if err := read.Replay(nil); !errors.Is(err, lab.ErrDiverged) {
			t.Errorf("a log that was changed replays: %v", err)
		}
	}
}

func TestPilotsUseAdviceAndAskForIt(t *testing.T) {
	for _, pilot := range []lab.Pilot{lab.Rules, lab.Baseline} {
		setup := lab.Setup{Drones: 8, Pilot: pilot, Unknown: true}
		alone := record(t, setup, lab.Options{})
		setup.Planner = lab.Cautious
		advised := record(t, setup, lab.Options{})
		scanned := slices.ContainsFunc(advised.End.Drones, func(d lab.Drone) bool { return len(d.Scanned) > 0 })
		unsure := slices.ContainsFunc(advised.Consultations, func(c reflex.Consultation) bool { return c.Why == reflex.Unsure })
		if !scanned || !unsure || reflect.DeepEqual(alone.End, advised.End) {
			t.Errorf("%s: scanned %v, unsure %v, %+v", pilot, scanned, unsure, advised.Outcome)
		}
	}
}

// hosted returns the strict fake, which picks by the verdicts' words. How well it flies says nothing of a real model.
func hosted(t *testing.T) (*fakehost.Host, lab.Options) {
	host := fakehost.New(t)
	host.Answer(func(q fakehost.Question) []float64 {
		for _, wanted := range []string{"clear; arrives", "clear; on course", "clear; turns towards", "the most room", "clear"} {
			if i := slices.IndexFunc(q.Criteria, func(verdict string) bool { return strings.Contains(verdict, wanted) }); i >= 0 {
				return q.Pick(q.Outcomes[i], 0.9)
			}
		}
		return q.Pick(q.Outcomes[0], 0.6)
	})
	jev, err := provider.Open(t.Context(), provider.Config{Provider: "jev", Getenv: host.Getenv, Retry: &turnout.RetryPolicy{}})
	must(t, err)
	return host, lab.Options{Decider: jev, Deadline: time.Minute}
}

func TestAModelsRequestsAreFewAndSmall(t *testing.T) {
	host, opts := hosted(t)
	log := record(t, lab.Setup{Drones: 15, Pilot: lab.Model, Unknown: true, Planner: lab.Cautious, Gate: 1, LatencyMS: new(80), Seconds: 40}, opts)
	o := log.Outcome
	t.Logf("%d bytes a decision, %.0f requests a minute", o.RequestBytes/o.Decisions, 60*float64(o.Requests)/o.Seconds)
	if o.Requests != len(host.Calls()) || o.RequestBytes > 1200*o.ByModel || 60*float64(o.Requests) > 1200*o.Seconds || o.Takeovers > 0 || o.Arrived == 0 {
		t.Errorf("%+v", o)
	}
	must(t, log.Replay(nil))

	// An inspection has the very words that were sent.
	round := log.Rounds[40]
	for _, q := range round.Decisions[0].Request.Questions {
		in, err := log.Inspect(40, round.Drones[slices.IndexFunc(round.Picks, func(p reflex.Pick) bool { return p.Agent == q.ID })])
		must(t, err)
		for _, option := range q.Options {
			if !slices.ContainsFunc(in.Prospects, func(p lab.Prospect) bool { return p.ID == option.ID && p.Verdict == option.Description.String() }) {
				t.Errorf("%s was offered %+v, and is shown %+v", q.ID, option, in.Prospects)
			}
		}
	}
}

func TestAFailingProviderNeverStallsAMission(t *testing.T) {
	for name, fault := range map[string]fakehost.Fault{"hangs": {Hang: true}, "errs": {Status: 500}, "babbles": {Body: `{"answers":7}`}} {
		host, opts := hosted(t)
		host.Fail(slices.Repeat([]fakehost.Fault{fault}, 100)...)
		opts.Deadline = 50 * time.Millisecond
		o := record(t, lab.Setup{Pilot: lab.Model, LatencyMS: new(80)}, opts).Outcome
		if o.Arrived != 3 || o.ByModel > 0 || o.Takeovers < o.Decisions-10 || o.Requests > 10 || o.Fault == "" {
			t.Errorf("when it %s: %+v", name, o)
		}
	}
}

func TestALiveMissionStepsWhileTheModelThinks(t *testing.T) {
	host, opts := hosted(t)
	host.Fail(fakehost.Fault{Hang: true})
	opts.Live = true
	m, err := lab.NewMission(lab.Setup{Pilot: lab.Model}, 1, opts)
	must(t, err)
	for range 30 {
		must(t, m.Step(t.Context()))
	}
	if m.World().Step != 30 || m.Outcome().Decisions != 0 {
		t.Errorf("at step %d: %+v", m.World().Step, m.Outcome())
	}
}
