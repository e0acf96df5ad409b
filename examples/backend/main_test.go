package main

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/server"
	"github.com/turnout/turnout/provider"
)

const (
	customer = "I want a refund\nIt is B-9999\n\nSorry, it is B-1042\nYes please\n"
	desk     = `Hello! I can refund an order for you.
What is the order number?
One moment, I am looking up B-9999.
I cannot find B-9999. What is the order number?
One moment, I am looking up B-1042.
Order B-1042 came to $30. Shall I refund it?
Done. The money will reach your card within five days.
`
)

func TestWithTheLibrary(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), strings.NewReader(customer), &out); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(desk+"[refund_order map[amount:30 id:B-1042]]\n", out.String()); diff != "" {
		t.Error(diff)
	}
}

func TestOverHTTP(t *testing.T) {
	built := t.TempDir()
	tsc := exec.CommandContext(t.Context(), "node", "../../node_modules/typescript/bin/tsc", "--ignoreConfig", "--noCheck", "--target", "esnext", "--outDir", built, "client.ts")
	if out, err := tsc.CombinedOutput(); err != nil {
		t.Fatalf("%v (run npm ci first)\n%s", err, out)
	}
	script := filepath.Join(built, "client.mjs")
	if err := os.Rename(filepath.Join(built, "client.js"), script); err != nil {
		t.Fatal(err)
	}
	client := func(t *testing.T, dir string) *exec.Cmd {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), "node", script)
		cmd.Env = append(os.Environ(), "TURNOUT_URL="+serve(t, dir), "TURNOUT_APP_TOKEN=for-the-shop")
		return cmd
	}

	t.Run("a refund", func(t *testing.T) {
		cmd := client(t, "..")
		cmd.Stdin = strings.NewReader(customer)
		out, err := cmd.CombinedOutput()
		if diff := cmp.Diff(desk+`[refund_order {"amount":30,"id":"B-1042"}]`+"\n", string(out)); err != nil || diff != "" {
			t.Error(err, diff)
		}
	})
	t.Run("a timed reply", func(t *testing.T) {
		dir, impatient := t.TempDir(), `{data: {vip: bool}, states: {hello: {reply: Hello, after: [{delay: 50ms, target: bye}]}, bye: {reply: Bye, final: true}}}`
		if err := os.WriteFile(filepath.Join(dir, "orders.yaml"), []byte(impatient), 0o600); err != nil {
			t.Fatal(err)
		}
		cmd := client(t, dir)
		if _, err := cmd.StdinPipe(); err != nil { // a customer who says nothing
			t.Fatal(err)
		}
		if out, err := cmd.CombinedOutput(); err != nil || string(out) != "Hello\nBye\n" {
			t.Errorf("%v\n%s", err, out)
		}
	})
}

// serve serves the flows in dir until the test ends, and returns the URL.
func serve(t *testing.T, dir string) string {
	t.Helper()
	service, err := app.OpenService(t.Context(), app.ServiceSpec{Dir: dir, DB: filepath.Join(t.TempDir(), "history.db"), Provider: provider.Config{Provider: "local"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = service.Close() })
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	served := make(chan error)
	go func() {
		served <- server.New(service, server.Options{Token: "for-the-owner", AppToken: "for-the-shop"}).Serve(t.Context(), listener)
	}()
	t.Cleanup(func() {
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return "http://" + listener.Addr().String()
}
