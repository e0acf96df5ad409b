package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/bench/internal/harness"
)

type tool struct {
	name  string
	drive func(context.Context, *journey) error
}

var tools = []tool{
	{"turnout", turnout}, {"jev-browser", jevBrowser}, {"agent-browser", agentBrowser}, {"playwright-mcp", playwrightMCP},
}

// A journey is one tool's run over the site.
type journey struct {
	site       *site
	box        harness.Toolbox
	home       string
	peakMemory int // in bytes, if it was measured
}

// command returns a tool's process, with the browser in each variable that some tool reads.
func (j *journey) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := j.box.Command(ctx, j.home, name, args...)
	cmd.WaitDelay = time.Second
	cmd.Env = append(cmd.Env, "AGENT_BROWSER_IDLE_TIMEOUT_MS=10000") // its daemon outlives an interrupted run
	for _, setting := range []string{"BENCH_CHROMIUM", "AGENT_BROWSER_EXECUTABLE_PATH", "PLAYWRIGHT_MCP_EXECUTABLE_PATH"} {
		cmd.Env = append(cmd.Env, setting+"="+j.box.Chromium())
	}
	return cmd
}

func turnout(ctx context.Context, j *journey) error {
	cmd := j.command(ctx, j.box.Path("turnout"), "browse", task, j.site.URL, "--provider", j.site.URL, "--json")
	var out bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &out
	if err := cmd.Start(); err != nil {
		return err
	}
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for {
		select {
		case err := <-done:
			if err != nil {
				return fmt.Errorf("%w\n%.3000s", err, &out)
			}
			return nil
		case <-time.After(50 * time.Millisecond):
			// The peak that wait reports would include Chromium's.
			j.peakMemory = max(j.peakMemory, harness.Kilobytes(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid), "VmHWM")<<10)
		}
	}
}

func jevBrowser(ctx context.Context, j *journey) error {
	cmd := j.command(ctx, "node", "--import", j.box.Path("system-chromium.mjs"),
		j.box.Path("node_modules/.bin/jev-browser"), "run", task, j.site.URL)
	cmd.Env = append(cmd.Env, "TYPESAFE_API_KEY=none", "TYPESAFE_BASE_URL="+j.site.URL)
	_, err := harness.Output(cmd)
	return err
}

// agentBrowserPath is its native program, which spares it Node's start at every command.
func agentBrowserPath(box harness.Toolbox) string {
	return box.Path("node_modules/agent-browser/bin/agent-browser-" + runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1))
}

func agentBrowser(ctx context.Context, j *journey) (err error) {
	call := func(args ...string) (string, error) {
		return harness.Output(j.command(ctx, agentBrowserPath(j.box), args...))
	}
	defer func() {
		_, closing := call("close")
		err = cmp.Or(err, closing)
	}()
	if _, err := call("open", j.site.URL); err != nil {
		return err
	}
	return lookAndClick(
		func() (string, error) { return call("snapshot", "-i") },
		func(ref string) (string, error) { return call("click", "@"+ref) })
}

func playwrightMCP(ctx context.Context, j *journey) error {
	cmd := j.command(ctx, "node", j.box.Path("node_modules/.bin/playwright-mcp"), "--headless", "--isolated")
	in, err1 := cmd.StdinPipe()
	out, err2 := cmd.StdoutPipe()
	if err := cmp.Or(err1, err2, cmd.Start()); err != nil {
		return err
	}
	defer cmd.Wait() //nolint:errcheck // the journey is judged by its clicks
	defer in.Close()

	replies, id := json.NewDecoder(out), 0
	call := func(method, params string) (string, error) {
		id++
		fmt.Fprintf(in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", id, method, params)
		for {
			var raw json.RawMessage
			if err := replies.Decode(&raw); err != nil {
				return "", err
			}
			switch reply := gjson.ParseBytes(raw); {
			case reply.Get("error").Exists(), reply.Get("result.isError").Bool():
				return "", errors.New(reply.Raw)
			case reply.Get("result").Exists():
				return reply.Get("result.content.0.text").Str, nil
			}
		}
	}
	use := func(name, arguments string) (string, error) {
		return call("tools/call", fmt.Sprintf(`{"name":%q,"arguments":%s}`, name, arguments))
	}
	if _, err := call("initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`); err != nil {
		return err
	}
	fmt.Fprintln(in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	last, err := use("browser_navigate", fmt.Sprintf(`{"url":%q}`, j.site.URL))
	if err != nil {
		return err
	}
	// An action's reply names a file with the snapshot, which saves asking for another.
	saved := regexp.MustCompile(`\[Snapshot\]\((.+?)\)`)
	return lookAndClick(
		func() (string, error) {
			file := saved.FindStringSubmatch(last)
			if last = ""; file == nil {
				return use("browser_snapshot", `{}`)
			}
			snapshot, err := os.ReadFile(filepath.Join(j.home, file[1]))
			return string(snapshot), err
		},
		func(ref string) (_ string, err error) {
			last, err = use("browser_click", fmt.Sprintf(`{"element":%q,"target":%q}`, onward, ref))
			return last, err
		})
}

// lookAndClick drives a tool that leaves the deciding to its caller. It looks
// again if the tool showed the page before the click had taken effect.
func lookAndClick(look func() (string, error), click func(ref string) (string, error)) error {
	for n := 0; n < len(route); {
		snapshot, err := look()
		if err != nil {
			return err
		}
		if ref := regexp.MustCompile(fmt.Sprintf(`"%s %d".*ref=(\w+)`, onward, n)).FindStringSubmatch(snapshot); ref != nil {
			if _, err := click(ref[1]); err != nil {
				return err
			}
			n++
		}
	}
	_, err := look() // by which time the last click has arrived
	return err
}
