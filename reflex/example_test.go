package reflex_test

import (
	"context"
	"fmt"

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
