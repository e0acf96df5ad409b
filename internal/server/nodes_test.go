package server_test

import (
	"bufio"
	"context"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/pgtest"
	"github.com/turnout/turnout/internal/store"
)

// news opens the studio's stream.
func (s *running) news() *bufio.Scanner {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	s.t.Cleanup(cancel)
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, s.URL+"/api/stream", nil)
	req.Header.Set("Authorization", "Bearer "+token)
	resp, err := http.DefaultClient.Do(req) //nolint:bodyclose // closed as the test ends
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = resp.Body.Close() })
	return bufio.NewScanner(resp.Body)
}

func hears(t *testing.T, news *bufio.Scanner, id, status string) {
	t.Helper()
	for news.Scan() {
		if line := news.Text(); strings.Contains(line, id) && strings.Contains(line, `"status":"`+status) {
			return
		}
	}
	t.Errorf("there was no news that %s is %s: %v", id, status, news.Err())
}

func TestNodesShareAConversationThroughAnOutage(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Start(t)
	with := setup{Files: shop("1ms", "300ms"), DB: postgres.Database(t)}
	a, b := start(t, with), start(t, with)
	path := a.enter()
	stream, news := b.follow(path), b.news()

	var racers sync.WaitGroup
	for _, s := range []*running{a, b} {
		racers.Go(func() {
			for _, key := range []string{"shared", s.URL} {
				if got := s.say(path, "zzz", "Idempotency-Key", key); got.Status != http.StatusOK {
					t.Errorf("got %d: %s", got.Status, got.Body)
				}
			}
		})
	}
	racers.Wait()
	if turns := stream.until(3); len(turns) != 3 || a.dialogue(path).TurnCount != 3 {
		t.Fatalf("three keys took the turns %+v", turns)
	}

	timed := a.enter("hurry")
	postgres.Stop(t)
	for _, got := range []answer{a.say(path, "zzz"), b.call("GET", path, nil), a.call("POST", browserRuns, `{"url": "`+a.URL+`", "task": "look"}`)} {
		if got.is(http.StatusServiceUnavailable); got.Header.Get("Retry-After") == "" || strings.Contains(got.Body, "turnout-pg") {
			t.Errorf("got %v, %s", got.Header, got.Body)
		}
	}
	a.call("GET", "/healthz", nil).is(http.StatusOK)
	a.call("GET", "/readyz", nil).is(http.StatusServiceUnavailable)
	postgres.Resume(t)

	for news.Scan() { // until it is cut off, for it may have missed some
	}
	if news.Err() != nil {
		t.Error(news.Err())
	}
	a.call("GET", "/readyz", nil).is(http.StatusOK)
	a.say(path, "zzz").is(http.StatusOK)
	if turns := stream.until(4); len(turns) != 1 {
		t.Errorf("the stream went on with %+v", turns)
	}
	b.firesOnce(timed, 0)
	for _, route := range []string{"GET /api/lab/flights/elsewhere/stream", "DELETE /api/lab/flights/elsewhere", "DELETE /api/lab/comparisons/elsewhere"} {
		method, address, _ := strings.Cut(route, " ")
		if got := b.call(method, address, nil).is(http.StatusNotFound); !strings.Contains(got.Body, "sticky sessions") {
			t.Errorf("%s gives %s", route, got.Body)
		}
	}
}

func TestARunOutlastsOtherNodesAndIsStoppedFromOne(t *testing.T) {
	t.Parallel()
	for name, db := range map[string]string{"SQLite": filepath.Join(t.TempDir(), "history.db"), "PostgreSQL": pgtest.Database(t)} {
		t.Run(name, func(t *testing.T) {
			with, _ := postSetup(t, strings.Replace(postCases, "cases:\n", "cases:\n  - turns: [{say: linger, state: refund}]\n", 1))
			with.DB = db
			a := start(t, with)
			id := a.startRun(wholeTest)
			a.awaitRun(id, func(run store.Run) bool { return run.Done == 2 })

			start(t, with).Stop()
			b := start(t, with)
			if run := b.run(id); run.Status != store.Running {
				t.Fatalf("the run is %+v", run.Run)
			}
			news := b.news()
			var stopped app.Run
			if b.call("POST", "/api/runs/"+id+"/stop", nil).is(http.StatusOK).into(&stopped); stopped.Status != store.Stopped || stopped.Done != 2 {
				t.Errorf("got %+v", stopped)
			}
			hears(t, news, id, "stopped")
		})
	}
}

func TestTheBrowserIsWatchedApprovedAndStoppedFromAnotherNode(t *testing.T) {
	t.Parallel()
	site := serveSite(t)
	suite := "version: 1\nbase_url: " + site.URL + "\ncases: [{name: Slow, wait: 1m, expect: {text: Never}}]\n"
	with := setup{Files: map[string]string{"slow.qa.yaml": suite}, DB: pgtest.Database(t)}
	a, b := start(t, with), start(t, with)
	news := b.news()
	var slow store.SuiteRun
	a.call("POST", "/api/suites/slow.qa.yaml/runs", `{}`).is(http.StatusAccepted).into(&slow)
	approved, stopped := b.view(a.browse(deleteAccount, site.URL).pending().run.ID), b.view(a.browse(deleteAccount, site.URL).pending().run.ID)
	start(t, with).Stop()

	seq := approved.pending().run.Pending.Seq
	b.call("GET", approved.path+"/screen", nil).is(http.StatusOK)
	approved.answer(seq-1, true).is(http.StatusConflict)
	approved.answer(seq, true).is(http.StatusNoContent)
	approved.answer(seq, false).is(http.StatusConflict)
	if run := approved.ended().run; !run.Success {
		t.Errorf("the approved run is %+v", run)
	}
	hears(t, news, approved.run.ID, "done")

	var run store.BrowserRun
	if b.call("POST", stopped.path+"/stop", nil).is(http.StatusOK).into(&run); run.Status != store.Stopped || site.deleted.Load() != 1 {
		t.Errorf("the stopped run is %+v, and %d accounts were deleted", run, site.deleted.Load())
	}
	if b.call("POST", "/api/suite-runs/"+slow.ID+"/stop", nil).is(http.StatusOK).into(&slow); slow.Status != store.Stopped {
		t.Errorf("the suite's run is %+v", slow)
	}
	hears(t, news, slow.ID, "stopped")
}
