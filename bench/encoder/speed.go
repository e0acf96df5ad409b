package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/turnout/turnout/bench/internal/harness"
)

// settle lets one side's threads stop spinning before the other is timed.
const settle = 200 * time.Millisecond

// A workload is calls of one size, timed from text to unit vectors.
type workload struct {
	name  string
	size  int // messages in a call
	calls int // calls in a round
	// batches are how many messages, sorted by length, ONNX Runtime may pad to
	// one length and run together. Each is timed, and the fastest counts.
	batches []int
}

var workloads = []workload{
	{"one message", 1, 60, []int{1}},
	{"batch of 64", 64, 2, []int{4, 8, 16}},
}

// An entrant is a side with one choice of batch.
type entrant struct{ side, batch int }

func (b *bench) compareSpeed(ctx context.Context) error {
	fmt.Printf("\nMedians of %d alternating rounds on %d cores (%s)\n", *rounds, runtime.GOMAXPROCS(0), runtime.GOARCH)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	sides := b.sides(ctx)
	fmt.Fprintf(table, "\t%s\t%s\t%s\tTimes as fast as each\n", sides[ourSide].name, sides[fp32Side].name, sides[int8Side].name)
	for _, w := range workloads {
		entrants := []entrant{{side: ourSide}}
		for _, batch := range w.batches {
			entrants = append(entrants, entrant{fp32Side, batch}, entrant{int8Side, batch})
		}
		times := map[entrant][]time.Duration{}
		for round := range *rounds {
			for _, e := range entrants {
				took, err := b.timeRound(w, round, sides[e.side], e.batch)
				if err != nil {
					return err
				}
				times[e] = append(times[e], took...)
			}
		}
		medians := make([][]float64, len(sides))
		for e, took := range times {
			medians[e.side] = append(medians[e.side], harness.Median(took).Seconds()*1000)
		}
		ours, full, quantized := medians[ourSide][0], slices.Min(medians[fp32Side]), slices.Min(medians[int8Side])
		fmt.Fprintf(table, "%s\t%.2f ms\t%.2f ms\t%.2f ms\t%.2f, %.2f\n", w.name, ours, full, quantized, full/ours, quantized/ours)
	}
	return table.Flush()
}

// timeRound times one side on a round's messages, after a call to warm it up.
func (b *bench) timeRound(w workload, round int, s side, batch int) ([]time.Duration, error) {
	time.Sleep(settle)
	var times []time.Duration
	for call := range 1 + w.calls {
		start := (round*(1+w.calls) + call) * w.size % (len(b.messages) - w.size)
		r, err := s.ask(request{Op: "time", Texts: b.messages[start:][:w.size], Batch: batch})
		if err != nil {
			return nil, err
		}
		times = append(times, r.Took)
	}
	return times[1:], nil
}
