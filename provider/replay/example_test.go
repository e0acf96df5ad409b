package replay_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/local"
	"github.com/turnout/turnout/provider/replay"
)

func Example() {
	dir, err := os.MkdirTemp("", "replay")
	if err != nil {
		log.Fatal(err)
	}
	path, source := filepath.Join(dir, "answers.jsonl"), replay.Source{Provider: "lexical"}
	ask := func(d turnout.Decider) {
		record, err := turnout.Ask(context.Background(), d, turnout.Request{
			State: turnout.Text("The tap leaks"),
			Questions: []turnout.Question{{ID: "crew", Kind: turnout.Choice, Options: []turnout.Option{
				{ID: "electrician", Examples: turnout.NewExamples("a blown fuse")},
				{ID: "plumber", Examples: turnout.NewExamples("a tap that leaks")},
			}}},
		})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(record.Answers[0].Choice)
	}

	recording, err := replay.Record(path)
	if err != nil {
		log.Fatal(err)
	}
	ask(recording.Decider(source, local.Lexical(local.Options{})))
	if err := recording.Close(); err != nil {
		log.Fatal(err)
	}

	if recording, err = replay.Load(path); err != nil {
		log.Fatal(err)
	}
	ask(recording.Decider(source, nil)) // no model at all
	os.RemoveAll(dir)
	// Output:
	// plumber
	// plumber
}
