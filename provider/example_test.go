package provider_test

import (
	"context"
	"fmt"
	"log"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider"
)

func ExampleOpen() {
	ctx := context.Background()
	p, err := provider.Open(ctx, provider.Config{Provider: "lexical"})
	if err != nil {
		log.Fatal(err)
	}
	record, err := turnout.Ask(ctx, p, turnout.Request{
		State: turnout.Text("Where is my parcel?"),
		Questions: []turnout.Question{{ID: "team", Kind: turnout.Choice, Options: []turnout.Option{
			{ID: "billing", Examples: turnout.NewExamples("I was charged twice")},
			{ID: "delivery", Examples: turnout.NewExamples("My parcel is late")},
		}}},
	})
	fmt.Println(record.Answers[0].Choice, err, p.Close())
	// Output: delivery <nil> <nil>
}

func ExampleConfig_Detected() {
	env := map[string]string{"OPENROUTER_API_KEY": "sk-or-example", "JEV_BROWSER_MODEL": "typesafe/jev-1.13"}
	cfg, err := provider.Config{Getenv: func(name string) string { return env[name] }}.Detected()
	fmt.Println(cfg.Provider, cfg.Model, err)
	// Output: openrouter typesafe/jev-1.13 <nil>
}
