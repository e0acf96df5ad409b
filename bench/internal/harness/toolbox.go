package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// launcher is how every tool starts Chromium.
const launcher = "bench/internal/harness/chromium.sh"

// A Toolbox is a folder in bench/.cache that has Turnout and its peers from npm.
type Toolbox struct {
	Dir      string
	chromium string
}

// Install fills the toolbox with a name. peers is a folder with a package.json, and whatever else they need.
func Install(ctx context.Context, name, peers string) (box Toolbox, err error) {
	if _, err := os.Stat(peers); err != nil {
		return box, errors.New("run this from the root of the repository")
	}
	if box.chromium, err = exec.LookPath(cmp.Or(os.Getenv("TURNOUT_CHROME"), "chromium")); err != nil {
		return box, fmt.Errorf("%w; set TURNOUT_CHROME", err)
	}
	if box.Dir, err = filepath.Abs(filepath.Join("bench", ".cache", name)); err != nil {
		return box, err
	}
	for _, step := range [][]string{
		{"mkdir", "-p", box.Dir},
		{"cp", "-R", peers + "/.", launcher, box.Dir},
		{"npm", "install", "--prefix", box.Dir, "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund", "--loglevel=error"},
		{"env", "CGO_ENABLED=0", "go", "build", "-o", box.Dir, "./cmd/turnout"},
	} {
		if _, err := Output(exec.CommandContext(ctx, step[0], step[1:]...)); err != nil {
			return box, err
		}
	}
	return box, nil
}

// Path returns the path of a file in the toolbox.
func (b Toolbox) Path(name string) string { return filepath.Join(b.Dir, name) }

// Chromium returns the program that a tool is to start as its browser.
func (b Toolbox) Chromium() string { return b.Path(filepath.Base(launcher)) }

// Command returns a tool's process, which runs in home. It inherits no variable but
// PATH, so no tool has a key to a real provider.
func (b Toolbox) Command(ctx context.Context, home, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = home
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home,
		"BENCH_SYSTEM_CHROMIUM=" + b.chromium, "TURNOUT_CHROME=" + b.Chromium(),
	}
	return cmd
}

// Output runs a command and returns what it said. If it fails, the error has the end of that.
func Output(cmd *exec.Cmd) (string, error) {
	const mostShown = 4000
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, out[max(len(out)-mostShown, 0):])
	}
	return string(out), nil
}
