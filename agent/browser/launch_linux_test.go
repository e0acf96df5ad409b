package browser_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/turnout/turnout/agent/browser"
)

func TestNoBrowserOutlivesItsOwner(t *testing.T) {
	launch := func() *browser.Browser {
		b, err := browser.Launch(t.Context(), browser.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	if os.Getenv("BE_THE_OWNER") != "" {
		defer launch().Close()
		fmt.Println("ready")
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	dir, err := os.MkdirTemp("", "") //nolint:usetesting // t.TempDir is too long a path for Chromium's socket
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	t.Setenv("TMPDIR", dir)
	profiles := func() []string {
		found, _ := filepath.Glob(filepath.Join(dir, "turnout-profile-*"))
		return found
	}
	running := func() bool {
		all, _ := filepath.Glob("/proc/[0-9]*/cmdline")
		return slices.ContainsFunc(all, func(path string) bool {
			command, _ := os.ReadFile(path)
			return bytes.Contains(command, []byte(dir))
		})
	}

	owner := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	owner.Env = append(os.Environ(), "BE_THE_OWNER=1")
	in, _ := owner.StdinPipe()
	defer in.Close()
	out, _ := owner.StdoutPipe()
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	if line, _ := bufio.NewReader(out).ReadString('\n'); line != "ready\n" {
		t.Fatalf("the owner said %q", line)
	}
	b := launch()
	if err := b.Close(); err != nil || b.Alive() || len(profiles()) != 1 || !running() {
		t.Fatalf("after another's start and close: %v, profiles %v", err, profiles())
	}

	_ = owner.Process.Kill()
	_ = owner.Wait()
	for deadline := time.Now().Add(15 * time.Second); running(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the browser outlived its owner")
		}
	}
	if err := launch().Close(); err != nil || len(profiles()) > 0 {
		t.Errorf("after the next start: %v, profiles %v", err, profiles())
	}
}
