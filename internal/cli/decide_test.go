package cli_test

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/turnout/turnout/internal/hub"
)

// serveDecisions starts `turnout serve`, and returns its address and the application's token.
func serveDecisions(t *testing.T) (address *url.URL, key string) {
	if _, err := hub.Fetch(t.Context(), hub.Default, hub.Options{}); err != nil {
		t.Fatal(err)
	}
	key = "the-applications-token"
	serve := exec.CommandContext(t.Context(), "turnout", "serve", t.TempDir(), "--addr", "127.0.0.1:0", "--provider", "lexical", "--json")
	serve.Env, serve.Stderr = append(os.Environ(), "TURNOUT_APP_TOKEN="+key), t.Output()
	out, err := serve.StdoutPipe()
	if err := cmp.Or(err, serve.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = serve.Wait() }) // it is killed as the test ends
	var served struct{ URL string }
	if err := json.NewDecoder(out).Decode(&served); err != nil {
		t.Fatal(err)
	}
	if address, err = url.Parse(served.URL); err != nil {
		t.Fatal(err)
	}
	address.RawQuery = ""
	return address, key
}

func TestOfficialSDKs(t *testing.T) {
	address, key := serveDecisions(t)
	// run has a command call the server, through a proxy that counts the bodies in zstd.
	run := func(t *testing.T, dir string, command ...string) (compressed int64) {
		t.Helper()
		var count atomic.Int64
		forward := httputil.NewSingleHostReverseProxy(address)
		proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Content-Encoding") == "zstd" {
				count.Add(1)
			}
			forward.ServeHTTP(w, r)
		}))
		defer proxy.Close()
		cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "TYPESAFE_BASE_URL="+proxy.URL, "TYPESAFE_API_KEY="+key)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v: %v\n%.4000s", command, err, out)
		}
		return count.Load()
	}

	t.Run("JavaScript", func(t *testing.T) {
		const node = "../../bin/node/node_modules/.bin/node" // installed by make test
		if run(t, "", node, "--experimental-strip-types", "testdata/sdk/client.ts") == 0 {
			t.Error("nothing was sent in zstd; is this Node older than 22.15?")
		}
	})
	t.Run("Python", func(t *testing.T) {
		if run(t, "", "../../bench/.venv/bin/python", "testdata/sdk/client.py") == 0 {
			t.Error("nothing was sent in zstd")
		}
	})
	t.Run("exported project", func(t *testing.T) {
		project := filepath.Join(t.TempDir(), "project")
		run(t, "", "turnout", "flow", "export", "../../examples/support.yaml", "--to", "typescript", "-o", project, "--provider", "lexical")
		run(t, project, "npm", "ci", "--silent", "--prefer-offline", "--no-audit")
		run(t, project, "npm", "run", "--silent", "test:live")
	})
}
