package qa_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/browsertest"
	"github.com/turnout/turnout/provider/local"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

var embedded = sync.OnceValues(func() (*local.Decider, error) { return local.Open(context.Background(), local.Options{}) })

// A rig is a site whose pages can be edited between runs, and a suite for it.
type rig struct {
	*testing.T
	*httptest.Server
	mux  *http.ServeMux
	path string
	env  map[string]string

	mu       sync.Mutex
	pages    map[string]string
	requests []string // other than for pages
}

func newRig(t *testing.T, suite string, pages map[string]string) *rig {
	t.Helper()
	t.Parallel()
	r := &rig{T: t, mux: http.NewServeMux(), path: filepath.Join(t.TempDir(), "site.qa.yaml"), pages: pages, env: map[string]string{}}
	r.mux.HandleFunc("/", r.serve)
	r.Server = httptest.NewServer(r.mux)
	t.Cleanup(r.Close)
	r.must(os.WriteFile(r.path, []byte(suite), 0o600))
	return r
}

func (r *rig) serve(w http.ResponseWriter, req *http.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if req.Method != http.MethodGet {
		body, _ := io.ReadAll(req.Body)
		r.requests = append(r.requests, strings.TrimSpace(fmt.Sprintf("%s %s %s", req.Method, req.URL.RequestURI(), body)))
	}
	page, ok := r.pages[req.URL.Path]
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	var status int
	if _, err := fmt.Sscanf(page, "HTTP %d", &status); err == nil {
		w.WriteHeader(status)
	} else if !ok && req.Method == http.MethodGet {
		w.WriteHeader(http.StatusNotFound)
	}
	fmt.Fprint(w, "<!doctype html><title>Desk</title>", page)
}

// edit replaces old texts in the first page with new ones.
func (r *rig) edit(oldNew ...string) {
	r.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	edited := strings.NewReplacer(oldNew...).Replace(r.pages["/"])
	if edited == r.pages["/"] {
		r.Fatalf("the page has nothing like %q", oldNew[0])
	}
	r.pages["/"] = edited
}

// sent returns the requests since it was last called.
func (r *rig) sent() (requests []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	requests, r.requests = r.requests, nil
	return requests
}

func (r *rig) run(opts qa.Options) *qa.Report {
	r.Helper()
	suite, err := qa.Load(r.path)
	r.must(err)
	if opts.Decider == nil {
		opts.Decider, err = embedded()
		r.must(err)
	}
	opts.BaseURL, opts.Getenv = r.URL, func(name string) string { return r.env[name] }
	report, err := qa.Run(r.Context(), browsertest.Browser(r), suite, opts)
	r.must(err)
	return report
}

// passes runs a suite of one case, which must pass in the given way.
func (r *rig) passes(opts qa.Options, course qa.Course) qa.Attempt {
	r.Helper()
	report := r.run(opts)
	a := report.Cases[0].Attempts[0]
	if !a.Passed || a.Course != course || course == qa.Replayed && report.Usage.Calls > 0 {
		r.Fatalf("want it to pass as %s; got %+v\n%s", course, a, r.recordings())
	}
	return a
}

// fails runs a suite of one case, which must fail with the given words.
func (r *rig) fails(opts qa.Options, words string) {
	r.Helper()
	a := r.run(opts).Cases[0].Attempts[0]
	if a.Passed || a.Failure == "" || !strings.Contains(a.Failure, words) {
		r.Fatalf("want a failure with %q; got %+v\n%s", words, a, r.recordings())
	}
}

func (r *rig) recordings() string { return r.textIn(qa.RecordingsDir(r.path)) }

func (r *rig) textIn(dir string) (all string) {
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, file := range files {
		text, err := os.ReadFile(file)
		r.must(err)
		all += string(text)
	}
	return all
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}
