// Command serve measures what HTTP and durable storage cost. With 10,000 and then
// 100,000 conversations stored, it prints the turns a second that 64 clients get
// from `turnout serve` beside those of 64 goroutines calling the library, and the
// server's latency and memory. Run it from the root of the repository:
//
//	go run ./bench/serve
//
// Both sides use the embedded model, unless -provider names another. The clients
// share the server's cores.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/turnout/turnout/bench/internal/harness"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/cli"
	"github.com/turnout/turnout/provider"
)

var (
	flowPath = flag.String("flow", "examples/support.yaml", "the flow to talk to; its examples are the messages")
	scratch  = flag.String("dir", "bench/.cache", "where to keep the history, which should be on a real disk")
	history  = flag.String("db", "", "keep the history at this postgres:// URL, which should be of an empty database")
	decider  = flag.String("provider", "local", "who decides; lexical leaves little but HTTP and storage to measure")
	stored   = flag.Int("stored", 100_000, "conversations in the history at the second size, from 10,000; the first is a tenth")
	rounds   = flag.Int("rounds", 5, "times that each side takes the load, at each size")
	span     = flag.Duration("span", 1500*time.Millisecond, "the length of a round")
)

// A bench is a flow, its folder, and the library's side.
type bench struct {
	dir     string
	library library
	script  *script
	stored  []string // IDs
	// measured is how many of those may have taken a turn, and so ended.
	measured int
}

// A result is what was measured at one size.
type result struct {
	library, http, ratio float64 // medians of the rounds
	loaded               []time.Duration
	idle                 []latency
	before, after        footprint
}

func main() {
	if len(os.Args) > 1 && os.Args[1] == "serve" { // the server is this program again
		os.Exit(cli.Main())
	}
	harness.Main("serve", run)
}

func run(ctx context.Context) error {
	f, err := flow.Load(*flowPath)
	if err != nil {
		return err
	}
	model, err := provider.Open(ctx, provider.Config{Provider: *decider, Progress: os.Stderr})
	if err != nil {
		return err
	}
	defer model.Close()
	b := bench{library: library{f, flow.Models{Decider: model}}}
	if b.script, err = newScript(f); err != nil {
		return err
	}
	if b.dir, err = folderWith(f); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)

	var results []result
	for _, size := range []int{*stored / 10, *stored} {
		fmt.Fprintf(os.Stderr, "storing %d conversations, then measuring\n", size)
		if err := b.fill(ctx, size); err != nil {
			return err
		}
		r, err := b.measure(ctx)
		if err != nil {
			return err
		}
		results = append(results, r)
	}
	return report(results)
}

func folderWith(f *flow.Flow) (string, error) {
	text, err := f.Definition().Encode(flowName + ".yaml")
	if err = errors.Join(err, os.MkdirAll(*scratch, 0o777)); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(*scratch, "serve-")
	if err != nil {
		return "", err
	}
	return dir, os.WriteFile(filepath.Join(dir, flowName+".yaml"), text, 0o600)
}

// measure starts a server on the history as it is. The two sides take the load
// in turn, and the first round only warms them up.
func (b *bench) measure(ctx context.Context) (r result, err error) {
	srv, err := startServer(ctx, b.dir)
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, srv.stop()) }()

	if r.before, err = srv.footprint(ctx); err != nil {
		return r, err
	}
	var direct, served, ratios []float64
	for round := range *rounds + 1 {
		lib, _, libErr := load(ctx, b.library, b.script)
		http, times, httpErr := load(ctx, srv, b.script)
		if err := errors.Join(libErr, httpErr); err != nil {
			return r, err
		}
		if round > 0 {
			direct, served, ratios = append(direct, lib), append(served, http), append(ratios, http/lib)
			r.loaded = append(r.loaded, times...)
		}
	}
	r.library, r.http, r.ratio = quantile(direct, 0.5), quantile(served, 0.5), quantile(ratios, 0.5)
	if r.after, err = srv.footprint(ctx); err != nil {
		return r, err
	}
	r.idle, err = b.latencies(ctx, srv)
	return r, err
}

// perTurn shares out what the load took.
func (r result) perTurn(total float64) float64 { return total / float64(r.after.Turns-r.before.Turns) }

func quantile[T float64 | time.Duration](values []T, q float64) T {
	return slices.Sorted(slices.Values(values))[int(q*float64(len(values)))]
}

func report(results []result) error {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	row := func(name string, cell func(result) string) {
		for _, r := range results {
			name += "\t" + cell(r)
		}
		fmt.Fprintln(w, name)
	}
	spread := func(times []time.Duration) string {
		return fmt.Sprintf("%.2f / %.2f", quantile(times, 0.5).Seconds()*1000, quantile(times, 0.99).Seconds()*1000)
	}
	fmt.Fprintf(w, "Conversations stored\t%d\t%d\n", *stored/10, *stored)
	row("Library, turns a second", func(r result) string { return fmt.Sprintf("%.0f", r.library) })
	row("HTTP, turns a second", func(r result) string { return fmt.Sprintf("%.0f", r.http) })
	row("HTTP to library", func(r result) string { return fmt.Sprintf("%.0f%%", 100*r.ratio) })
	row(fmt.Sprintf("A turn among %d clients, ms (median / p99)", clients), func(r result) string { return spread(r.loaded) })
	for i, l := range results[0].idle {
		row(l.name+", alone, ms", func(r result) string { return spread(r.idle[i].times) })
	}
	row("Server's resident memory, MB", func(r result) string { return fmt.Sprintf("%.0f", r.after.memory/1e6) })
	row("History on disk, MB", func(r result) string { return fmt.Sprintf("%.0f", float64(r.after.Bytes)/1e6) })
	row("Disk a turn, KB", func(r result) string {
		return fmt.Sprintf("%.1f", r.perTurn(float64(r.after.Bytes-r.before.Bytes))/1e3)
	})
	row("Server's CPU a turn, ms", func(r result) string { return fmt.Sprintf("%.2f", r.perTurn(r.after.cpu-r.before.cpu)*1e3) })
	return w.Flush()
}
