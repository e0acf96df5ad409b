// Command miniwob scores the keyless agent on MiniWoB++ (Liu et al., 2018; the
// Farama Foundation's PyPI package miniwob). Run it with `make bench-miniwob`.
// Name tasks as arguments to run only those.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/agent/steps"
	"github.com/turnout/turnout/bench/internal/harness"
	"github.com/turnout/turnout/provider"
)

var (
	seeds   = flag.Int("seeds", 5, "episodes of each task")
	verbose = flag.Bool("v", false, "say why each lost episode stopped")
)

func main() { harness.Main("miniwob", run) }

func run(ctx context.Context) error {
	dir, tasks := os.Getenv("TURNOUT_TEST_MINIWOB"), flag.Args()
	if len(tasks) == 0 {
		pages, _ := filepath.Glob(filepath.Join(dir, "miniwob", "*.html")) // the pattern is sound
		for _, page := range pages {
			tasks = append(tasks, strings.TrimSuffix(filepath.Base(page), ".html"))
		}
	}
	if len(tasks) == 0 {
		return errors.New("TURNOUT_TEST_MINIWOB must name the package's html folder")
	}
	model, err := provider.Open(ctx, provider.Config{Provider: "local", Progress: os.Stderr})
	if err != nil {
		return err
	}
	defer model.Close()
	chromium, err := browser.Launch(ctx, browser.Options{})
	if err != nil {
		return err
	}
	defer chromium.Close()
	keyless := func(string) (agent.Policy, agent.Options) { return steps.New(), agent.Options{Decider: model} }

	var total score
	for _, task := range tasks {
		outcomes := make([]outcome, *seeds)
		var group errgroup.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i := range outcomes {
			group.Go(func() (err error) {
				outcomes[i], err = episode{task, i + 1}.play(ctx, chromium, dir, keyless)
				return err
			})
		}
		if err := group.Wait(); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			fmt.Printf("%s: %v\n", task, err) // such an episode counts as lost
		}
		total.add(task, outcomes)
	}
	fmt.Printf("\nWon %d of %d episodes (%.1f%%) over %d tasks; %d were finished wrongly, and in the rest it stopped short.\n",
		total.won, total.played, 100*float64(total.won)/float64(total.played), len(tasks), total.wrong)
	return nil
}

type score struct{ played, won, wrong int }

func (s *score) add(task string, outcomes []outcome) {
	before := s.won
	for _, o := range outcomes {
		s.played++
		switch {
		case o.won():
			s.won++
		case o.reward != 0:
			s.wrong++
		}
		if *verbose && !o.won() {
			fmt.Printf("    %q: reward %v after %v: %s\n", o.utterance, o.reward, o.result.Steps, o.result.Reason)
		}
	}
	fmt.Printf("%-32s %d of %d\n", task, s.won-before, len(outcomes))
}
