package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/report"
	"github.com/turnout/turnout/internal/server"
	"github.com/turnout/turnout/internal/store"
)

func (s *running) runSuite(file, spec string) (run app.SuiteRunDetail) {
	s.t.Helper()
	s.call("POST", "/api/suites/"+file+"/runs", spec).is(202).into(&run)
	return s.awaitSuite(run.ID, func(run app.SuiteRunDetail) bool { return run.Status != store.Running })
}

func (s *running) awaitSuite(id string, until func(app.SuiteRunDetail) bool) app.SuiteRunDetail {
	s.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		var run app.SuiteRunDetail
		if s.call("GET", "/api/suite-runs/"+id, nil).is(200).into(&run); until(run) {
			return run
		} else if time.Now().After(deadline) {
			s.t.Fatalf("the run is still %+v", run)
		}
	}
}

func TestASuiteIsRunComparedScrubbedAndStopped(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	text := "version: 1\nbase_url: " + site.URL + `
wait: 100ms
cases:
  - {name: Account, tags: [quick], expect: {text: Your account}}
  - {name: Slow, wait: 1m, expect: {text: Never}}
`
	s := start(t, setup{Files: map[string]string{"site.qa.yaml": text, "broken.qa.yaml": "version: 1\ncases: [{name: No check}]\n"}})
	var suites struct{ Items []app.SuiteFile }
	s.call("GET", "/api/suites", nil).is(200).into(&suites)
	if len(suites.Items) != 2 || !strings.Contains(suites.Items[0].Error, "no check") || suites.Items[1].Cases[1].Line != 6 {
		t.Fatalf("listed %+v", suites)
	}
	s.call("POST", "/api/suites/broken.qa.yaml/runs", `{}`).is(400)
	s.call("POST", "/api/suites/site.qa.yaml/runs", `{"cases": ["Other"]}`).is(400)
	s.call("POST", "/api/suites/none.qa.yaml/runs", `{}`).is(404)

	first := s.runSuite("site.qa.yaml", `{"tags": ["quick"]}`)
	if first.Status != store.Done || first.Passed != 1 || first.Total != 1 || first.Baseline != "" {
		t.Fatalf("the first run is %+v", first)
	}
	changed := strings.Replace(text, "tags: [quick],", "tags: [quick], start: /welcome,", 1)
	if err := os.WriteFile(filepath.Join(s.Dir, "site.qa.yaml"), []byte(changed), 0o600); err != nil {
		t.Fatal(err)
	}
	second := s.runSuite("site.qa.yaml", `{"tags": ["quick"], "retries": 1}`)
	result := second.Report.Cases[0]
	if second.Failed != 1 || second.Baseline != first.ID || result.Change == report.Change("") || len(second.Logs) != 2 {
		t.Fatalf("the second run is %+v, with %+v", second, result)
	}
	log := s.view(second.Logs[result.Attempts[1].Log]).ended()
	if last := log.entries[len(log.entries)-1]; log.run.Success || last.Frame == 0 || !strings.Contains(last.Note, result.Failure) {
		t.Errorf("the attempt is %+v, and ends with %+v", log.run, last)
	}
	for format, want := range map[string]string{"json": `"cases"`, "junit": "<failure", "markdown": "Account", "html": "data:image/jpeg"} {
		if file := s.call("GET", "/api/suite-runs/"+second.ID+"/download?format="+format, nil).is(200); !strings.Contains(file.Body, want) {
			t.Errorf("the %s report lacks %s", format, want)
		}
	}
	s.call("DELETE", log.path, nil).is(409)
	s.call("DELETE", "/api/suite-runs/"+second.ID, nil).is(204)
	s.call("GET", log.path, nil).is(404)

	site.Close()
	down := s.runSuite("site.qa.yaml", `{"tags": ["quick"]}`)
	if log := s.view(down.Logs[down.Report.Cases[0].Attempts[0].Log]).ended(); down.Errors != 1 || log.run.Status != store.Failed || len(log.entries) == 0 {
		t.Errorf("with the site down, the run is %+v and its log %+v", down, log.run)
	}

	var slow store.SuiteRun
	s.call("POST", "/api/suites/site.qa.yaml/runs", store.SuiteSpec{Cases: []string{"Slow"}, BaseURL: serveSite(t).URL}).is(202).into(&slow)
	live := s.view(s.awaitSuite(slow.ID, func(run app.SuiteRunDetail) bool { return len(run.Playing) == 1 }).Playing[0].ID)
	live.until(func() bool { return live.screens > 0 })
	s.call("POST", "/api/suites/site.qa.yaml/runs", `{}`).is(409)
	if s.call("POST", "/api/suite-runs/"+slow.ID+"/stop", nil).is(200).into(&slow); slow.Status != store.Stopped || slow.Passed != 0 || live.ended().run.Status != store.Stopped {
		t.Errorf("the stopped run is %+v, and its attempt %+v", slow, live.run)
	}
}

func TestTheDemoNeedsOneRequestAndOutlivesARestart(t *testing.T) {
	t.Parallel()
	s := start(t, setup{Files: map[string]string{"shop.qa.yaml": "mine: true\n"}})
	var demo, again app.DemoPlace
	s.call("POST", "/api/demo", `{"add_suite": true}`).is(200).into(&demo)
	s.call("POST", "/api/demo", nil).is(200).into(&again)
	if demo != again || demo.Suite != "demo-shop.qa.yaml" || demo.URL == s.URL {
		t.Fatalf("the demo is at %+v, and then %+v", demo, again)
	}
	s.Stop()

	s = start(t, setup{Dir: s.Dir, Options: server.Options{ReadOnly: true}})
	s.call("POST", "/api/demo", `{"add_suite": true}`).is(403)
	s.call("POST", "/api/suites/"+demo.Suite+"/runs", `{}`).is(403)
	s.Stop()

	s = start(t, setup{Dir: s.Dir})
	if run := s.runSuite(demo.Suite, `{"cases": ["Search finds a product"]}`); run.Status != store.Done || run.Passed != 1 {
		t.Errorf("the example ran as %+v: %+v", run, run.Report)
	}
}
