package reflex_test

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/reflex"
)

func note(t *testing.T, a *reflex.Adviser[string], second int, confidence, remaining float64) bool {
	pick := reflex.Pick{Agent: "a", Choice: reflex.Choice{Option: "left", Confidence: confidence}}
	return a.Note(t.Context(), time.Duration(second)*time.Second, pick, remaining, func() string { return "fog" })
}

func TestAdviceComesLateAndLastsItsTime(t *testing.T) {
	a := &reflex.Adviser[string]{Planner: reflex.AlwaysCautious[string](), Delay: 2 * time.Second}
	if note(t, a, 0, 0.2, 0) || !note(t, a, 1, 0.19, 0) || note(t, a, 2, 0, 0) {
		t.Fatal("it must ask below the gate, and once")
	}
	if len(a.Collect(2*time.Second)) > 0 || len(a.Collect(3*time.Second)) != 1 {
		t.Fatal("the advice must come after its delay")
	}
	if a.Advice(7*time.Second, "a") == nil || a.Advice(7*time.Second, "b") != nil || a.Advice(8*time.Second, "a") != nil {
		t.Error("the advice must hold for its own agent, for five seconds")
	}
	if note(t, a, 7, 0, 0) || !note(t, a, 8, 0, 0) {
		t.Error("it must ask again only when the advice has run out")
	}
}

func TestAnAgentThatComesNoNearerGetsAdvice(t *testing.T) {
	a := &reflex.Adviser[string]{Planner: reflex.AlwaysCautious[string](), Delay: time.Second}
	for second, remaining := range []float64{100, 90, 95, 91} {
		if note(t, a, second, 1, remaining) {
			t.Fatalf("it asked after %d s", second)
		}
	}
	if !note(t, a, 4, 1, 92) || a.Collect(5 * time.Second)[0].Why != reflex.Stalled {
		t.Error("it did not ask about the stall")
	}
}

type planner func() reflex.Plan

func (p planner) Plan(context.Context, reflex.Briefing[string]) (reflex.Plan, turnout.Usage, error) {
	return p(), turnout.Usage{}, nil
}

func TestAPlannerThatHangsOrBabblesGivesNoAdvice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for _, p := range []planner{
			func() reflex.Plan { return reflex.Plan{Mode: "TURN_LEFT", Side: reflex.Left} },
			func() reflex.Plan { <-t.Context().Done(); return reflex.Plan{} },
		} {
			a := &reflex.Adviser[string]{Planner: p}
			note(t, a, 0, 0, 0)
			time.Sleep(time.Minute)
			if ended := a.Collect(time.Second); len(ended) != 1 || ended[0].Fault == "" || a.Advice(time.Second, "a") != nil || note(t, a, 2, 0, 0) {
				t.Errorf("the consultation went %+v", ended)
			}
		}
	})
}

func TestALargeFleetTakesTurnsAtThePlanner(t *testing.T) {
	a := &reflex.Adviser[string]{Planner: planner(func() reflex.Plan { <-t.Context().Done(); return reflex.Plan{} })}
	asked := 0
	for i := range 100 {
		if a.Note(t.Context(), 0, reflex.Pick{Agent: fmt.Sprint(i)}, 0, func() string { return "fog" }) {
			asked++
		}
	}
	if asked != 16 {
		t.Errorf("%d plans are under way", asked)
	}
}

func TestAgentsLongGoneAreForgotten(t *testing.T) {
	a := &reflex.Adviser[string]{Planner: reflex.AlwaysCautious[string](), Delay: time.Hour}
	for i := range 1025 {
		a.Note(t.Context(), time.Duration(i), reflex.Pick{Agent: fmt.Sprint(i)}, 0, func() string { return "fog" })
	}
	if a.Planning("0") || !a.Planning("1") || len(a.Collect(2*time.Hour)) != 1024 {
		t.Error("it must forget the agent that has been silent longest, and no other")
	}
}
