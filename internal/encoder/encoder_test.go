package encoder

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/turnout/turnout/internal/encoder/vec"
	"github.com/turnout/turnout/internal/hub"
)

func defaultModel(t testing.TB) string {
	t.Helper()
	dir, err := hub.Fetch(t.Context(), hub.Default, hub.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func open(t testing.TB, dir string) *Encoder {
	t.Helper()
	e, err := Open(dir, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := e.Close(); err != nil {
			t.Error(err)
		}
	})
	return e
}

func embed(t testing.TB, e *Encoder, texts ...string) [][]float32 {
	t.Helper()
	vectors, err := e.Embed(t.Context(), texts)
	if err != nil {
		t.Fatal(err)
	}
	return vectors
}

// The golden file holds what tokenizers and ONNX Runtime fp32 give, to four places.
func TestMatchesTheReference(t *testing.T) {
	golden, err := os.ReadFile("testdata/golden.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	e := open(t, defaultModel(t))
	var total, texts float64
	for line := range bytes.Lines(golden) {
		var want struct {
			Text   string
			CLS    bool
			Tokens []int32
			Vector []float32
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		if got := e.Tokens(want.Text); !slices.Equal(got, want.Tokens) {
			t.Errorf("tokens of %+q:\n got %v\nwant %v", want.Text, got, want.Tokens)
		}
		e.model.poolFirst = want.CLS
		cosine := float64(vec.Dot(embed(t, e, want.Text)[0], want.Vector))
		if !(cosine > 0.995) {
			t.Errorf("the embedding of %+q has a cosine of %v with the reference", want.Text, cosine)
		}
		total, texts = total+cosine, texts+1
	}
	if mean := total / texts; !(mean > 0.998) {
		t.Errorf("the mean cosine with the reference is %v", mean)
	}
}

func TestAnEmbeddingIsTheSameInAnyCompany(t *testing.T) {
	dir := tinyModel().write(t)
	reference := open(t, dir)
	reference.crew = newCrew(reference.model, 1)
	e := open(t, dir)
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"card", "cards", "lost", "?", "zebra"}), 0, 150),
		func(words []string) string { return strings.Join(words, " ") })

	rapid.Check(t, func(rt *rapid.T) {
		e.crew = newCrew(e.model, rapid.IntRange(1, 12).Draw(rt, "cores"))
		defer e.crew.workers.Wait()
		calls := rapid.SliceOfN(rapid.SliceOfN(text, 0, 8), 1, 6).Draw(rt, "calls")
		got, errs := make([][][]float32, len(calls)), make([]error, len(calls))
		var callers sync.WaitGroup
		for i, texts := range calls {
			callers.Go(func() { got[i], errs[i] = e.Embed(t.Context(), texts) })
		}
		callers.Wait()
		if err := errors.Join(errs...); err != nil {
			rt.Fatal(err)
		}
		for i, texts := range calls {
			for j, text := range texts {
				if !slices.Equal(got[i][j], embed(t, reference, text)[0]) {
					rt.Fatalf("%q differs from itself alone", text)
				}
			}
		}
	})
}

func TestTheRealModelIsTheSameInABatch(t *testing.T) {
	e := open(t, defaultModel(t))
	texts := []string{"yes", "my new card has still not come, and it has been two weeks", "can I change my address?"}
	for i, together := range embed(t, e, texts...) {
		if !slices.Equal(together, embed(t, e, texts[i])[0]) {
			t.Errorf("%q differs from itself alone", texts[i])
		}
	}
}

func TestManyTextsKeepTheirOrder(t *testing.T) {
	e := open(t, tinyModel().write(t))
	kinds := []string{"card", "lost cards", "lost?"}
	want := embed(t, e, kinds...)
	texts := slices.Repeat(kinds, textsPerCore*e.crew.size())
	got := embed(t, e, texts...)
	for i := range texts {
		if !slices.Equal(got[i], want[i%len(kinds)]) {
			t.Fatalf("vector %d is another text's", i)
		}
	}
}

func TestEmbedStopsWhenCancelled(t *testing.T) {
	e := open(t, defaultModel(t))
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for e.crew.running.Load() == 0 {
			runtime.Gosched()
		}
		cancel()
	}()
	if _, err := e.Embed(ctx, slices.Repeat([]string{"a message"}, 15_000)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
	embed(t, e, "the encoder still works")
}

func TestCloseWhileEmbedding(t *testing.T) {
	e := open(t, tinyModel().write(t))
	var started, callers sync.WaitGroup
	for range 8 {
		started.Add(1)
		callers.Go(func() {
			_, err := e.Embed(t.Context(), []string{"card"})
			for started.Done(); err == nil; {
				_, err = e.Embed(t.Context(), []string{"lost card"})
			}
			if !errors.Is(err, errClosed) {
				t.Error(err)
			}
		})
	}
	started.Wait()
	if err := e.Close(); err != nil {
		t.Error(err)
	}
	callers.Wait()
}

func BenchmarkEmbed(b *testing.B) {
	const message = "I ordered a new card last week and it has not arrived."
	e := open(b, defaultModel(b))
	for name, size := range map[string]int{"one": 1, "64": 64} {
		b.Run(name, func(b *testing.B) {
			texts := slices.Repeat([]string{message}, size)
			for b.Loop() {
				embed(b, e, texts...)
			}
		})
	}
	b.Run("concurrent", func(b *testing.B) {
		b.SetParallelism(16)
		b.RunParallel(func(pb *testing.PB) {
			for pb.Next() {
				embed(b, e, message)
			}
		})
	})
}
