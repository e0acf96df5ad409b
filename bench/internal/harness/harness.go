// Package harness is what the benchmark programs share: their main function, the
// installing of the tools that they compare, and the measuring of processes.
package harness

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"slices"
)

// Main parses the flags and calls run, whose context ends at an interrupt.
// If run fails, it says so in the name of the program in bench, and exits.
func Main(name string, run func(context.Context) error) {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // so that a second interrupt ends what pays the first no heed
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintf(os.Stderr, "bench/%s: %v\n", name, err)
		os.Exit(1)
	}
}

// Median returns the middle value, or the mean of the two in the middle. There must be one at least.
func Median[T ~int64 | ~float64](values []T) T {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
