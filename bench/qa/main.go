//go:build linux

// Command qa times a replayed suite beside the same steps as Playwright tests,
// and watches memory over a long suite. Run it from the root of the repository:
//
//	go run ./bench/qa
//
// It builds Turnout and installs Playwright from npm, in bench/.cache. Both test
// the demo shop in the system's Chromium, with the same parallelism, and are timed
// from the start of the command to its end. Turnout runs with --strict, so a case
// that left its recording would fail the benchmark.
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/bench/internal/harness"
	"github.com/turnout/turnout/internal/shop"
)

//go:embed shop.qa.yaml
var journeys string

var (
	rounds   = flag.Int("rounds", 5, "runs that each tool makes of each suite, in turn")
	parallel = flag.Int("parallel", 2, "cases that each tool runs at once")
	sizes    = flag.String("cases", "5,50", "the sizes of the timed suites, in multiples of 5; empty for none")
	long     = flag.Int("memory", 200, "the size of the suite whose memory is watched; 0 for none")
)

func main() { harness.Main("qa", run) }

// A bench is the site, and the tools that test it.
type bench struct {
	box        harness.Toolbox
	home, shop string
}

func run(ctx context.Context) error {
	if *rounds < 1 {
		return errors.New("-rounds must be above 0")
	}
	site, err := shop.Start("", shop.Options{})
	if err != nil {
		return err
	}
	defer site.Close()
	b := bench{shop: site.URL}
	if b.box, err = harness.Install(ctx, "qa", "bench/qa/peer"); err != nil {
		return err
	}
	if b.home, err = os.MkdirTemp("", "bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.home)
	if err := harness.AdoptOrphans(); err != nil {
		return err
	}
	if err := b.record(ctx); err != nil {
		return err
	}
	for size := range strings.FieldsSeq(strings.ReplaceAll(*sizes, ",", " ")) {
		cases, _ := strconv.Atoi(size) // grow refuses 0
		if err := b.compare(ctx, cases); err != nil {
			return err
		}
	}
	if *long == 0 {
		return nil
	}
	return b.watchMemory(ctx, *long)
}

func (b bench) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := b.box.Command(ctx, b.home, name, args...)
	cmd.Dir, cmd.Env = b.box.Dir, append(cmd.Env, "BENCH_SHOP="+b.shop)
	return cmd
}

func (b bench) turnout(ctx context.Context, mode string) *exec.Cmd {
	return b.command(ctx, b.box.Path("turnout"), "qa", b.suite(), mode,
		"--base-url", b.shop, "--parallel", strconv.Itoa(*parallel), "--out", filepath.Join(b.home, "out"))
}

func (b bench) playwright(ctx context.Context, copies int) *exec.Cmd {
	cmd := b.command(ctx, "node", "node_modules/@playwright/test/cli.js", "test", "--workers", strconv.Itoa(*parallel))
	cmd.Env = append(cmd.Env, "BENCH_COPIES="+strconv.Itoa(copies))
	return cmd
}

func (b bench) suite() string { return filepath.Join(b.home, "shop.qa.yaml") }

// record has each journey recorded once.
func (b bench) record(ctx context.Context) error {
	if err := os.WriteFile(b.suite(), []byte(strings.ReplaceAll(journeys, "NUMBER", "1")), 0o600); err != nil {
		return err
	}
	_, err := measure(b.turnout(ctx, "--provider=lexical"))
	return err
}

// grow makes the recorded suite one of so many cases, and returns how often it then has each journey.
func (b bench) grow(cases int) (copies int, _ error) {
	head, body, _ := strings.Cut(journeys, "\ncases:\n")
	each := strings.Count(body, "NUMBER")
	if cases < 1 || cases%each != 0 {
		return 0, fmt.Errorf("a suite's size must be a multiple of %d", each)
	}
	recordings, _ := filepath.Glob(filepath.Join(qa.RecordingsDir(b.suite()), "*-1.yaml"))
	text := []byte(head + "\ncases:\n")
	for n := 1; n <= cases/each; n++ {
		text = append(text, strings.ReplaceAll(body, "NUMBER", strconv.Itoa(n))...)
		for _, first := range recordings {
			name := fmt.Sprintf("%s%d.yaml", strings.TrimSuffix(first, "1.yaml"), n)
			if err := os.Link(first, name); err != nil && !errors.Is(err, os.ErrExist) {
				return 0, err
			}
		}
	}
	return cases / each, os.WriteFile(b.suite(), text, 0o600)
}

func (b bench) compare(ctx context.Context, cases int) error {
	copies, err := b.grow(cases)
	if err != nil {
		return err
	}
	warmUp := b.playwright(ctx, copies)
	warmUp.Args = append(warmUp.Args, "--list")
	if _, err := measure(warmUp); err != nil { // which fills its cache of compiled tests
		return err
	}
	var wall, cpu [2][]float64
	for range *rounds {
		for i, cmd := range []*exec.Cmd{b.turnout(ctx, "--strict"), b.playwright(ctx, copies)} {
			took, err := measure(cmd)
			if err != nil {
				return err
			}
			wall[i], cpu[i] = append(wall[i], took.wall.Seconds()), append(cpu[i], took.cpu.Seconds())
		}
	}
	fmt.Printf("%d cases, %d at once, median of %d:\n", cases, *parallel, *rounds)
	for i, seconds := range [][2][]float64{wall, cpu} {
		ours, theirs := harness.Median(seconds[0]), harness.Median(seconds[1])
		fmt.Printf("  %-9s Turnout %6.2f s   Playwright %6.2f s   ratio %.2f\n", []string{"time", "CPU time"}[i], ours, theirs, ours/theirs)
	}
	return nil
}
