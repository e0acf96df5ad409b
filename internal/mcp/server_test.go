package mcp_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/mcp"
	"github.com/turnout/turnout/provider"
)

type args = map[string]any

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// serve starts a server in this process, and returns its address.
func serve(t *testing.T, opts mcp.Options, token string) string {
	p := must(provider.Open(t.Context(), provider.Config{Provider: "local"}))
	chromium := must(app.StartChromium(t.Context(), browser.Options{}))
	server := must(mcp.New(t.Context(), p, chromium, opts))
	listener := must(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))
	done := make(chan error)
	go func() { done <- server.Serve(listener, token) }()
	t.Cleanup(func() {
		if err := errors.Join(<-done, chromium.Close(), p.Close()); err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String()
}

type caller struct {
	*testing.T
	*sdk.ClientSession
}

func connect(t *testing.T, opts mcp.Options) caller {
	transport := &sdk.StreamableClientTransport{Endpoint: serve(t, opts, "") + "/mcp"}
	return caller{t, must(sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), transport, nil))}
}

// expect calls a tool, and returns the last group of the pattern that its reply must match.
func (c caller) expect(isError bool, pattern, tool string, in args) string {
	c.Helper()
	result := must(c.CallTool(c.Context(), &sdk.CallToolParams{Name: tool, Arguments: in}))
	text := result.Content[0].(*sdk.TextContent).Text
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if result.IsError != isError || match == nil || strings.Contains(text, password) {
		c.Fatalf("%s %v: error %v, want %s in\n%s", tool, in, result.IsError, pattern, text)
	}
	return match[len(match)-1]
}

func (c caller) says(pattern, tool string, in args) string {
	c.Helper()
	return c.expect(false, pattern, tool, in)
}

func (c caller) refuses(pattern, tool string, in args) {
	c.Helper()
	c.expect(true, pattern, tool, in)
}

func write(t *testing.T, path, text string, mode os.FileMode) string {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), mode), os.Chmod(path, mode)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAnApprovalIsForOneActionOnce(t *testing.T) {
	site := newShop(t)
	c := connect(t, mcp.Options{Secrets: []agent.Secret{{Name: "shop", Value: password, Origin: site.URL}}})
	user := c.says(`(\S+): type into textbox “User”`, "browser_open", args{"session": "s", "url": site.URL, "secrets": []string{"shop"}})
	field := c.says(`(\S+): type into textbox “Password”`, "browser_options", args{"session": "s"})
	c.refuses("needs a value", "browser_act", args{"session": "s", "option": user})
	c.says("done", "browser_act", args{"session": "s", "option": user, "value": "ada"})
	c.says("done", "browser_act", args{"session": "s", "option": field, "secret": "shop"})
	c.says("Page: Orders", "browser_act", args{"session": "s", "do": "click Sign in"})
	c.refuses("no option", "browser_act", args{"session": "s", "option": user, "value": "ada"})
	c.says(`Your password is \[secret\]`, "browser_read", args{"session": "s", "format": "html"})

	hold := func() string {
		return c.says(`approval "(\w+)"`, "browser_act", args{"session": "s", "do": "click Delete all orders"})
	}
	stale := hold()
	c.refuses("no action awaits", "browser_approve", args{"session": "s", "approval": "guess"})
	c.says("Ring the bell", "browser_act", args{"session": "s", "do": "click Help"})
	c.refuses("no action awaits", "browser_approve", args{"session": "s", "approval": stale})
	if n := site.deletions.Load(); n != 0 {
		t.Fatalf("%d deletions before any approval", n)
	}

	approval := hold()
	c.says(`^\[\{"Order":"B-77","Total":"12.50"\}`, "browser_read", args{"session": "s", "format": "json"}) // looking costs no approval
	c.says("No orders", "browser_approve", args{"session": "s", "approval": approval})
	c.refuses("no action awaits", "browser_approve", args{"session": "s", "approval": approval})
	if n := site.deletions.Load(); n != 1 {
		t.Errorf("%d deletions after one approval", n)
	}
}

