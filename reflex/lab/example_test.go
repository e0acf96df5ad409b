package lab_test

import (
	"context"
	"fmt"

	"github.com/turnout/turnout/reflex/lab"
)

func ExampleFly() {
	outcome, err := lab.Fly(context.Background(), lab.Setup{Drones: 15}, 42, lab.Options{})
	if err != nil {
		panic(err)
	}
	fmt.Println(outcome.Arrived, "of", outcome.Drones, "arrived")
	// Output: 15 of 15 arrived
}

func ExampleCompare() {
	sweep := lab.Sweep{
		Setups: []lab.Setup{{Pilot: lab.Baseline, NoShield: true}, {Pilot: lab.Baseline}},
		Seeds:  lab.Seeds{First: 1, Last: 30},
	}
	flown, err := sweep.Fly(context.Background())
	if err != nil {
		panic(err)
	}
	comparison, err := lab.Compare(flown, lab.Models{})
	if err != nil {
		panic(err)
	}
	shielded := comparison.Entries[1]
	arrived := shielded.Figures[0]
	fmt.Println(shielded.Label(), arrived.Measure, arrived.Difference.Verdict)
	// Output: baseline (code) arrived higher
}
