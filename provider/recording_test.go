package provider_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/provider/replay"
)

func TestASecondPolicySharesTheRecording(t *testing.T) {
	file := filepath.Join(t.TempDir(), "answers.jsonl")
	ask := turnout.Request{State: turnout.Text("rain"), Questions: []turnout.Question{{ID: "q", Kind: turnout.Choice, Options: []turnout.Option{{ID: "rain"}, {ID: "sun"}}}}}
	for _, cfg := range []provider.Config{{Provider: "lexical", Record: file}, {Replay: file}} {
		p, err := provider.Open(t.Context(), cfg)
		if err != nil {
			t.Fatal(err)
		}
		_, err = turnout.Ask(t.Context(), p.WithRetry(turnout.RetryPolicy{}), ask)
		if err := errors.Join(err, p.Close()); err != nil || p.Name() != "lexical" {
			t.Fatalf("%+v: %s, %v", cfg, p.Name(), err)
		}
	}
}

func TestAStoredPromptWithoutASchemaAnswersOnlyItsLike(t *testing.T) {
	file := filepath.Join(t.TempDir(), "answers.jsonl")
	const stored = `{"turnout_recording":1}
{"prompt":{"instructions":"Greet.","messages":null},"draft":{"text":"Hello.","provider":"openai","model":"m"},"source":{"provider":"openai","model":"m"}}
`
	if err := os.WriteFile(file, []byte(stored), 0o600); err != nil {
		t.Fatal(err)
	}
	recording, err := replay.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	w := recording.Writer(replay.Source{Provider: "openai", Model: "m"}, nil)
	if draft, err := w.Write(t.Context(), turnout.Prompt{Instructions: "Greet."}); err != nil || draft.Text != "Hello." {
		t.Errorf("got %+v, %v", draft, err)
	}
	if _, err := w.Write(t.Context(), turnout.Prompt{Instructions: "Greet.", Schema: []byte(`{}`)}); !errors.Is(err, replay.ErrNotRecorded) {
		t.Errorf("with a schema: got %v", err)
	}
}
