package typescript_test

import (
	"context"
	"fmt"
	"log"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/convert/typescript"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/provider/local"
)

func ExampleExport() {
	desk, err := flow.Parse("desk.yaml", []byte(`
states:
  welcome: {to: [refund]}
  refund: {examples: [I want a refund]}`))
	if err != nil {
		log.Fatal(err)
	}
	cases := []suite.Case{{Turns: []suite.Step{{Say: "I want a refund", State: []string{"refund"}}}}}
	project, err := typescript.Export(context.Background(), desk, flow.Models{Decider: local.Lexical(local.Options{})}, cases)
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range project.Files[:3] {
		fmt.Println(file.Path)
	}
	// Output:
	// workflow.json
	// cases.json
	// recorded.json
}
