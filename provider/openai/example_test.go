package openai_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/openai"
)

func Example_refusal() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"answers":[{"type":"refusal","name":"urgent"}]}`)
	}))
	decider, err := openai.New(openai.Options{Key: "sk-example", BaseURL: server.URL})
	if err != nil {
		log.Fatal(err)
	}
	record, err := turnout.Ask(context.Background(), turnout.Retry(decider, turnout.DefaultRetryPolicy()), turnout.Request{
		State:     turnout.Text("Something that the model will not judge"),
		Questions: []turnout.Question{{ID: "urgent", Kind: turnout.Noul, Instructions: turnout.Text("Is it urgent?")}},
	})
	server.Close()
	fmt.Println("abstained:", record.Answers[0].Abstained != "", err)
	// Output: abstained: true <nil>
}
