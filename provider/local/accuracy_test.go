package local

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"github.com/turnout/turnout"
)

// A tally counts how a flow fares at threshold 0 and at the default threshold.
type tally struct {
	fitting, topRight, moved, movedRight int
	misfits, stayed                      int
	// excess is, for each tenth of confidence, how much more of it there was than right moves.
	excess [10]float64
}

func (t *tally) add(label string, a turnout.Answer) {
	count := func(n *int, ok bool) {
		if ok {
			*n++
		}
	}
	if tenth := &t.excess[min(int(10*a.Confidence), 9)]; a.Choice != stay {
		if *tenth += a.Confidence; a.Choice == label {
			*tenth--
		}
	}
	to := destination(a, 0.7)
	if label == stay {
		t.misfits++
		count(&t.stayed, to == stay)
		return
	}
	t.fitting++
	count(&t.topRight, a.Choice == label)
	count(&t.moved, to != stay)
	count(&t.movedRight, to == label)
}

func percent(n, of int) float64 { return 100 * float64(n) / float64(max(of, 1)) }

func (t *tally) String() string {
	return fmt.Sprintf("right at 0: %.1f%%, move: %.1f%%, moves right: %.1f%%, misfits stay: %.1f%% of %d, calibration error: %.1f",
		percent(t.topRight, t.fitting), percent(t.moved, t.fitting), percent(t.movedRight, t.moved), percent(t.stayed, t.misfits), t.misfits,
		100*floats.Norm(t.excess[:], 1)/float64(t.fitting+t.misfits))
}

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
			options := optionsFrom(readMessages(t, tc.set, tc.train))
			messages := slices.Concat(readMessages(t, tc.set, "test"), readMessages(t, "clinc150", "out-of-scope-test"))
			answers := make([]turnout.Answer, len(messages))
			var callers errgroup.Group
			callers.SetLimit(64)
			for i, m := range messages {
				callers.Go(func() error {
					answers[i] = ask(t, tc.decider, turn(options, "How can I help?", m.text))
					return nil
				})
			}
			must(t, callers.Wait())

			got := &tally{}
			for i, m := range messages {
				got.add(m.label, answers[i])
			}
			t.Log(got)
			if percent(got.topRight, got.fitting) < tc.topRight || percent(got.moved, got.fitting) < tc.moved ||
				percent(got.movedRight, got.moved) < tc.movedRight || percent(got.stayed, got.misfits) < tc.stayed {
				t.Errorf("below the floors %+v", tc.floors)
			}
		})
	}
}
