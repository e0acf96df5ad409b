package server_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/server"
	"github.com/turnout/turnout/provider"
)

const token, appToken = "the-servers-token", "the-applications-token"

// A setup is what a test's server starts with.
type setup struct {
	// Files are written into the served folder, by name.
	Files map[string]string
	// Dir is the folder of a server that has stopped, to serve again.
	Dir string
	// DB is the history, if not the folder's own.
	DB string
	// Provider is lexical, with no variables set, unless it says otherwise.
	Provider provider.Config
	server.Options
}

// A running server lasts as long as its test.
type running struct {
	t        *testing.T
	URL, Dir string
	// Stop shuts the server down gracefully, and returns when it has.
	Stop func()
}

func start(t *testing.T, with setup) *running {
	t.Helper()
	dir := cmp.Or(with.Dir, t.TempDir())
	for name, text := range with.Files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if with.Provider.Provider == "" {
		with.Provider.Provider = "lexical"
	}
	if with.Provider.Getenv == nil {
		with.Provider.Getenv = func(string) string { return "" }
	}
	service, err := app.OpenService(t.Context(), app.ServiceSpec{Dir: dir, DB: with.DB, Provider: with.Provider})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	with.Token, with.AppToken = token, appToken
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		if err := server.New(service, with.Options).Serve(ctx, listener); err != nil {
			t.Error(err)
		}
		if err := service.Close(); err != nil {
			t.Error(err)
		}
	}()
	s := &running{t: t, URL: "http://" + listener.Addr().String(), Dir: dir, Stop: func() {
		http.DefaultClient.CloseIdleConnections()
		cancel()
		<-stopped
	}}
	t.Cleanup(s.Stop)
	return s
}

// An answer is a whole response.
type answer struct {
	t      *testing.T
	Status int
	Header http.Header
	Body   string
}

// call sends a request with the server's token. A string or bytes are the body as
// they are, and anything else but nil is sent as JSON. Headers come as name, value.
func (s *running) call(method, path string, body any, headers ...string) answer {
	s.t.Helper()
	var data []byte
	switch body := body.(type) {
	case nil:
	case string:
		data = []byte(body)
	case []byte:
		data = body
	default:
		data, _ = json.Marshal(body)
	}
	req, err := http.NewRequestWithContext(s.t.Context(), method, s.URL+path, bytes.NewReader(data))
	if err != nil {
		s.t.Fatal(err)
	}
	req.Header.Set("Authorization", "Bearer "+token)
	req.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	req.Host = req.Header.Get("Host")
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		s.t.Error(err)
		return answer{t: s.t}
	}
	defer resp.Body.Close()
	text, _ := io.ReadAll(resp.Body)
	return answer{t: s.t, Status: resp.StatusCode, Header: resp.Header, Body: string(text)}
}

// is ends the test unless the answer has the given status.
func (a answer) is(status int) answer {
	a.t.Helper()
	if a.Status != status {
		a.t.Fatalf("got %d, want %d: %.500s", a.Status, status, a.Body)
	}
	return a
}

// into decodes the answer.
func (a answer) into(v any) {
	a.t.Helper()
	if err := json.Unmarshal([]byte(a.Body), v); err != nil {
		a.t.Fatalf("%v: %.500s", err, a.Body)
	}
}