func TestAServerThatRefusesOffersNoApproval(t *testing.T) {
	site := newShop(t)
	t.Setenv("DISCERN_COOKIE_USER", "grace")
	c := connect(t, mcp.Options{Irreversible: agent.Refuse, Secrets: []agent.Secret{{Name: "shop", Value: password, Origin: site.URL}}})
	cookies := []args{{"name": "user", "env": "JEV_COOKIE_USER"}}
	c.says("Page: Orders", "browser_open", args{"session": "s", "url": site.URL + "/orders", "secrets": []string{"shop"}, "cookie_env": cookies})
	c.refuses("^Not done: refused to click", "browser_act", args{"session": "s", "do": "click Delete all orders"})
}

func TestSessionsAreBoundedAndExpire(t *testing.T) {
	site := newShop(t)
	c := connect(t, mcp.Options{MaxSessions: 1})
	c.refuses("no session", "browser_read", args{"session": "a"})
	c.says("Page: Sign in", "browser_open", args{"session": "a", "url": site.URL})
	c.says("Page: About", "browser_open", args{"session": "a", "url": site.URL + "/about"})
	c.refuses("close one of a", "browser_open", args{"session": "b", "url": site.URL})
	c.says("Closed", "browser_close", args{"session": "a"})
	c.says("Page: Sign in", "browser_open", args{"session": "b", "url": site.URL})

	c = connect(t, mcp.Options{SessionIdle: time.Millisecond})
	c.says("Page: Sign in", "browser_open", args{"session": "a", "url": site.URL})
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if must(c.CallTool(t.Context(), &sdk.CallToolParams{Name: "browser_options", Arguments: args{"session": "a"}})).IsError {
			break
		}
		if time.Now().After(deadline) {
			t.Fatal("the session never expired")
		}
	}
	c.refuses("no session", "browser_read", args{"session": "a"})
}

