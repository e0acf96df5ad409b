package systemone_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/systemone"
)

func ExampleCompatible() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"model":"my-model","answers":{"urgent":{"type":"noul","noul":0.75}}}`)
	}))
	decider, err := systemone.Compatible(server.URL, systemone.Options{Model: "my-model"})
	if err != nil {
		log.Fatal(err)
	}
	record, err := turnout.Ask(context.Background(), turnout.Retry(decider, turnout.DefaultRetryPolicy()), turnout.Request{
		State:     turnout.Text("The kitchen is flooding"),
		Questions: []turnout.Question{{ID: "urgent", Kind: turnout.Noul, Instructions: turnout.Text("Is it urgent?")}},
	})
	server.Close()
	fmt.Println(record.Answers[0].Yes(), err)
	// Output: 0.75 <nil>
}
