// Command browser times Turnout's browser agent beside jev-browser, agent-browser
// and Playwright MCP. Run it from the root of the repository, on Linux or macOS:
//
//	go run ./bench/browser
//
// It builds Turnout and installs the others from npm, all in bench/.cache. Each
// tool, with its default waits, then clicks through the same local pages in the
// system's Chromium. A model that answers at once decides for the two that ask
// one; the other two are told to look, then click. The site notes when each click
// arrives, so a step is all that lies between two clicks.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/bench/internal/harness"
)

// journeyLimit is several times what the slowest tool needs.
const journeyLimit = 2 * time.Minute

var (
	rounds = flag.Int("rounds", 5, "journeys that each tool makes, in turn")
	only   = flag.String("only", "", "the tools to run, separated by commas; all by default")
)

func main() { harness.Main("browser", run) }

func run(ctx context.Context) error {
	chosen := slices.DeleteFunc(slices.Clone(tools), func(t tool) bool {
		return *only != "" && !slices.Contains(strings.Split(*only, ","), t.name)
	})
	if len(chosen) == 0 || *rounds < 1 {
		return errors.New("nothing to run; see -help")
	}
	box, err := harness.Install(ctx, "browser", "bench/browser/peers")
	if err != nil {
		return err
	}
	if err := os.Chmod(agentBrowserPath(box), 0o755); err != nil { // in place of its install script
		return err
	}
	results := make([]result, len(chosen))
	for round := range *rounds {
		for i, t := range chosen {
			fmt.Fprintf(os.Stderr, "round %d of %d: %s\n", round+1, *rounds, t.name)
			results[i].name = t.name
			if err := travel(ctx, t, box, &results[i]); err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
		}
	}
	return report(os.Stdout, results)
}

// travel sends a tool on one journey, from a cold start, and adds it to r.
func travel(ctx context.Context, t tool, box harness.Toolbox, r *result) error {
	ctx, cancel := context.WithTimeout(ctx, journeyLimit)
	defer cancel()
	home, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	j := &journey{site: newSite(), box: box, home: home}
	defer j.site.Close()

	start := time.Now()
	if err := t.drive(ctx, j); err != nil {
		return err
	}
	return r.add(start, j)
}
