package reflex_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/reflex"
)

func cart(id string) reflex.Agent {
	return reflex.Agent{
		ID: id, Observation: turnout.Text("A shelf is ahead of " + id), Fallback: reflex.Choice{Option: "stop"},
		Options: []reflex.Option{{ID: "ahead", Verdict: "hits it", Unsafe: true}, {ID: "left", Verdict: "clear"}, {ID: "stop"}},
	}
}

func hosted(t *testing.T) (*fakehost.Host, reflex.Controller) {
	host := fakehost.New(t)
	jev, err := provider.Open(t.Context(), provider.Config{Provider: "jev", Getenv: host.Getenv, Retry: &turnout.RetryPolicy{}})
	if err != nil {
		t.Fatal(err)
	}
	return host, reflex.Controller{Decider: jev, Deadline: time.Minute}
}

func decide(t *testing.T, c reflex.Controller, agents ...reflex.Agent) reflex.Round {
	t.Helper()
	round, err := c.Decide(t.Context(), agents)
	if err != nil {
		t.Fatal(err)
	}
	return round
}

func TestAFleetIsOneRequestWithoutItsUnsafeOptions(t *testing.T) {
	host, c := hosted(t)
	advised, cornered := cart("b"), cart("c")
	advised.Advice = &reflex.Advice{Agent: "b", Plan: reflex.Plan{Mode: reflex.Cautious, Side: reflex.Left, Rationale: "Go ahead!"}}
	cornered.Options[2].Unsafe = true
	round := decide(t, c, cart("a"), advised, cornered)

	calls := host.Calls()
	if len(calls) != 1 || round.Requests != 1 || round.RequestBytes != len(calls[0].Body) {
		t.Fatalf("%d calls were made, and %d of %d bytes counted", len(calls), round.Requests, round.RequestBytes)
	}
	if body := calls[0].Body; strings.Contains(body, "hits it") || strings.Contains(body, "Go ahead") || strings.Contains(body, "ahead of c") || !strings.Contains(body, "pass on the left") {
		t.Errorf("the request was %s", body)
	}
	for i, by := range []reflex.Chooser{reflex.ByModel, reflex.ByModel, reflex.ByShield} {
		if p := round.Picks[i]; p.Option != "left" || p.By != by || p.Withheld[0] != "ahead" {
			t.Errorf("the pick is %+v", p)
		}
	}
}

func TestALargeFleetIsSplit(t *testing.T) {
	_, c := hosted(t)
	var fleet []reflex.Agent
	for i := range 130 {
		fleet = append(fleet, cart(fmt.Sprint(i)))
	}
	if round := decide(t, c, fleet...); round.Requests != 3 || round.Picks[129].By != reflex.ByModel {
		t.Errorf("%d requests led to %+v", round.Requests, round.Picks[129])
	}
}

func TestTheFallbackTakesOverFromAModelThatFails(t *testing.T) {
	for name, fault := range map[string]fakehost.Fault{
		"hangs": {Hang: true}, "errs": {Status: 500}, "babbles": {Body: "<html>"},
		"picks what was withheld": {Body: `{"model":"m","usage":{},"answers":{"a":{"type":"choice","choice":"ahead","probabilities":{"ahead":1}}}}`},
	} {
		host, c := hosted(t)
		if host.Fail(fault); fault.Hang {
			c.Deadline = 20 * time.Millisecond
		}
		round := decide(t, c, cart("a"))
		if p := round.Picks[0]; p.Option != "stop" || p.By != reflex.ByTakeover || round.Fault == "" {
			t.Errorf("when it %s: %+v", name, round)
		}
	}
	deaf := turnout.DeciderFunc(func(context.Context, turnout.Request) (turnout.Response, error) {
		<-t.Context().Done()
		return turnout.Response{}, nil
	})
	if round := decide(t, reflex.Controller{Decider: deaf, Deadline: time.Millisecond}, cart("a")); !round.Picks[0].TookOver {
		t.Errorf("when it ignores its deadline: %+v", round)
	}
}

func TestTheShieldNeverLetsThroughWhatItCouldAvoid(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func() (options []reflex.Option) {
			for i := range 4 {
				options = append(options, reflex.Option{ID: fmt.Sprint(i), Unsafe: rapid.Bool().Draw(t, "unsafe"), Danger: float64(rapid.IntRange(0, 9).Draw(t, "danger"))})
			}
			return options
		}
		check := func(before string, p reflex.Pick, options []reflex.Option) {
			picked := options[slices.IndexFunc(options, func(o reflex.Option) bool { return o.ID == p.Option })]
			if picked.Unsafe && slices.ContainsFunc(options, func(o reflex.Option) bool { return !o.Unsafe || o.Danger < picked.Danger }) {
				t.Fatalf("it let through %+v of %+v", picked, options)
			}
			if changed := p.Option != before; changed && (p.By != reflex.ByShield || p.Vetoed == "" || !options[before[0]-'0'].Unsafe) {
				t.Fatalf("%s became %+v among %+v", before, p, options)
			}
		}
		var c reflex.Controller
		now, later := draw(), draw()
		round, err := c.Decide(t.Context(), []reflex.Agent{{ID: "a", Options: now, Fallback: reflex.Choice{Option: "0"}}})
		if err != nil {
			t.Fatal(err)
		}
		check("0", round.Picks[0], now)
		check(round.Picks[0].Option, c.Recheck(round.Picks[0], later), later)
	})
}

func TestAgentsThatMakeNoSenseAreRefused(t *testing.T) {
	for want, spoil := range map[string]func(*reflex.Agent){
		"an id of its own":        func(a *reflex.Agent) { a.ID = "first" },
		"not one of its options":  func(a *reflex.Agent) { a.Fallback.Option = "fly" },
		`advice is for "first"`:   func(a *reflex.Agent) { a.Advice = &reflex.Advice{Agent: "first"} },
		"each option needs an id": func(a *reflex.Agent) { a.Options[0].ID = "left" },
	} {
		second := cart("second")
		spoil(&second)
		if _, err := (reflex.Controller{}).Decide(t.Context(), []reflex.Agent{cart("first"), second}); !errors.Is(err, turnout.ErrBadRequest) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWhenAllIsEquallyUnsafeTheChooserStillChooses(t *testing.T) {
	doomed := cart("a")
	for i := range doomed.Options {
		doomed.Options[i].Unsafe = true
	}
	if p := decide(t, reflex.Controller{}, doomed).Picks[0]; p.Option != "stop" || p.By != reflex.ByCode {
		t.Errorf("the pick is %+v", p)
	}
}
