package agent_test

import (
	"context"
	"fmt"
	"log"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/steps"
	"github.com/turnout/turnout/provider"
)

// A greenhouse is an environment with no browser in it: two switches and a button.
type greenhouse struct{ on map[string]bool }

func (g greenhouse) Observe(context.Context) (agent.View, error) {
	view := agent.View{URL: "greenhouse:", Title: "Greenhouse"}
	for _, name := range []string{"Sprinklers", "Roof vent"} {
		control := agent.Control{ID: name, Role: "switch", Name: name, Verbs: []agent.Verb{agent.Tick}}
		if g.on[name] {
			control.Verbs, control.States = []agent.Verb{agent.Untick}, []agent.State{agent.Checked}
			view.Text += name + " on\n"
		}
		view.Controls = append(view.Controls, control)
	}
	view.Controls = append(view.Controls, agent.Control{ID: "x", Role: "button", Name: "Destroy the crop", Verbs: []agent.Verb{agent.Click}})
	return view, nil
}

func (g greenhouse) Act(_ context.Context, action agent.Action) (agent.Effect, error) {
	g.on[action.Target.ID] = action.Verb != agent.Untick
	return agent.Effect{Changed: true, Verified: true}, nil
}

// The loop, its policies and its gate work in any environment.
func ExampleEnv() {
	ctx := context.Background()
	decider, err := provider.Open(ctx, provider.Config{Provider: "lexical"})
	if err != nil {
		log.Fatal(err)
	}
	defer decider.Close()

	for _, goal := range []string{"Turn on Sprinklers", "Click Destroy the crop"} {
		task := agent.Task{Goal: goal, Checks: []agent.Check{agent.TextContains("Sprinklers on")}}
		result, err := agent.Run(ctx, greenhouse{on: map[string]bool{}}, steps.New(), task, agent.Options{Decider: decider})
		fmt.Println(result.Status, len(result.Steps), err)
	}
	// Output:
	// done 1 <nil>
	// blocked 0 <nil>
}
