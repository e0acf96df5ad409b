// Package cluster_test runs real turnout processes on one PostgreSQL, and ends them without warning.
package cluster_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/turnout/turnout/internal/cli"
	"github.com/turnout/turnout/internal/pgtest"
)

const (
	// asTurnout makes the test binary act as the command.
	asTurnout = "TURNOUT_TEST_AS_COMMAND"
	token     = "the-servers-token"
	// patience is how long a test waits for what should come within seconds.
	patience = time.Minute
)

func TestMain(m *testing.M) {
	if os.Getenv(asTurnout) != "" {
		os.Exit(cli.Main())
	}
	m.Run()
}

// A cluster is a database, and a folder of flows that its processes share.
type cluster struct {
	t        *testing.T
	postgres *pgtest.Server
	db, dir  string
}

func newCluster(t *testing.T, files map[string]string) *cluster {
	c := &cluster{t: t, postgres: pgtest.Start(t), dir: t.TempDir()}
	c.db = c.postgres.Database(t)
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(c.dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

// A process is a turnout command that lasts, at most, as long as its test.
type process struct {
	cmd    *exec.Cmd
	stdout io.Reader
}

// start runs turnout in the cluster's folder. Its log is shown if the test fails.
func (c *cluster) start(args ...string) process {
	var log bytes.Buffer
	cmd := exec.CommandContext(c.t.Context(), os.Args[0], args...)
	cmd.Dir, cmd.Stderr, cmd.Env = c.dir, &log, append(os.Environ(), asTurnout+"=1", "TURNOUT_TOKEN="+token)
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(func() {
		_ = cmd.Wait() // it has been killed
		if strings.Contains(log.String(), pgtest.Password) {
			c.t.Error("a log holds the database's password")
		}
		if c.t.Failed() {
			c.t.Logf("turnout %s said:\n%.5000s", args[0], &log)
		}
	})
	return process{cmd, stdout}
}

// kill sends SIGKILL.
func (p process) kill() { _ = p.cmd.Process.Kill() }

type server struct {
	process
	url string
}

// serve starts n servers at the same moment, and returns once all are serving.
func (c *cluster) serve(n int) []server {
	servers := make([]server, n)
	for i := range servers {
		servers[i].process = c.start("serve", "--db", c.db, "--addr", "127.0.0.1:0", "--provider", "lexical", "--rate", "1000000", "--json")
	}
	for i, s := range servers {
		var served struct{ URL string }
		if err := json.NewDecoder(s.stdout).Decode(&served); err != nil {
			c.t.Fatal("a server did not start: ", err)
		}
		servers[i].url = strings.TrimSuffix(served.URL, "/")
	}
	return servers
}

// The failures that a client is to retry.
var (
	errNoAnswer    = errors.New("no answer")
	errUnavailable = errors.New("503")
)

var client = http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// call makes one request, under an idempotency key unless that is empty, and decodes the answer.
func (s server) call(ctx context.Context, method, path, key string, body io.Reader, into any) error {
	req, err := http.NewRequestWithContext(ctx, method, s.url+path, body)
	if err != nil {
		return err
	}
	req.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}, "Idempotency-Key": {key}}
	resp, err := client.Do(req)
	if err != nil {
		return errors.Join(errNoAnswer, err)
	}
	defer resp.Body.Close()
	switch text, err := io.ReadAll(resp.Body); {
	case err != nil:
		return errors.Join(errNoAnswer, err)
	case resp.StatusCode == http.StatusServiceUnavailable:
		return errUnavailable
	case resp.StatusCode >= http.StatusBadRequest:
		return fmt.Errorf("%s %s: %s", method, path, text)
	default:
		return json.Unmarshal(text, into)
	}
}

// await ends the test unless a condition comes to hold.
func (c *cluster) await(what string, holds func() bool) {
	c.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) || c.t.Failed() {
			c.t.Fatal("waited in vain until " + what)
		}
	}
}
