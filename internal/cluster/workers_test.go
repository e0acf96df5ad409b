package cluster_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/internal/store"
)

var cases = flag.Int("cases", 20, "how many cases workers play through the outage, beside 50 turns for each")

const turnsPerCase = 50

func TestASuiteAndTurnsOutlastAKilledServerAKilledWorkerAndARestart(t *testing.T) {
	messages, text := *cases*turnsPerCase, "cases:\n"
	for i := range *cases {
		text += fmt.Sprintf("  - turns: [{say: parcel %d, state: parcel}]\n", i)
	}
	c := newCluster(t, map[string]string{"desk.yaml": deskFlow, "desk.test.yaml": text})
	servers := c.serve(2)
	db := c.countingResults()
	tr := &traffic{cluster: c, servers: servers, heard: map[string][]store.Turn{}}

	// The model keeps the suite level with the turns, so that each fault finds both
	// workers at work. It holds the later cases until the worker has been killed.
	model, killed := fakehost.New(t), make(chan struct{})
	var asked atomic.Int64
	model.Answer(func(q fakehost.Question) []float64 {
		n := min(int(asked.Add(1)), *cases) - 1
		for tr.answered.Load() < int64(n*turnsPerCase) && t.Context().Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
		if n > *cases/2 {
			select {
			case <-killed:
			case <-t.Context().Done():
			}
		}
		return q.Pick("parcel", 0.9)
	})
	for name, value := range model.Env() {
		t.Setenv(name, value)
	}
	t.Setenv("TURNOUT_TIMEOUT", "1h")
	const parallel = 2
	worker := []string{"worker", "--db", c.db, "--provider", "jev", "--parallel", fmt.Sprint(parallel)}
	victim, _ := c.start(worker...), c.start(worker...)
	submitter := c.start("flow", "test", "desk.yaml", "--db", c.db, "--provider", "jev", "--json")
	c.await("both workers were busy", func() bool { return len(model.Calls()) > 2*parallel })

	wait := tr.send(messages)
	reach := func(share float64) {
		for last := int64(-1); float64(last) < share*float64(messages); last = tr.answered.Load() {
			c.await("more turns were answered", func() bool { return tr.answered.Load() > last })
		}
	}
	reach(0.25)
	c.postgres.Stop(t)
	c.await("a server answered 503", func() bool { return tr.unavailables.Load() > 0 })
	time.Sleep(time.Second) // long enough for workers and the submitter to meet it too
	c.postgres.Resume(t)
	reach(0.55)
	servers[0].kill()
	held := *cases/2 + 1 + 2*parallel
	c.await("both workers held later cases", func() bool { return len(model.Calls()) >= held })
	victim.kill()
	close(killed)
	wait()
	tr.audit(servers[1])

	var report suite.Report
	if err := json.NewDecoder(submitter.stdout).Decode(&report); err != nil || report.Total != *cases || report.Passed != *cases {
		t.Fatalf("the report has %+v, and %v", report.Totals, err)
	}
	for i, result := range report.Cases {
		if len(result.Turns) != 1 || result.Turns[0].Message != fmt.Sprint("parcel ", i) {
			t.Errorf("case %d has the turns %+v", i, result.Turns)
		}
	}
	var results, tasks, left int
	err := db.Reader.QueryRowContext(t.Context(), `SELECT count(*), count(DISTINCT n),
		(SELECT count(*) FROM batches) + (SELECT count(*) FROM river_job) FROM results`).Scan(&results, &tasks, &left)
	if err != nil || results != *cases || tasks != *cases || left > 0 {
		t.Errorf("%d results were stored for %d tasks, and %d rows are left: %v", results, tasks, left, err)
	}
	again := len(model.Calls()) - *cases
	if again < 1 {
		t.Error("the killed worker held no case")
	}
	t.Logf("%d cases, of which %d were played again", report.Passed, again)
}

// countingResults opens the database, and has it note in the table "results" each time that a task is given one.
func (c *cluster) countingResults() *store.DB {
	db, err := store.Open(c.t.Context(), c.db)
	if err != nil {
		c.t.Fatal(err)
	}
	c.t.Cleanup(func() { _ = db.Close() })
	if _, err := db.Writer.ExecContext(c.t.Context(), `CREATE TABLE results (n bigint);
		CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO results VALUES (NEW.n); RETURN NEW; END';
		CREATE TRIGGER note AFTER UPDATE OF result ON batch_tasks FOR EACH ROW EXECUTE FUNCTION note()`); err != nil {
		c.t.Fatal(err)
	}
	return db
}
