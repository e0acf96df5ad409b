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
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	peersDir = "bench/browser/peers"
	cacheDir = "bench/.cache/browser"
	// journeyLimit is several times what the slowest tool needs.
	journeyLimit = 2 * time.Minute
)

var (
	rounds = flag.Int("rounds", 5, "journeys that each tool makes, in turn")
	only   = flag.String("only", "", "the tools to run, separated by commas; all by default")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench/browser:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	chosen := slices.DeleteFunc(slices.Clone(tools), func(t tool) bool {
		return *only != "" && !slices.Contains(strings.Split(*only, ","), t.name)
	})
	if len(chosen) == 0 || *rounds < 1 {
		return errors.New("nothing to run; see -help")
	}
	chromium, err := exec.LookPath(cmp.Or(os.Getenv("TURNOUT_CHROME"), "chromium"))
	if err != nil {
		return fmt.Errorf("%w; set TURNOUT_CHROME", err)
	}
	cache, err := install(ctx)
	if err != nil {
		return err
	}
	results := make([]result, len(chosen))
	for round := range *rounds {
		for i, t := range chosen {
			fmt.Fprintf(os.Stderr, "round %d of %d: %s\n", round+1, *rounds, t.name)
			results[i].name = t.name
			if err := travel(ctx, t, cache, chromium, &results[i]); err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
		}
	}
	return report(os.Stdout, results)
}

// install puts every tool in the cache, and returns the cache's path.
func install(ctx context.Context) (string, error) {
	cache, err := filepath.Abs(cacheDir)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(peersDir); err != nil {
		return "", errors.New("run this from the root of the repository")
	}
	for _, step := range [][]string{
		{"mkdir", "-p", cache},
		{"cp", "-R", peersDir + "/.", cache},
		{"npm", "install", "--prefix", cache, "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"},
		{"chmod", "+x", agentBrowserPath(cache)},
		{"env", "CGO_ENABLED=0", "go", "build", "-o", cache, "./cmd/turnout"},
	} {
		if _, err := output(exec.CommandContext(ctx, step[0], step[1:]...)); err != nil {
			return "", err
		}
	}
	return cache, nil
}

// travel sends a tool on one journey, from a cold start, and adds it to r.
func travel(ctx context.Context, t tool, cache, chromium string, r *result) error {
	ctx, cancel := context.WithTimeout(ctx, journeyLimit)
	defer cancel()
	home, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	j := &journey{site: newSite(), cache: cache, home: home, chromium: chromium}
	defer j.site.Close()

	start := time.Now()
	if err := t.drive(ctx, j); err != nil {
		return err
	}
	return r.add(start, j)
}
