package steps_test

import (
	"context"
	"fmt"
	"log"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/steps"
	"github.com/turnout/turnout/provider/local"
)

func ExampleNew() {
	page := showing(field("Name"), button("Save")) // any agent.Env, such as a browser's page
	task := agent.Task{Goal: "Type Ada into Name, then click Save"}

	result, err := agent.Run(context.Background(), page, steps.New(), task, agent.Options{Decider: local.Lexical(local.Options{})})
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range result.Steps {
		fmt.Println(step.Action)
	}
	fmt.Println(result.Status)
	// Output:
	// type “Ada” into textbox “Name”
	// click button “Save”
	// done
}
