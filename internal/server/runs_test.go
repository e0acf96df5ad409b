package server_test

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/provider"
)

const (
	postFlow = `
states:
  welcome: {to: [refund, parcel]}
  refund: {when: Money back., examples: [I want a refund, refund my money], to: [parcel]}
  parcel: {when: A delivery., examples: [where is my parcel, track my parcel]}
`
	postCases = `
cases:
  - {name: right, tags: [money], turns: [{say: refund my money, state: refund}]}
  - {name: "=1+1", turns: [{say: where is my parcel, state: parcel}]}
`
)

// startPost serves the flow "post" on a host that always picks refund, and never
// answers a message that says "linger".
func startPost(t *testing.T, cases string) (*running, *fakehost.Host) {
	t.Helper()
	with, host := postSetup(t, cases)
	return start(t, with), host
}

func postSetup(t *testing.T, cases string) (setup, *fakehost.Host) {
	t.Helper()
	host := fakehost.New(t)
	host.Answer(func(q fakehost.Question) []float64 {
		if strings.Contains(q.State, "linger") {
			<-t.Context().Done()
		}
		return q.Pick(q.Outcomes[0], 0.99)
	})
	return setup{
		Files:    map[string]string{"post.yaml": postFlow, "post.test.yaml": cases},
		Provider: provider.Config{Provider: "jev", Getenv: host.Getenv},
	}, host
}

func (s *running) startRun(spec app.RunSpec) string {
	s.t.Helper()
	var run app.Run
	s.call("POST", "/api/flows/post/runs", spec).is(http.StatusAccepted).into(&run)
	return run.ID
}

func (s *running) run(idAndQuery string) (run app.RunDetail) {
	s.t.Helper()
	s.call("GET", "/api/runs/"+idAndQuery, nil).is(http.StatusOK).into(&run)
	return run
}

func (s *running) awaitRun(id string, until func(store.Run) bool) app.RunDetail {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if run := s.run(id); until(run.Run.Run) {
			return run
		} else if run.Ended() || time.Now().After(deadline) {
			s.t.Fatalf("the run came only to %+v", run.Run)
		}
	}
}

func (s *running) finishRun(spec app.RunSpec) app.RunDetail {
	s.t.Helper()
	return s.awaitRun(s.startRun(spec), store.Run.Ended)
}

