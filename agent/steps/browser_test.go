package steps_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/agent/steps"
)

// TestInChromium holds the policy to what the browser really reports. The page
// logs what happens to it, and the agent is given no checks.
func TestInChromium(t *testing.T) {
	server := httptest.NewServer(http.FileServer(http.Dir("testdata")))
	defer server.Close()
	decider, err := model()
	must(t, err)
	b, err := browser.Launch(t.Context(), browser.Options{})
	must(t, err)
	defer b.Close()
	cv := filepath.Join(t.TempDir(), "cv.pdf")
	must(t, os.WriteFile(cv, []byte("%PDF"), 0o600))

	for _, test := range [][2]string{
		{"Type Ada into Name, choose Large, tick Gift wrap, set Delivery to Express, then click Save", "saved Ada Large on express"},
		{"type Ada into Name and press Enter", "saved Ada Small"},
		{"type Ada into Name, fill in the form and submit it", "saved Ada Large"},
		{"choose Pear from Fruit", "fruit Pear"},
		{"type Leeds into City", "city Leeds, UK"},
		{"open Billing", "billing"},
		{"go to /desk.html?again and open Billing", "billing"},
		{"click Edit in the row for Bob", "edit Bob"},
		{"click Promote next to Ada", "promote Ada"},
		{"click Rename and answer the prompt with Grace", "renamed Grace"},
		{"click Greet, then dismiss the alert", "greeted"},
		{"click Load, wait for Ready, click Ready", "ready"},
		{"drag Card to Done", "dropped"},
		{"upload cv.pdf", "file cv.pdf"},
		{"download the report", "Log:"},
		{"open Help, then switch to the Order desk tab and click Edit next to Ada", "edit Ada"},
		{"scroll Terms to the bottom", "terms read"},
		{"copy the order number, type it into Name, click Save", "saved B-77"},
		{"what is the role of Bob?", "=Guest"},
		{"read the members table", "=Ada,Admin"},
	} {
		page, err := b.Open(t.Context(), server.URL+"/desk.html", browser.PageOptions{DownloadDir: t.TempDir()})
		must(t, err)
		task := agent.Task{Goal: test[0], Facts: []agent.Fact{{Name: "size", Value: "Large"}}, Files: []string{cv}}
		result, err := agent.Run(t.Context(), page, steps.New(), task, agent.Options{Decider: decider})
		must(t, err)
		must(t, page.Close())
		holds := result.View.Shows(test[1])
		if answer, ok := strings.CutPrefix(test[1], "="); ok {
			holds = strings.Contains(result.Answer, answer)
		}
		if !result.Success || !holds {
			t.Errorf("%s: want %q\n%v\n%s %s %q", test[0], test[1], result.Steps, result.Status, result.Reason, result.Candidates)
		}
	}
}

func TestAHeaderIsNotTheFirstRow(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<table><tr><th><input type=checkbox><th>Name<tr><td><input type=checkbox><td>Ada<tr><td><input type=checkbox><td>Bob</table>`)
	}))
	defer server.Close()
	decider, err := model()
	must(t, err)
	b, err := browser.Launch(t.Context(), browser.Options{})
	must(t, err)
	defer b.Close()
	page, err := b.Open(t.Context(), server.URL, browser.PageOptions{})
	must(t, err)
	task := agent.Task{Goal: "tick the checkbox in the first row and verify the checkbox for Ada is checked"}
	result, err := agent.Run(t.Context(), page, steps.New(), task, agent.Options{Decider: decider})
	if err != nil || !result.Success {
		t.Error(err, result.Reason)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
