//go:build linux

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// adoptOrphans makes this process the parent of a browser that outlives its
// tool, so that the browser's CPU time is counted too.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// A cost is what a command took. cpu includes every process that it started.
type cost struct{ wall, cpu time.Duration }

// measure runs a command, which must succeed.
func measure(cmd *exec.Cmd) (cost, error) {
	cpu, start := childrenCPU(), time.Now()
	out, err := cmd.CombinedOutput()
	wall := time.Since(start)
	if err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", cmd, err, out[max(len(out)-4000, 0):])
	}
	return cost{wall, childrenCPU() - cpu}, nil
}

// childrenCPU waits for every descendant to end, and returns the CPU time of all so far.
func childrenCPU() time.Duration {
	for {
		if _, err := unix.Wait4(-1, nil, 0, nil); errors.Is(err, unix.ECHILD) {
			break
		}
	}
	var usage unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_CHILDREN, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// fifths is how many stretches a long run is cut into.
const fifths = 5

// watchMemory replays a long suite, and samples memory as each case ends.
func (b bench) watchMemory(ctx context.Context, cases int) error {
	if _, err := b.grow(cases); err != nil {
		return err
	}
	cmd := b.turnout(ctx, "--strict")
	progress, err := cmd.StderrPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	var own, browser [fifths][]float64
	for done, lines := 0, bufio.NewScanner(progress); lines.Scan(); done++ {
		part, pid := min(done*fifths/cases, fifths-1), strconv.Itoa(cmd.Process.Pid)
		own[part], browser[part] = append(own[part], megabytes(pid)), append(browser[part], megabytesBelow(pid))
	}
	if err := cmd.Wait(); err != nil {
		return fmt.Errorf("%s: %w", cmd, err)
	}
	fmt.Printf("Memory over %d cases, %d at once (proportional set size, median):\n", cases, *parallel)
	for i := range fifths {
		fmt.Printf("  cases %3d to %3d   Turnout %5.1f MB   Chromium %5.0f MB\n", i*cases/fifths+1, (i+1)*cases/fifths, median(own[i]), median(browser[i]))
	}
	return nil
}

// megabytes returns a process's proportional set size, which shares out the
// pages that processes have in common. One that has ended has none.
func megabytes(pid string) float64 {
	rollup, _ := os.ReadFile("/proc/" + pid + "/smaps_rollup")
	_, size, _ := strings.Cut(string(rollup), "\nPss:")
	var kilobytes float64
	_, _ = fmt.Sscan(size, &kilobytes)
	return kilobytes / 1024
}

// megabytesBelow sums the memory of a process's descendants.
func megabytesBelow(pid string) (sum float64) {
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			sum += megabytes(child) + megabytesBelow(child)
		}
	}
	return sum
}
