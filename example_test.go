package turnout_test

import (
	"context"
	"fmt"
	"log"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider"
)

func ExampleAsk() {
	ctx := context.Background()
	decider, err := provider.Open(ctx, provider.Config{Provider: "local"})
	if err != nil {
		log.Fatal(err)
	}
	defer decider.Close()

	record, err := turnout.Ask(ctx, decider, turnout.Request{
		State: turnout.Text("Water is dripping from the pipe under the sink."),
		Questions: []turnout.Question{{
			ID:           "crew",
			Kind:         turnout.Choice,
			Instructions: turnout.Text("Who should fix it?"),
			Options: []turnout.Option{
				{ID: "electrician", Description: turnout.Text("Wiring, sockets and lights")},
				{ID: "plumber", Description: turnout.Text("Pipes, taps and leaks")},
			},
			Threshold: 0.7,
		}},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	crew := record.Answer("crew")
	fmt.Println(crew.Choice, crew.Sure)
	// Output: plumber true
}