func TestHandoffs(t *testing.T) {
	site, dir := newShop(t), filepath.Join(t.TempDir(), "handoff")
	t.Setenv("JEV_BROWSER_HANDOFF_DIR", dir)
	t.Setenv("JEV_BROWSER_PASSWORD_ORIGIN", site.URL)
	t.Setenv("SHOP_PASSWORD", password)
	c := connect(t, mcp.Options{})
	signIn := func(key string, value any) args {
		return args{"task": "Fill in the form, then click Sign in", "start_url": site.URL, "facts": args{"user": "ada"}, "screenshot": "none", key: value}
	}

	file := write(t, filepath.Join(dir, "pw"), password+"\n", 0o600)
	c.says(`"success":true.*Your password is \[secret\].*"password_filled":true`, "jev_navigate", signIn("password_file", file))
	c.refuses("no such file", "jev_navigate", signIn("password_file", file))

	cookies := []args{{"name": "user", "file": write(t, file, "grace-hopper", 0o600)}}
	c.says(`Hello, \[secret\], of 12 letters`, "jev_navigate", args{"task": "Click About", "start_url": site.URL, "cookie_file": cookies})

	outside := write(t, filepath.Join(dir, "..", "outside"), password, 0o600)
	if err := errors.Join(os.Symlink(outside, filepath.Join(dir, "soft")), os.Link(outside, filepath.Join(dir, "hard"))); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{outside, dir + "/../outside", dir + "/soft", dir + "/hard", write(t, file, password, 0o644), write(t, dir+"/deep/pw", password, 0o600)} {
		c.refuses("password_file.* must be", "jev_navigate", signIn("password_file", path))
		if _, err := os.Stat(path); err != nil {
			t.Errorf("a refused file was deleted: %v", err)
		}
	}
	c.refuses("handoff folder", "jev_navigate", signIn("password_file", password))
	c.refuses("starts with JEV_PASSWORD_", "jev_navigate", signIn("password_env", "SHOP_PASSWORD"))
	c.refuses("starts with JEV_COOKIE_", "jev_navigate", signIn("cookie_env", []args{{"name": "a", "env": "JEV_PASSWORD_SHOP"}}))
	c.refuses("given by --secret", "jev_navigate", signIn("secrets", []string{"SHOP_PASSWORD"}))
	c.refuses("max_steps", "jev_navigate", signIn("max_steps", 101))
	c.refuses("not a web address", "jev_navigate", signIn("start_url", "file://"+outside))
	if err := os.Chmod(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	c.refuses("mode 0700", "jev_navigate", signIn("password_file", write(t, file, password, 0o600)))
}

func TestOnlyFilesInReachAreRead(t *testing.T) {
	site, dir := newShop(t), filepath.Join(t.TempDir(), "project")
	outside := write(t, filepath.Join(dir, "..", "private.yaml"), password, 0o600)
	write(t, filepath.Join(dir, ".hidden", "keys.yaml"), password, 0o600)
	write(t, filepath.Join(dir, "note.txt"), "Paid in full", 0o600)
	write(t, filepath.Join(dir, "a.yaml"), "version: 1", 0o600)
	if err := errors.Join(os.Symlink(outside, filepath.Join(dir, "link.yaml")), os.Symlink(outside, filepath.Join(dir, "a.test.yaml"))); err != nil {
		t.Fatal(err)
	}
	c := connect(t, mcp.Options{FlowDir: dir, UploadDir: dir})
	upload := c.says(`(\S+): upload`, "browser_open", args{"session": "s", "url": site.URL + "/about"})
	for _, name := range []string{outside, "../private.yaml", "link.yaml", ".hidden/keys.yaml", "missing.yaml", "."} {
		c.refuses("not a visible file", "flow_check", args{"flow": name})
		c.refuses("not a visible file", "flow_test", args{"flow": "a.yaml", "cases": []string{name}})
		c.refuses("not a visible file", "browser_act", args{"session": "s", "option": upload, "files": []string{name}})
	}
	c.refuses("leads out", "flow_check", args{"flow": "a.yaml"})
	c.refuses("not YAML", "flow_chat", args{"flow": "note.txt", "messages": []string{"Hello"}})
	c.refuses("needs a file", "browser_act", args{"session": "s", "option": upload, "value": outside})
	c.says("upload .*: done", "browser_act", args{"session": "s", "option": upload, "files": []string{"note.txt"}, "expect_text": []string{"Paid in full"}})
}

func TestHTTPGuards(t *testing.T) {
	site, address := newShop(t), serve(t, mcp.Options{Concurrency: 1}, "let-me-in")
	post := func(ctx context.Context, body string, header ...string) int {
		req := must(http.NewRequestWithContext(ctx, http.MethodPost, address+"/mcp", strings.NewReader(body)))
		req.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}, "Authorization": {"Bearer let-me-in"}}
		if len(header) > 0 {
			req.Header.Set(header[0], header[1])
		}
		req.Host = req.Header.Get("Host")
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			return 0
		}
		defer resp.Body.Close()
		return resp.StatusCode
	}
	const list = `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`
	for header, want := range map[[2]string]int{
		{"Origin", address}: 200, {"Origin", "https://other.example"}: 403, {"Origin", "null"}: 403, {"Host", "other.example"}: 403,
		{"Authorization", ""}: 401, {"Authorization", "Bearer let-me"}: 401,
	} {
		if got := post(t.Context(), list, header[:]...); got != want {
			t.Errorf("%v: status %d, want %d", header, got, want)
		}
	}
	health := must(http.DefaultClient.Do(must(http.NewRequestWithContext(t.Context(), http.MethodGet, address+"/health", nil)))) //nolint:bodyclose // on the next line
	if health.Body.Close(); health.StatusCode != http.StatusOK {
		t.Errorf("/health: %s", health.Status)
	}

	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	go post(ctx, hangingCall(site))
	await(t, site.begun)
	if call, other := post(t.Context(), hangingCall(site)), post(t.Context(), list); call != http.StatusTooManyRequests || other != http.StatusOK {
		t.Errorf("while full, a call got %d and a listing %d", call, other)
	}
	hangUp()
	await(t, site.ended)
}

func TestOnlyLoopbackGoesWithoutAToken(t *testing.T) {
	for address, open := range map[string]bool{"127.0.0.1:1": true, "[::1]:1": true, "localhost:1": true, ":1": false, "0.0.0.0:1": false, "localhost.example:1": false} {
		if err := mcp.CheckAddress(address, ""); (err == nil) != open || mcp.CheckAddress(address, "token") != nil {
			t.Errorf("%s: %v", address, err)
		}
	}
}
