//go:build linux

// Command all times every feature through every interface that offers it, at a
// usual size and at ten times that. Run it from the root of the repository:
//
//	go run ./bench/all                    # prints a Markdown table
//	go run ./bench/all -run 'flow.*/HTTP' # only the rows that match
//	go run ./bench/all -write             # also puts the table in docs/performance.md
//	go run ./bench/all -peers             # then runs the slow comparisons with other tools
//
// A row fails unless its work succeeded. To add one, add to a list of features.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"

	"github.com/turnout/turnout/bench/internal/harness"
)

var (
	filter   = flag.String("run", "", "time only the rows whose feature/interface matches this `regexp`")
	write    = flag.Bool("write", false, "put the table in "+manualPage)
	peers    = flag.Bool("peers", false, "after the table, run its features' comparisons with other tools")
	profiles = flag.String("profiles", "", "keep a CPU profile of each Turnout process in this `folder`")
)

// A feature is one job, and the ways to have it done. Each way does as much as
// its trial's size says, and returns an error unless the result is right.
type feature struct {
	name string
	// usual is the smaller of its two sizes, in units.
	usual int
	units string
	// prepare writes the files that every way starts with. It is not timed.
	prepare way
	peers   []peer

	library, cli, http, mcp, studio way
}

type way func(t *trial) error

// A peer is a slow comparison: a target of make, and its section of the manual's page.
type peer struct{ name, target, section string }

func features() []feature {
	return slices.Concat(flowFeatures, decisionFeatures, browserFeatures, labFeatures, historyFeatures)
}

func main() {
	if role := os.Getenv(roleVariable); role != "" {
		os.Exit(play(role))
	}
	harness.Main("all", run)
}

func run(ctx context.Context) error {
	wanted, err := regexp.Compile(*filter)
	if err != nil {
		return fmt.Errorf("-run: %w", err)
	}
	if *write && *filter != "" {
		return errors.New("-write takes the whole table; leave out -run")
	}
	b, err := newBench(ctx)
	if err != nil {
		return err
	}
	defer b.close()

	table, targets, err := b.measureAll(ctx, wanted)
	if err == nil && *write {
		err = table.publish()
	}
	if err != nil || !*peers {
		return err
	}
	compare := exec.CommandContext(ctx, "make", append([]string{"--keep-going"}, targets...)...) // it runs each target once
	compare.Stdout, compare.Stderr = os.Stdout, os.Stderr
	return compare.Run()
}

// measureAll prints the wanted rows as it goes. It returns their table, and their peers' targets of make.
func (b *bench) measureAll(ctx context.Context, wanted *regexp.Regexp) (rows *table, targets []string, _ error) {
	rows, failed := new(table), 0
	for _, f := range features() {
		for _, d := range f.doors() {
			if !wanted.MatchString(f.name + "/" + d.name) {
				continue
			}
			usual, tenfold, err := b.measureBoth(ctx, f, d)
			if ctx.Err() != nil {
				return nil, nil, ctx.Err()
			}
			if err != nil {
				fmt.Fprintf(os.Stderr, "%s/%s: %v\n", f.name, d.name, err)
				failed++
				continue
			}
			fmt.Print(rows.add(f, d.name, usual, tenfold))
			for _, p := range f.peers {
				targets = append(targets, p.target)
			}
		}
	}
	switch {
	case failed > 0:
		return nil, nil, fmt.Errorf("%d rows failed, and are left out", failed)
	case rows.Len() == 0:
		return nil, nil, fmt.Errorf("no row matches %q", wanted)
	}
	return rows, targets, nil
}
