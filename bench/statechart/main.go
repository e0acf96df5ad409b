// Command statechart times a step of the engine beside one of XState on the same
// chart, and the loading of flows from 100 to 10,000 states. Run it from the root
// of the repository:
//
//	make bench-statechart
//
// The sides take turns, the best round of each counts, and all must run the same
// number of actions.
package main

import (
	"context"
	"fmt"
	"runtime"
	"time"

	"github.com/turnout/turnout/bench/internal/harness"
	"github.com/turnout/turnout/flow"
)

const (
	rounds  = 5
	largest = 10_000
)

func main() { harness.Main("statechart", run) }

func run(ctx context.Context) error {
	if err := compareSteps(ctx); err != nil {
		return err
	}
	for _, size := range []int{100, 1000, largest} {
		took, err := timeLoad(size)
		if err != nil {
			return err
		}
		fmt.Printf("load %6d states %10.1f ms %8.1f µs a state\n", size, took.Seconds()*1e3, took.Seconds()*1e6/float64(size))
	}
	return nil
}

// timeLoad times reading and checking the YAML of a flow whose states come in groups of ten.
func timeLoad(size int) (time.Duration, error) {
	const group = 10
	var def flow.Definition
	for first := 0; first < size; first += group {
		parent := flow.State{ID: fmt.Sprint("s", first), To: []flow.Transition{{Target: fmt.Sprint("s", (first+group)%size)}}}
		for i := first + 1; i < first+group; i++ {
			parent.States = append(parent.States, flow.State{
				ID: fmt.Sprint("s", i), When: fmt.Sprint("The user asks about topic ", i), Reply: "Here it is.",
				On: []flow.Transition{{Event: []string{"next"}, Target: fmt.Sprint("s", (i+1)%size)}},
			})
		}
		def.States = append(def.States, parent)
	}
	text, err := def.Encode("large.yaml")
	best := time.Hour
	for i := 0; i < rounds && err == nil; i++ {
		runtime.GC()
		start := time.Now()
		loads := largest / size // so that every size has as long to meet the collector and the scheduler
		for j := 0; j < loads && err == nil; j++ {
			_, err = flow.Parse("large.yaml", text)
		}
		best = min(best, time.Since(start)/time.Duration(loads))
	}
	return best, err
}
