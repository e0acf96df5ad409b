package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"
)

// settle lets one side's threads stop spinning before the other is timed.
const settle = 200 * time.Millisecond

// A workload is calls of one size, timed from text to unit vectors.
type workload struct {
	name  string
	size  int // messages in a call
	calls int // calls in a round
	batch int // messages that ONNX Runtime pads to one length
}

// ONNX Runtime is usually given a batch whole. Sorting it by length and running
// it in parts spares it most of the padding, so it is timed that way too.
var workloads = []workload{
	{"one message", 1, 60, 1},
	{"batch of 64", 64, 3, 64},
	{"batch of 64, ONNX Runtime in sorted eights", 64, 3, 8},
}

func (b *bench) compareSpeed(ctx context.Context) error {
	fmt.Printf("\nMedians of %d alternating rounds on %d cores (%s)\n", *rounds, runtime.GOMAXPROCS(0), runtime.GOARCH)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "\tTurnout\tONNX Runtime fp32\tTurnout's share of its time")
	for _, w := range workloads {
		sides := []func([]string) (time.Duration, error){
			func(texts []string) (time.Duration, error) {
				start := time.Now()
				_, err := b.ours.Embed(ctx, texts)
				return time.Since(start), err
			},
			func(texts []string) (time.Duration, error) {
				r, err := b.theirs.ask(request{Op: "time", Texts: texts, Batch: w.batch})
				return r.Took, err
			},
		}
		times := make([][]time.Duration, len(sides))
		for round := range *rounds {
			for side, embed := range sides {
				took, err := b.timeRound(w, round, embed)
				if err != nil {
					return err
				}
				times[side] = append(times[side], took...)
			}
		}
		ours, theirs := medianMillis(times[0]), medianMillis(times[1])
		fmt.Fprintf(table, "%s\t%.2f ms\t%.2f ms\t%.2f\n", w.name, ours, theirs, ours/theirs)
	}
	return table.Flush()
}

// timeRound times one side on a round's messages, after a call to warm it up.
func (b *bench) timeRound(w workload, round int, embed func([]string) (time.Duration, error)) ([]time.Duration, error) {
	time.Sleep(settle)
	var times []time.Duration
	for call := range 1 + w.calls {
		start := (round*(1+w.calls) + call) * w.size % (len(b.messages) - w.size)
		took, err := embed(b.messages[start:][:w.size])
		if err != nil {
			return nil, err
		}
		times = append(times, took)
	}
	return times[1:], nil
}

func medianMillis(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}