func (s *running) rewritePost(name, text string) {
	s.t.Helper()
	if err := os.WriteFile(filepath.Join(s.Dir, name), []byte(text), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

var wholeTest = app.RunSpec{Kind: store.Test}

func TestARunIsReportedWithoutTracesWhichComeAlone(t *testing.T) {
	s, _ := startPost(t, postCases)
	run := s.finishRun(wholeTest)
	if run.Status != store.Done || run.Done != 2 || run.Passed != 1 || run.Failed != 1 || run.Provider != "jev" || run.Partial || len(run.Stale) > 0 {
		t.Fatalf("got %+v", run.Run)
	}
	if c := run.Report.Cases[1]; c.Turns != nil || c.FirstMessage != "where is my parcel" || !slices.Equal(c.Expected, []string{"parcel"}) || len(c.Failures) != 1 {
		t.Errorf("got %+v", c)
	}
	want := []suite.Cell{{Expected: "parcel", Got: "refund", Count: 1, Cases: []int{1}}, {Expected: "refund", Got: "refund", Count: 1, Cases: []int{0}}}
	if diff := cmp.Diff(want, run.Matrix); diff != "" {
		t.Error(diff)
	}

	var trace suite.Result
	s.call("GET", "/api/runs/"+run.ID+"/cases/0", nil).is(http.StatusOK).into(&trace)
	if !trace.Passed || trace.Turns[0].Options[0].When != "Money back." {
		t.Errorf("got %+v", trace)
	}
	s.call("GET", "/api/runs/"+run.ID+"/cases/2", nil).is(http.StatusNotFound)

	for format, want := range map[string]string{"csv": "\n'=1+1,failed,where is my parcel,parcel,refund,", "junit": `failures="1"`, "json": `"turns": [`} {
		got := s.call("GET", "/api/runs/"+run.ID+"/download?format="+format, nil).is(http.StatusOK)
		if !strings.Contains(got.Body, want) || !strings.HasPrefix(got.Header.Get("Content-Disposition"), "attachment") {
			t.Errorf("%s: %v\n%s", format, got.Header, got.Body)
		}
	}
	s.call("GET", "/api/runs", nil, "Authorization", "Bearer "+appToken).is(http.StatusForbidden)
	s.call("DELETE", "/api/runs/"+run.ID, nil).is(http.StatusNoContent)
	s.call("GET", "/api/runs/"+run.ID, nil).is(http.StatusNotFound)
}

func TestARunComparesWithOneOnAnotherProvider(t *testing.T) {
	s, _ := startPost(t, postCases)
	first, second := s.finishRun(wholeTest), s.finishRun(app.RunSpec{Kind: store.Test, Provider: "lexical"})
	report := s.run(second.ID + "?baseline=" + first.ID).Report
	if report.Cases[0].Change != suite.StillPassing || report.Cases[1].Change != suite.Fixed || !slices.Equal(report.Baseline.Changed, []string{"model"}) {
		t.Errorf("got %+v, %+v", report.Cases, report.Baseline)
	}

	tuned := s.finishRun(app.RunSpec{Kind: store.Tune})
	if tuned.Done != 2 || tuned.Tuning == nil || tuned.Tuning.Rows[0].WrongMoves != 1 {
		t.Errorf("got %+v", tuned)
	}
	s.call("GET", "/api/runs/"+second.ID+"?baseline="+tuned.ID, nil).is(http.StatusConflict)

	var page store.Page[app.Run]
	s.call("GET", "/api/runs?flow=post&kind=test&limit=1", nil).is(http.StatusOK).into(&page)
	newest := page.Items[0].ID
	s.call("GET", "/api/runs?flow=post&kind=test&cursor="+page.Next, nil).is(http.StatusOK).into(&page)
	if newest != second.ID || len(page.Items) != 1 || page.Items[0].ID != first.ID {
		t.Errorf("got %s, then %+v", newest, page)
	}
}

func TestARunGoesStaleByWhatItStoodOn(t *testing.T) {
	s, _ := startPost(t, postCases)
	whole, one := s.finishRun(wholeTest), s.finishRun(app.RunSpec{Kind: store.Test, Cases: []string{"right"}})
	if !one.Partial || one.Total != 1 {
		t.Errorf("got %+v", one.Run)
	}
	expect := func(id string, want ...string) {
		t.Helper()
		if got := s.run(id).Stale; !slices.Equal(got, want) {
			t.Errorf("stale in %q, want %q", got, want)
		}
	}
	s.rewritePost("post.test.yaml", strings.Replace(postCases, "my parcel", "my big parcel", 1))
	expect(whole.ID, "cases")
	expect(one.ID)
	s.rewritePost("post.yaml", "threshold: 0.33"+postFlow)
	expect(one.ID, "threshold")
	s.rewritePost("post.yaml", strings.Replace(postFlow, "Money back", "Repayment", 1))
	s.call("PUT", "/api/provider", `{"name": "lexical"}`)
	expect(one.ID, "flow", "model")
}

func TestARunThatCannotBePlayedIsRefused(t *testing.T) {
	s, host := startPost(t, postCases)
	for _, body := range []string{`{"kind": "race"}`, `{"kind": "test", "cases": []}`, `{"kind": "test", "cases": ["right", "absent"]}`, `{"kind": "test", "provider": "absent"}`} {
		s.call("POST", "/api/flows/post/runs", body).is(http.StatusBadRequest)
	}
	s.call("POST", "/api/flows/absent/runs", wholeTest).is(http.StatusNotFound)
	if len(host.Calls()) > 0 {
		t.Error("the model was asked")
	}

	host.Fail(fakehost.Fault{Status: http.StatusUnauthorized})
	if run := s.finishRun(wholeTest); run.Status != store.Failed || run.Error == "" || strings.Contains(run.Error, fakehost.Key("jev")) {
		t.Errorf("got %+v", run.Run)
	}
}

func TestAnEstimateMeasuresTheRequestsAndSendsNone(t *testing.T) {
	s, host := startPost(t, postCases+"  - turns: [{say: a refund, state: refund}, {say: my parcel, state: parcel}]\n")
	estimate := func(name string) (e app.Estimate) {
		s.call("POST", "/api/flows/post/runs/estimate", app.RunSpec{Kind: store.Test, Provider: name}).is(http.StatusOK).into(&e)
		return e
	}
	if free := estimate("lexical"); free.Paid || *free.CostUSD != 0 {
		t.Errorf("got %+v", free)
	}
	if unpriced := estimate("openai"); !unpriced.Paid || unpriced.CostUSD != nil {
		t.Errorf("got %+v", unpriced)
	}
	priced := estimate("")
	if !priced.Paid || *priced.CostUSD <= 0 || len(host.Calls()) > 0 {
		t.Errorf("got %+v after %d calls", priced, len(host.Calls()))
	}

	s.finishRun(wholeTest)
	sent := 0
	for _, call := range host.Calls() {
		sent += len(call.Body)
	}
	if ratio := float64(priced.InputTokens*4) / float64(sent); priced.Calls != len(host.Calls()) || ratio < 0.9 || ratio > 1.1 {
		t.Errorf("estimated %+v, and sent %d bytes in %d calls", priced, sent, len(host.Calls()))
	}
}
