package server_test

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/provider"
)

// startLingering returns once a run has finished its last two cases, and waits on its first.
func startLingering(t *testing.T) (s *running, host *fakehost.Host, id string) {
	t.Helper()
	s, host = startPost(t, strings.Replace(postCases, "cases:\n", "cases:\n  - turns: [{say: linger, state: refund}]\n", 1))
	id = s.startRun(wholeTest)
	s.awaitRun(id, func(run store.Run) bool { return run.Done == 2 && len(host.Calls()) == 3 })
	return s, host, id
}

func TestAStoppedRunKeepsItsFinishedCasesOfTheFlowAsItWas(t *testing.T) {
	s, _, id := startLingering(t)
	s.rewritePost("post.yaml", postFlow+"  extra: {when: Added since.}\n")
	var stopped app.Run
	s.call("POST", "/api/runs/"+id+"/stop", nil).is(http.StatusOK).into(&stopped)
	if stopped.Status != store.Stopped || stopped.Done != 2 || stopped.Total != 3 || stopped.Errors != 0 {
		t.Errorf("got %+v", stopped)
	}
	if report := s.run(id).Report; len(report.Cases) != 2 || report.Coverage.States.Total != 3 {
		t.Errorf("got %+v", report)
	}
	if got := s.call("GET", "/api/runs/"+id+"/cases/0", nil).Body; !strings.Contains(got, `"name":"right"`) {
		t.Errorf("the first case is %s", got)
	}
	if got := s.call("GET", "/api/runs/"+id+"/download?format=junit", nil).Body; !strings.Contains(got, `errors="1"`) {
		t.Errorf("the JUnit does not show that the run is incomplete:\n%s", got)
	}
	s.call("POST", "/api/runs/"+id+"/stop", nil).is(http.StatusOK)
}

func TestARunOutlivesItsServerAndIsNotPaidForAgain(t *testing.T) {
	s, host, id := startLingering(t)
	// A copy taken mid-run is what a crash would leave.
	crashed := filepath.Join(t.TempDir(), "crashed.db")
	db, err := store.Open(t.Context(), app.DefaultHistory(s.Dir))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := db.Writer.ExecContext(t.Context(), `VACUUM INTO $1`, crashed); err != nil || db.Close() != nil {
		t.Fatal(err)
	}
	if data, err := os.ReadFile(crashed); err != nil || bytes.Contains(data, []byte(fakehost.Key("jev"))) {
		t.Fatalf("the history holds the key, or: %v", err)
	}
	s.Stop()

	for history, want := range map[string]store.RunStatus{app.DefaultHistory(s.Dir): store.Stopped, crashed: store.Failed} {
		service, err := app.OpenService(t.Context(), app.ServiceSpec{Dir: s.Dir, DB: history, Provider: provider.Config{Provider: "jev", Getenv: host.Getenv}})
		if err != nil {
			t.Fatal(err)
		}
		run, err := service.Runs.Get(t.Context(), id, "")
		if err != nil || run.Status != want || run.Error == "" || len(run.Report.Cases) != 2 {
			t.Errorf("got %+v, %v; want it %s with two cases", run, err, want)
		}

		// Even a job that is delivered again plays nothing, as a later run's news shows.
		if _, err := service.DB.Writer.ExecContext(t.Context(), `UPDATE river_job SET state = 'available', attempt = 0, finalized_at = NULL`); err != nil {
			t.Fatal(err)
		}
		news, stop := service.Listen()
		if _, err := service.Runs.Start(t.Context(), "post", app.RunSpec{Kind: store.Test, Provider: "lexical"}); err != nil {
			t.Fatal(err)
		}
		for item := range news {
			if later, ok := item.Data.(app.Run); ok && later.Ended() {
				stop()
				break
			}
		}
		if err := service.Close(); err != nil {
			t.Error(err)
		}
	}
	if calls := len(host.Calls()); calls != 3 {
		t.Errorf("the host was called %d times for three cases", calls)
	}
}

func TestARunWhoseJobWasLostIsPlayedAllTheSame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, text := range map[string]string{"post.yaml": postFlow, "post.test.yaml": postCases} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	service, err := app.OpenService(t.Context(), app.ServiceSpec{Dir: dir, Provider: provider.Config{Provider: "lexical"}})
	if err != nil {
		t.Fatal(err)
	}
	defer service.Close()
	// The first job is taken as it is added, as by a server that then dies.
	if _, err := service.DB.Writer.ExecContext(t.Context(), `CREATE TRIGGER lose AFTER INSERT ON river_job WHEN new.id = 1
		BEGIN UPDATE river_job SET state = 'running' WHERE id = 1; END`); err != nil {
		t.Fatal(err)
	}
	news, stop := service.Listen()
	defer stop()
	if _, err := service.Runs.Start(t.Context(), "post", app.RunSpec{Kind: store.Test}); err != nil {
		t.Fatal(err)
	}
	for timeout := time.After(time.Minute); ; {
		select {
		case <-timeout:
			t.Fatal("the run is still queued")
		case item := <-news:
			if run, ok := item.Data.(app.Run); ok && run.Ended() {
				if run.Status != store.Done || run.Done != run.Total {
					t.Errorf("got %+v", run)
				}
				return
			}
		}
	}
}
