package reflex_test

import (
	"context"
	"fmt"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/reflex"
)

// With no Decider, the controller is a shield around code's own choice.
func ExampleController() {
	var controller reflex.Controller
	round, err := controller.Decide(context.Background(), []reflex.Agent{{
		ID:          "cart",
		Observation: turnout.Text("The dock is ahead and to the left."),
		Options: []reflex.Option{
			{ID: "ahead", Verdict: "hits a shelf in 1 s", Unsafe: true},
			{ID: "left", Verdict: "clear; heads for the dock"},
		},
		Fallback: reflex.Choice{Option: "ahead"},
	}})
	if err != nil {
		panic(err)
	}
	pick := round.Picks[0]
	fmt.Println(pick.Option, "by the", pick.By, "in place of", pick.Vetoed)
	// Output: left by the shield in place of ahead
}

// An adviser is told of each pick, and its advice goes with the agent's next observation.
func ExampleAdviser() {
	adviser := reflex.Adviser[string]{Planner: reflex.AlwaysCautious[string](), Delay: 2 * time.Second}
	for now := time.Duration(0); now <= 2*time.Second; now += time.Second {
		adviser.Collect(now)
		if advice := adviser.Advice(now, "cart"); advice != nil {
			fmt.Println(advice.Mode, "from", advice.From, "until", advice.Until)
		}
		unsure := reflex.Pick{Agent: "cart", Choice: reflex.Choice{Option: "left", Confidence: 0.1}}
		adviser.Note(context.Background(), now, unsure, 0, func() string { return "Shelves on both sides." })
	}
	// Output: CAUTIOUS_BYPASS from 2 until 7
}
