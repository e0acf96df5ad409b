//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/pprof"
	"slices"
	"strconv"

	"github.com/turnout/turnout/bench/internal/harness"
	"github.com/turnout/turnout/internal/cli"
)

// What is measured is this program again, playing a role: the turnout command,
// or a feature's use of the library. So nothing else has to be built, and the
// process can report its own peak, which wait(2) would mix with others'.
const (
	roleVariable    = "BENCH_ROLE"
	profileVariable = "BENCH_PROFILE"
	turnoutRole     = "turnout"
	statusFile      = ".status"
)

// command returns a process in a role. Whatever keys are set, the embedded model decides.
func (t *trial) command(role string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.ctx, t.self, args...)
	cmd.Dir = t.dir
	cmd.Env = append(os.Environ(), roleVariable+"="+role, "TURNOUT_PROVIDER=local", "TURNOUT_TOKEN="+token)
	if *profiles != "" {
		cmd.Env = append(cmd.Env, profileVariable+"="+filepath.Join(*profiles, filepath.Base(t.dir)+".pprof"))
	}
	return cmd
}

// play is the main function of a process that is measured.
func play(role string) (exitCode int) {
	err := profiled(os.Getenv(profileVariable), func() error {
		if role == turnoutRole {
			exitCode = cli.Main()
			return nil
		}
		all := features()
		f := all[slices.IndexFunc(all, func(f feature) bool { return f.name == role })]
		size, err := strconv.Atoi(os.Args[1])
		if err != nil {
			return err
		}
		return f.library(&trial{ctx: context.Background(), size: size, address: os.Args[2]})
	})
	status, unread := os.ReadFile("/proc/self/status")
	if err := errors.Join(err, unread, os.WriteFile(statusFile, status, 0o600)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return exitCode
}

// profiled calls do, with a CPU profile if there is a path for one.
func profiled(path string, do func() error) error {
	if path == "" {
		return do()
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	defer pprof.StopCPUProfile()
	return errors.Join(pprof.StartCPUProfile(file), do())
}

// peakMemory returns the most megabytes that were resident in the last process to end in dir.
func peakMemory(dir string) (float64, error) {
	kilobytes := harness.Kilobytes(filepath.Join(dir, statusFile), "VmHWM")
	if kilobytes == 0 {
		return 0, errors.New("the process did not leave its peak of memory")
	}
	return float64(kilobytes) / 1024, nil
}
