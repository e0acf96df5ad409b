//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/bench/internal/harness"
)

// patience is how long one trial may take, even on a busy machine.
const patience = 3 * time.Minute

// A bench is what all trials share.
type bench struct {
	self, scratch string
	site          *httptest.Server
	chromium      *browser.Browser // shows the studio; nil until that is needed
}

func newBench(ctx context.Context) (b *bench, err error) {
	b = new(bench)
	var errs [5]error
	b.self, errs[0] = os.Executable()
	b.scratch, errs[1] = os.MkdirTemp("", "bench")
	errs[2] = harness.AdoptOrphans()
	if *profiles != "" {
		*profiles, errs[3] = filepath.Abs(*profiles)
		errs[4] = os.MkdirAll(*profiles, 0o700)
	}
	b.site = httptest.NewServer(http.HandlerFunc(servePage))
	if err = errors.Join(errs[:]...); err == nil {
		err = warmUp(&trial{bench: b, ctx: ctx, dir: b.scratch})
	}
	if err != nil {
		b.close()
		return nil, err
	}
	return b, nil
}

func (b *bench) close() {
	if b.chromium != nil {
		b.chromium.Close()
	}
	b.site.Close()
	os.RemoveAll(b.scratch)
}

// A cost is what a trial took. cpu includes any browser's; megabytes is the peak of Turnout's process alone.
type cost struct {
	wall, cpu time.Duration
	megabytes float64
}

func (b *bench) measureBoth(ctx context.Context, f feature, d door) (usual, tenfold cost, err error) {
	if usual, err = b.measure(ctx, f, d, f.usual); err == nil && f.usual > 0 {
		tenfold, err = b.measure(ctx, f, d, 10*f.usual)
	}
	return usual, tenfold, err
}

// measure does a job once, in a new process and a new copy of the feature's files.
func (b *bench) measure(ctx context.Context, f feature, d door, size int) (c cost, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	files := filepath.Join(b.scratch, fmt.Sprint(f.name, " ", size))
	if os.Mkdir(files, 0o700) == nil && f.prepare != nil { // the feature's first way prepares for all
		if err := f.prepare(&trial{bench: b, ctx: ctx, dir: files, size: size}); err != nil {
			return c, errors.Join(fmt.Errorf("preparing: %w", err), os.RemoveAll(files))
		}
	}
	t := &trial{bench: b, ctx: ctx, dir: files + " " + d.name, size: size, address: b.site.URL}
	defer os.RemoveAll(t.dir)
	if err := os.CopyFS(t.dir, os.DirFS(files)); err != nil {
		return c, err
	}
	if d.open != nil {
		err = d.open(t)
	}
	if err == nil {
		cpu, start := cpuBelow(os.Getpid()), time.Now()
		err = d.do(t)
		c.wall = time.Since(start)
		c.cpu = cpuBelow(os.Getpid()) - cpu
	}
	if err := errors.Join(err, t.end()); err != nil {
		return c, fmt.Errorf("at size %d: %w", size, err)
	}
	c.megabytes, err = peakMemory(t.dir)
	return c, err
}

// cpuBelow returns the CPU time of a process's descendants, alive or not.
func cpuBelow(pid int) (sum time.Duration) {
	if pid == os.Getpid() {
		sum = harness.EndedChildrenCPU()
	} else if stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)); err == nil {
		const cutime, tick = 13, 10 * time.Millisecond // see proc_pid_stat(5); fields count from after the name
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		for _, field := range fields[cutime : cutime+2] {
			ticks, _ := strconv.Atoi(field)
			sum += time.Duration(ticks) * tick
		}
	}
	for _, child := range harness.Children(pid) {
		var own unix.Timespec
		_ = unix.ClockGettime(int32(^child<<3|2), &own) // the clock that clock_getcpuclockid(3) names
		sum += time.Duration(own.Nano()) + cpuBelow(child)
	}
	return sum
}
