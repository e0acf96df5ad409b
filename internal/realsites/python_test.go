package realsites

import (
	"cmp"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"

	"github.com/turnout/turnout/agent"
)

// The bar for the tasks: nine in ten pass, at little more than a request a step.
const (
	minPassed       = 0.9
	maxRequestsStep = 1.2
)

var tasksFile = flag.String("tasks", "testdata/python-docs.yaml", "the tasks to run on Python's documentation")

type docsTask struct{ Start, Task, URL, Answer string }

// holds reports whether a run ended as the task expects. The agent is not told.
func (d docsTask) holds(result agent.Result) bool {
	return (d.URL == "" || agent.URLContains(d.URL).Holds(result.View, nil)) && strings.Contains(result.Answer, d.Answer)
}

func TestPythonDocs(t *testing.T) {
	site := servePythonDocs(t)
	data, err := os.ReadFile(*tasksFile)
	must(t, err)
	var file struct{ Tasks []docsTask }
	must(t, yaml.Unmarshal(data, &file))

	r := newRig(t)
	var passed, steps int
	for _, task := range file.Tasks {
		page := r.open(t, site+cmp.Or(task.Start, "/index.html"))
		result := r.run(t, page, agent.Task{Goal: task.Task})
		must(t, page.Close())
		steps += len(result.Steps)
		switch {
		case result.Success && task.holds(result):
			passed++
			t.Logf("passed in %d steps and %d ms: %s", len(result.Steps), result.ElapsedMS, task.Task)
		case result.Success:
			t.Errorf("a success that did not happen: %s\n%s", task.Task, trace(result))
		default:
			t.Logf("FAILED: %s\n%s", task.Task, trace(result))
		}
	}
	t.Logf("%d of %d passed, in %d steps and %d requests besides risk questions", passed, len(file.Tasks), steps, r.requests)
	if float64(passed) < minPassed*float64(len(file.Tasks)) || float64(r.requests) > maxRequestsStep*float64(steps) {
		t.Errorf("want %.0f%% to pass, at %v requests a step or fewer", 100*minPassed, maxRequestsStep)
	}
}

// outward is the start of an attribute that is an address on another host. It opens
// with a literal, which makes it several times quicker on pages of megabytes.
var outward = regexp.MustCompile(`="(?:[a-z]+:)?//`)

// servePythonDocs serves the documentation with its links to other sites turned
// into dead links on this one, so that no run can leave the machine.
func servePythonDocs(t *testing.T) (url string) {
	t.Helper()
	dir := cmp.Or(os.Getenv("TURNOUT_TEST_PYTHON_DOCS"), "/usr/share/doc/python3.11/html")
	if _, err := os.Stat(filepath.Join(dir, "index.html")); err != nil {
		t.Skipf("install Debian's python3.11-doc, or set TURNOUT_TEST_PYTHON_DOCS: %v", err)
	}
	files := http.FileServer(http.Dir(dir)) // which follows the symbolic links in _static
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/") {
			r.URL.Path += "index.html"
		}
		if !strings.HasSuffix(r.URL.Path, ".html") {
			files.ServeHTTP(w, r)
			return
		}
		page, err := os.ReadFile(filepath.Join(dir, filepath.Clean(r.URL.Path)))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = w.Write(outward.ReplaceAllLiteral(page, []byte(`="/elsewhere/`))) // the browser may have moved on
	}))
	t.Cleanup(server.Close)
	return server.URL
}
