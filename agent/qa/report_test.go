package qa_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent/qa"
)

func flakyReport(screenshot string) *qa.Report {
	return &qa.Report{Version: 1, Suite: "Shop", Repeat: 1, Cases: []qa.Result{{
		Name: "pay", Passed: true, Flaky: true, Healed: true, Steps: 2, Usage: turnout.Usage{Calls: 3, InputTokens: 90},
		Attempts: []qa.Attempt{
			{Failure: "no total", Trace: []string{"click Cart"}, Log: "a.jsonl", Screenshot: screenshot, Usage: turnout.Usage{Calls: 3}},
			{Retry: 1, Passed: true, Course: qa.Healed, Difference: []string{"+ click Basket"}, Answer: "7", Log: "b.jsonl", Usage: turnout.Usage{Calls: 3}},
		},
	}}}
}

func saved(t *testing.T, path string, text []byte) string {
	t.Helper()
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestAReportServesJevOnlysScriptsAndLoadsAgain(t *testing.T) {
	report := flakyReport("")
	text, err := report.JSON()
	if err != nil {
		t.Fatal(err)
	}
	const row = `{"id":"pay","runs":2,"passes":1,"pass_rate":0.5,"steps_median":2,"seconds_median":0,"jev_calls_median":3,` +
		`"in_tok":90,"usd_estimate":0,"last_answer":"7","reasons":["no total"],"run_logs":["a.jsonl","b.jsonl"]}`
	if got := gjson.GetBytes(text, "rows.0").Raw; got != row {
		t.Errorf("got %s", got)
	}
	loaded, err := qa.LoadReport(saved(t, filepath.Join(t.TempDir(), "r.json"), text))
	if diff := cmp.Diff(report, loaded); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestOtherFilesAreNoReports(t *testing.T) {
	for text, want := range map[string]string{
		`{"version":1,"flow":"support","cases":[]}`: "not a report",
		`{"suite":["a"],"repeat":1,"rows":[]}`:      "not a report",
		`{"version":2,"repeat":1}`:                  "upgrade",
		`{"version":1,`:                             "broken JSON",
	} {
		if _, err := qa.LoadReport(saved(t, filepath.Join(t.TempDir(), "r.json"), []byte(text))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestAFlakyCaseShowsHowItFailedAndHowItHealed(t *testing.T) {
	text := string(flakyReport("").Markdown())
	for _, want := range []string{"no total", "click Cart", "+ click Basket", "passed, flaky, healed, 1 of 2 passed"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestOnlyScreenshotsInTheFolderAreTakenIn(t *testing.T) {
	out := t.TempDir()
	saved(t, filepath.Join(out, "in.jpg"), []byte("image"))
	saved(t, filepath.Join(out, "..", "out.jpg"), []byte("image"))
	for name, want := range map[string]bool{"in.jpg": true, "../out.jpg": false, "gone.jpg": false} {
		if page, err := flakyReport(name).HTML(out); err != nil || bytes.Contains(page, []byte("base64,aW1hZ2U")) != want {
			t.Errorf("%s: %v in\n%s", name, err, page)
		}
	}
}
