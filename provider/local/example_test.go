package local_test

import (
	"context"
	"fmt"
	"log"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/local"
)

func route(model turnout.Decider, message string) {
	record, err := turnout.Ask(context.Background(), model, turnout.Request{Questions: []turnout.Question{{
		ID:      "next",
		Kind:    turnout.Choice,
		Subject: message,
		Options: []turnout.Option{
			{ID: "billing", Description: turnout.Text("Charges, payments or refunds.")},
			{ID: "delivery", Description: turnout.Text("The customer asks where a parcel is.")},
			{ID: "stay"},
		},
		None:      "stay",
		Threshold: 0.7,
	}}})
	if err != nil {
		log.Fatal(err)
	}
	answer := record.Answer("next")
	fmt.Println(answer.Choice, answer.Sure)
}

func ExampleOpen() {
	model, err := local.Open(context.Background(), local.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer model.Close()

	route(model, "I want my money back")
	route(model, "Who painted the Mona Lisa?")
	// Output:
	// billing true
	// stay true
}

func ExampleLexical() {
	route(local.Lexical(local.Options{}), "Where is my parcel?")
	// Output: delivery true
}
