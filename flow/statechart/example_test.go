package statechart_test

import (
	"fmt"

	"github.com/turnout/turnout/flow/statechart"
)

func Example() {
	chart := statechart.New()
	open, closed, broken := chart.Add("open"), chart.Add("closed"), chart.Add("broken")
	chart.Root.Initial, broken.Final = open, true
	open.Connect(closed)
	chart.Root.Connect(broken) // from anywhere

	for now := chart.Start(); !now.Done(); {
		offered := now[0].Offered()
		now = now.Take(offered[0])
		fmt.Println(len(offered), "offered, now in", now.IDs())
	}
	// Output:
	// 2 offered, now in [closed]
	// 1 offered, now in [broken]
}
