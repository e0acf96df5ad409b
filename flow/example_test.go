package flow_test

import (
	"context"
	"fmt"
	"log"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/provider"
)

func Example() {
	ctx := context.Background()
	support, err := flow.Load("../examples/support.yaml")
	if err != nil {
		log.Fatal(err)
	}
	decider, err := provider.Open(ctx, provider.Config{Provider: "local"})
	if err != nil {
		log.Fatal(err)
	}
	defer decider.Close()

	conv := support.Start()
	for _, message := range []string{"My parcel has not arrived", "Great, thank you"} {
		var turn flow.Turn
		if conv, turn, err = support.Send(ctx, flow.Models{Decider: decider}, conv, message); err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(turn.From, "→", turn.State)
	}
	// Output:
	// [welcome] → [delivery]
	// [delivery] → [done]
}

func ExampleFlow_Check() {
	f, err := flow.New(flow.Definition{States: []flow.State{
		{ID: "welcome", To: []flow.Transition{{Target: "refund"}}},
		{ID: "refund", Final: true},
	}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Check()[0].Message)
	// Output: nothing says when to move to "refund"; give it "when" or "examples"
}
