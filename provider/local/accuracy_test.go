package local

import (
	"flag"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/local/internal/fixture"
)

var full = flag.Bool("full", false, "also measure accuracy from all examples, which takes minutes")

// TestAccuracy holds the model to floors on the public test files.
func TestAccuracy(t *testing.T) {
	type floors struct{ topRight, moved, movedRight, stayed float64 }
	meaning, words := open(t, t.TempDir()), Lexical(Options{CacheDir: t.TempDir()})
	for _, tc := range []struct {
		decider    *Decider
		set, train string
		floors
	}{
		{meaning, "banking77", "train-10", floors{84, 70, 94, 90}},
		{meaning, "clinc150", "train-10", floors{91, 70, 94, 90}},
		{meaning, "banking77", "train", floors{92, 85, 95, 90}},
		{meaning, "clinc150", "train", floors{95, 85, 97, 80}},
		{words, "banking77", "train-10", floors{72, 50, 90, 90}},
		{words, "clinc150", "train-10", floors{79, 55, 92, 90}},
		{words, "banking77", "train", floors{89, 75, 95, 90}},
		{words, "clinc150", "train", floors{89, 75, 95, 80}},
	} {
		if tc.train == "train" && !*full {
			continue
		}
		t.Run(tc.decider.provider+"/"+tc.set+"/"+tc.train, func(t *testing.T) {
			options := fixture.OptionsFrom(fixture.Messages(t, tc.set, tc.train))
			messages := slices.Concat(fixture.Messages(t, tc.set, "test"), fixture.Messages(t, "clinc150", "out-of-scope-test"))
			answers := make([]turnout.Answer, len(messages))
			var callers errgroup.Group
			callers.SetLimit(64)
			for i, m := range messages {
				callers.Go(func() error {
					answers[i] = ask(t, tc.decider, turn(options, "How can I help?", m.Text))
					return nil
				})
			}
			must(t, callers.Wait())

			got := &fixture.Tally{}
			for i, m := range messages {
				got.Add(m.Label, answers[i])
			}
			t.Log(got)
			if r := got.Rates(); r.TopRight < tc.topRight || r.Moved < tc.moved || r.MovedRight < tc.movedRight || r.Stayed < tc.stayed {
				t.Errorf("below the floors %+v", tc.floors)
			}
		})
	}
}
