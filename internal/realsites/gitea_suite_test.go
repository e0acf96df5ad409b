package realsites

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnout/turnout/agent/qa"
)

var giteaRuns = flag.Int("gitea-runs", 2, "how often the Gitea suite runs on its one database")

func TestGiteaSuiteIsRecordedOnceAndThenReplayed(t *testing.T) {
	g := startGitea(t)
	r := newRig(t)
	text, err := os.ReadFile("testdata/gitea.qa.yaml")
	must(t, err)
	suite, err := qa.Parse(filepath.Join(t.TempDir(), "gitea.qa.yaml"), text) // where its recordings go
	must(t, err)
	env := map[string]string{"GITEA_USER": giteaUser, "GITEA_PASSWORD": giteaPassword}
	opts := qa.Options{Decider: r.model, BaseURL: g.url, Getenv: func(name string) string { return env[name] }}

	for run := 1; run <= *giteaRuns; run++ {
		report, err := qa.Run(t.Context(), r.browser, suite, opts)
		must(t, err)
		t.Logf("run %d: %d of %d passed in %.1f s, with %d model calls", run, report.Passed, report.Total, report.Seconds, report.Usage.Calls)
		if run > 1 && report.Usage.Calls > 0 {
			t.Errorf("run %d asked the model", run)
		}
		for _, result := range append(report.SignIns, report.Cases...) {
			for _, a := range result.Attempts {
				if !a.Passed || run > 1 && a.Course != qa.Replayed {
					t.Errorf("run %d, %s (%s): %s%s\n%s", run, result.Name, a.Course, a.Failure, a.Error, strings.Join(append(a.Trace, a.Difference...), "\n"))
				}
			}
		}
		if report.Passed != 20 || len(report.Problems) > 0 {
			t.Fatalf("run %d: want 20 passed and no problems, got %d and %q", run, report.Passed, report.Problems)
		}
		var left []struct{ Name string }
		if g.get(t, "/user/repos", &left); len(left) > 0 {
			t.Fatalf("run %d left the repositories %v", run, left)
		}
	}
}
