// Command lab measures how many times faster than real time missions of 15 drones
// run on one core, for each pilot that is code, and how a sweep scales over cores.
//
//	go run ./bench/lab
//
// It gives processor time beside the clock's, as only the first holds on a busy machine.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"runtime"
	"text/tabwriter"
	"time"

	"github.com/turnout/turnout/bench/internal/harness"
	"github.com/turnout/turnout/reflex/lab"
)

var missions = flag.Uint64("missions", 100, "the seeds that each row flies, from 1")

// A timing is the seconds that a sweep simulated, and those that it took.
type timing struct{ simulated, clock, processor float64 }

func measure(ctx context.Context, setup lab.Setup, cores int) (timing, error) {
	runtime.GOMAXPROCS(cores)
	start, used := time.Now(), processorTime()
	flown, err := lab.Sweep{Setups: []lab.Setup{setup}, Seeds: lab.Seeds{First: 1, Last: *missions}}.Fly(ctx)
	if err != nil {
		return timing{}, err
	}
	return timing{flown.Series[0].Total().Seconds, time.Since(start).Seconds(), (processorTime() - used).Seconds()}, nil
}

func main() { harness.Main("lab", run) }

func run(ctx context.Context) error {
	most := runtime.GOMAXPROCS(0)
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	defer out.Flush()

	fmt.Fprintln(out, "One core\tProcessor ms a mission\tTimes real time, by processor\tby the clock")
	for _, setup := range []lab.Setup{
		{Pilot: lab.Rules}, {Pilot: lab.Rules, Planner: lab.Route}, {Pilot: lab.Baseline}, {Pilot: lab.Baseline, NoShield: true}, {Pilot: lab.Random},
	} {
		setup.Drones = lab.MaxDrones
		t, err := measure(ctx, setup, 1)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\t%.1f\t%.0f\t%.0f\n", setup, 1000*t.processor/float64(*missions), t.simulated/t.processor, t.simulated/t.clock)
	}

	fmt.Fprintln(out, "\nCores\tClock s\tProcessor s\tCores kept busy\tSpeed-up")
	var alone float64
	for cores := 1; cores < 2*most; cores *= 2 {
		t, err := measure(ctx, lab.Setup{Drones: lab.MaxDrones}, min(cores, most))
		if err != nil {
			return err
		}
		if cores == 1 {
			alone = t.clock
		}
		fmt.Fprintf(out, "%d\t%.2f\t%.2f\t%.2f\t%.2f\n", min(cores, most), t.clock, t.processor, t.processor/t.clock, alone/t.clock)
	}
	return nil
}
