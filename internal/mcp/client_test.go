package mcp_test

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/turnout/turnout/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"turnout": func() { os.Exit(cli.Main()) }})
}

// command returns a process that runs among the example flows, with the shop's
// password in reach. It is killed if it hangs.
func command(t *testing.T, site, name string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.WaitDelay = "../../examples", time.Second
	cmd.Env = append(os.Environ(), "TURNOUT_PROVIDER=local", "TURNOUT_TOKEN=let-me-in",
		"JEV_PASSWORD_SHOP="+password, "JEV_BROWSER_PASSWORD_ORIGIN="+site)
	return cmd
}

func TestTheOfficialClientCallsEveryTool(t *testing.T) {
	dir, err := filepath.Abs("testdata/client")
	if err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(dir, "node_modules", ".package-lock.json")); err != nil {
		install := exec.CommandContext(t.Context(), "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
		install.Dir = dir
		if out, err := install.CombinedOutput(); err != nil {
			t.Fatalf("npm ci: %v\n%s", err, out)
		}
	}
	job := func(t *testing.T, site string, args ...string) {
		out, err := command(t, site, "node", append([]string{filepath.Join(dir, "job.mjs"), site}, args...)...).CombinedOutput()
		if err != nil || !strings.Contains(string(out), "called 12 tools") {
			t.Errorf("%v\n%s", err, out)
		}
	}

	t.Run("stdio", func(t *testing.T) { job(t, newShop(t).URL) })
	t.Run("http", func(t *testing.T) {
		site := newShop(t).URL
		server := command(t, site, "turnout", "mcp", "--http", "127.0.0.1:0")
		stderr, err := server.StderrPipe()
		if err != nil {
			t.Fatal(err)
		}
		if err := server.Start(); err != nil {
			t.Fatal(err)
		}
		var address string
		for lines := bufio.NewScanner(stderr); address == "" && lines.Scan(); {
			_, address, _ = strings.Cut(lines.Text(), "serving MCP at ")
		}
		job(t, site, address, "let-me-in")
		if err := server.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		if err := server.Wait(); err != nil {
			t.Errorf("after a signal: %v", err)
		}
	})
}

func TestClosedInputEndsTheServerMidCall(t *testing.T) {
	site := newShop(t)
	server := command(t, site.URL, "turnout", "mcp")
	in, err := server.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	if _, err := in.Write([]byte(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
` + hangingCall(site) + "\n")); err != nil {
		t.Fatal(err)
	}
	await(t, site.begun)
	in.Close()
	if err := server.Wait(); err != nil {
		t.Errorf("the server ended with %v", err)
	}
	await(t, site.ended)
}

func hangingCall(site *shop) string {
	return `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"jev_navigate","arguments":{"task":"Click About","start_url":"` + site.URL + `/hang"}}}`
}

func await(t *testing.T, event <-chan struct{}) {
	t.Helper()
	select {
	case <-event:
	case <-time.After(45 * time.Second): // less than a page is given to load
		t.Fatal("it never happened")
	}
}
