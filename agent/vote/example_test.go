package vote_test

import (
	"fmt"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/vote"
)

func ExampleOffer() {
	view := agent.View{Controls: []agent.Control{
		{ID: "e1", Role: "link", Name: "Help", Verbs: []agent.Verb{agent.Click}},
		{ID: "e2", Role: "button", Name: "Edit", Context: "Order 6", Verbs: []agent.Verb{agent.Click}},
		{ID: "e3", Role: "button", Name: "Edit", Context: "Order 7", Verbs: []agent.Verb{agent.Click}},
	}}
	for _, option := range vote.Offer(agent.Task{Goal: "Edit order 7"}, view).Options {
		fmt.Println(option.ID, "-", option.Description)
	}
	// Output:
	// copy - copy a value from the page, as an answer or to type later
	// click_e3 - click button “Edit” in “Order 7”
	// click_e2 - click button “Edit” in “Order 6”
	// click_e1 - click link “Help”
}
