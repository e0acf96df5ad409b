//go:build linux

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"golang.org/x/sys/unix"

	"github.com/turnout/turnout/bench/internal/harness"
)

// A cost is what a command took. cpu includes every process that it started.
type cost struct{ wall, cpu time.Duration }

// measure runs a command, which must succeed.
func measure(cmd *exec.Cmd) (cost, error) {
	cpu, start := childrenCPU(), time.Now()
	_, err := harness.Output(cmd)
	wall := time.Since(start)
	if err != nil {
		return cost{}, err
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
	return harness.EndedChildrenCPU()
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
		part, pid := min(done*fifths/cases, fifths-1), cmd.Process.Pid
		own[part], browser[part] = append(own[part], megabytes(pid)), append(browser[part], megabytesBelow(pid))
	}
	if err := cmd.Wait(); err != nil {
		return fmt.Errorf("%s: %w", cmd, err)
	}
	fmt.Printf("Memory over %d cases, %d at once (proportional set size, median):\n", cases, *parallel)
	for i := range fifths {
		fmt.Printf("  cases %3d to %3d   Turnout %5.1f MB   Chromium %5.0f MB\n", i*cases/fifths+1, (i+1)*cases/fifths, harness.Median(own[i]), harness.Median(browser[i]))
	}
	return nil
}

// megabytes returns a process's proportional set size, which shares out the
// pages that processes have in common. One that has ended has none.
func megabytes(pid int) float64 {
	return float64(harness.Kilobytes(fmt.Sprintf("/proc/%d/smaps_rollup", pid), "Pss")) / 1024
}

// megabytesBelow sums the memory of a process's descendants.
func megabytesBelow(pid int) (sum float64) {
	for _, child := range harness.Children(pid) {
		sum += megabytes(child) + megabytesBelow(child)
	}
	return sum
}
