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
	"log"
	"os"
	"runtime"
	"text/tabwriter"
	"time"

	"github.com/turnout/turnout/reflex/lab"
)

var missions = flag.Uint64("missions", 100, "the seeds that each row flies, from 1")

// A timing is the seconds that a sweep simulated, and those that it took.
type timing struct{ simulated, clock, processor float64 }

func measure(setup lab.Setup, cores int) timing {
	runtime.GOMAXPROCS(cores)
	start, used := time.Now(), processorTime()
	flown, err := lab.Sweep{Setups: []lab.Setup{setup}, Seeds: lab.Seeds{First: 1, Last: *missions}}.Fly(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	return timing{flown.Series[0].Total().Seconds, time.Since(start).Seconds(), (processorTime() - used).Seconds()}
}

func main() {
	flag.Parse()
	most := runtime.GOMAXPROCS(0)
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	defer out.Flush()

	fmt.Fprintln(out, "One core\tProcessor ms a mission\tTimes real time, by processor\tby the clock")
	for _, setup := range []lab.Setup{
		{Pilot: lab.Rules}, {Pilot: lab.Rules, Planner: lab.Route}, {Pilot: lab.Baseline}, {Pilot: lab.Baseline, NoShield: true}, {Pilot: lab.Random},
	} {
		setup.Drones = lab.MaxDrones
		t := measure(setup, 1)
		fmt.Fprintf(out, "%s\t%.1f\t%.0f\t%.0f\n", setup, 1000*t.processor/float64(*missions), t.simulated/t.processor, t.simulated/t.clock)
	}

	fmt.Fprintln(out, "\nCores\tClock s\tProcessor s\tCores kept busy\tSpeed-up")
	var alone float64
	for cores := 1; cores < 2*most; cores *= 2 {
		t := measure(lab.Setup{Drones: lab.MaxDrones}, min(cores, most))
		if cores == 1 {
			alone = t.clock
		}
		fmt.Fprintf(out, "%d\t%.2f\t%.2f\t%.2f\t%.2f\n", min(cores, most), t.clock, t.processor, t.processor/t.clock, alone/t.clock)
	}
}
