package suite_test

import (
	"context"
	"fmt"
	"log"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/provider"
)

func ExampleRun() {
	ctx := context.Background()
	support, err := flow.Load("../../examples/support.yaml")
	if err != nil {
		log.Fatal(err)
	}
	decider, err := provider.Open(ctx, provider.Config{Provider: "local"})
	if err != nil {
		log.Fatal(err)
	}
	defer decider.Close()

	cases := []suite.Case{{
		Name:  "a forgotten password",
		Turns: []suite.Step{{Say: "I cannot remember my password", State: []string{"sign_in"}}},
	}}
	report, err := suite.Run(ctx, support, flow.Models{Decider: decider}, cases, suite.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(report.Passed, "of", report.Total, "passed; never visited:", report.Coverage.UnvisitedStates)
	// Output: 1 of 1 passed; never visited: [refund delivery done human]
}
