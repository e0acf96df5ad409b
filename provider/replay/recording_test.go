package replay_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/replay"
)

var source = replay.Source{Provider: "test"}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ask(ctx context.Context, d turnout.Decider, state int, instructions ...string) error {
	req := turnout.Request{State: turnout.Text(fmt.Sprint("<\xff> ", state))}
	for _, text := range instructions {
		req.Questions = append(req.Questions, turnout.Question{ID: text, Kind: turnout.Noul, Instructions: turnout.Text(text)})
	}
	_, err := turnout.Ask(ctx, d, req)
	return err
}

func model(paid *atomic.Int64, yes float64) turnout.DeciderFunc {
	return func(_ context.Context, req turnout.Request) (resp turnout.Response, _ error) {
		for _, q := range req.Questions {
			paid.Add(1)
			resp.Answers = append(resp.Answers, turnout.Answer{Question: q.ID, Probabilities: turnout.Distribution{{Outcome: "true", P: yes}, {Outcome: "false"}}})
		}
		return resp, nil
	}
}

func TestEachQuestionIsPaidOnceAndTheFileIsStable(t *testing.T) {
	var files [2]string
	for run := range files {
		var paid atomic.Int64
		var all sync.WaitGroup
		path := filepath.Join(t.TempDir(), "r.jsonl")
		recording := must(replay.Record(path))
		d := recording.Decider(source, model(&paid, 1))
		for i := range 2000 {
			all.Go(func() {
				if err := ask(t.Context(), d, i/4, "shared", fmt.Sprint(i%2)); err != nil {
					t.Error(err)
				}
			})
		}
		all.Wait()
		if err := recording.Close(); err != nil || paid.Load() != 1500 {
			t.Fatalf("paid for %d, %v", paid.Load(), err)
		}
		files[run] = string(must(os.ReadFile(path)))
	}
	if files[0] != files[1] {
		t.Error("the same questions gave different files")
	}
}

func TestAKilledRunKeepsItsSoundAnswers(t *testing.T) {
	var paid atomic.Int64
	path := filepath.Join(t.TempDir(), "r.jsonl")
	recording := must(replay.Record(path))
	if err := ask(t.Context(), recording.Decider(source, model(&paid, 1)), 1, "q"); err != nil {
		t.Fatal(err)
	}
	if err := ask(t.Context(), recording.Decider(source, model(&paid, 7)), 2, "q"); !errors.Is(err, turnout.ErrBadAnswer) {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, append(must(os.ReadFile(path)), `{"state":"to`...), 0o600); err != nil {
		t.Fatal(err)
	}
	d := must(replay.Load(path)).Decider(source, nil)
	if sound, bad := ask(t.Context(), d, 1, "q"), ask(t.Context(), d, 2, "q"); sound != nil || !errors.Is(bad, replay.ErrNotRecorded) {
		t.Errorf("got %v and %v", sound, bad)
	}
}

func TestAnotherFileIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "flow.yaml")
	if err := os.WriteFile(path, []byte("version: 1"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := replay.Record(path); err == nil || string(must(os.ReadFile(path))) != "version: 1" {
		t.Errorf("got %v", err)
	}
}

func TestMemoryDoesNotGrowWithStateTimesQuestions(t *testing.T) {
	const stateBytes, questions = 100_000, 1000
	req := turnout.Request{State: turnout.Text(strings.Repeat("x", stateBytes))}
	for i := range questions {
		req.Questions = append(req.Questions, turnout.Question{ID: fmt.Sprint(i), Kind: turnout.Noul, Instructions: turnout.Text(fmt.Sprint(i))})
	}
	d := must(replay.Record(filepath.Join(t.TempDir(), "r.jsonl"))).Decider(source, model(new(atomic.Int64), 1))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	must(turnout.Ask(t.Context(), d, req))
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > stateBytes*questions/2 {
		t.Errorf("allocated %d MB", used>>20)
	}
}
