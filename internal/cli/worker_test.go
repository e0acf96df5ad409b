package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/jackc/pgx/v5"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/internal/pgtest"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/reflex/lab"
)

// A farm is a database, a fake model, and the processes that use them.
type farm struct {
	*testing.T
	db    string
	conn  *pgx.Conn
	model *fakehost.Host
	// keys are for workers and local runs. A submitter has none.
	keys []string
}

func newFarm(t *testing.T) *farm {
	t.Parallel()
	f := &farm{T: t, db: pgtest.Database(t), model: fakehost.New(t)}
	for name, value := range f.model.Env() {
		f.keys = append(f.keys, name+"="+value)
	}
	db, err := store.Open(t.Context(), f.db)
	f.must(err)
	f.must(db.Close())
	f.conn, err = pgx.Connect(t.Context(), f.db)
	f.must(err)
	t.Cleanup(func() { f.must(f.conn.Close(context.Background())) })
	_, err = f.conn.Exec(t.Context(), `CREATE TABLE written (line text);
		CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO written VALUES (NEW::text); RETURN NEW; END';
		CREATE TRIGGER keep AFTER INSERT ON batches FOR EACH ROW EXECUTE FUNCTION keep();
		CREATE TRIGGER keep AFTER INSERT OR UPDATE OF note, result ON batch_tasks FOR EACH ROW EXECUTE FUNCTION keep()`)
	f.must(err)
	return f
}

func (f *farm) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

// A child is a running turnout.
type child struct {
	*exec.Cmd
	stdout bytes.Buffer
	stderr transcript
	wait   func() error
}

type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.Write(p)
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.text.String()
}

func (f *farm) start(dir string, env []string, args ...string) *child {
	p := &child{Cmd: exec.CommandContext(f.Context(), "turnout", args...)}
	p.Dir, p.Stdout, p.Stderr, p.wait = dir, &p.stdout, &p.stderr, sync.OnceValue(p.Wait)
	p.Cancel, p.WaitDelay = func() error { return p.Process.Signal(os.Interrupt) }, 5*time.Second
	for _, name := range []string{"PATH", "HOME", "TMPDIR", "TURNOUT_CHROME", "GOCOVERDIR"} {
		p.Env = append(p.Env, name+"="+os.Getenv(name))
	}
	p.Env = append(p.Env, env...)
	f.must(p.Start())
	f.Cleanup(func() { _ = p.wait() })
	return p
}

func (f *farm) await(what string, holds func() bool) {
	f.Helper()
	for start := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			f.Fatalf("gave up waiting for %s", what)
		}
	}
}

func (f *farm) awaitSaid(p *child, text string) {
	f.Helper()
	defer func() {
		if f.Failed() {
			f.Log(&p.stderr)
		}
	}()
	f.await(text, func() bool { return strings.Contains(p.stderr.String(), text) })
}

// workers starts n of them, in a folder that has nothing, and returns the last.
func (f *farm) workers(n int, flags ...string) (last *child) {
	for range n {
		last = f.start(f.TempDir(), f.keys, append([]string{"worker", "--db", f.db, "--rate", "0"}, flags...)...)
		f.awaitSaid(last, "working for")
	}
	return last
}

func (f *farm) submit(dir string, args ...string) *child {
	return f.start(dir, nil, append(args, "--json", "--db", f.db)...)
}

// ends waits for a process to end with a status, and decodes what it printed into report.
func (f *farm) ends(p *child, status int, report any) {
	f.Helper()
	if _ = p.wait(); p.ProcessState.ExitCode() != status {
		f.Fatalf("%s ended with %d, want %d\n%s\n%.3000s", p.Args, p.ProcessState.ExitCode(), status, &p.stderr, &p.stdout)
	}
	if report != nil {
		f.must(json.Unmarshal(p.stdout.Bytes(), report))
	}
}

// sameReport runs a command here and on the workers, each in its folder, and compares all but the times.
func (f *farm) sameReport(here, there string, status int, args ...string) {
	f.Helper()
	var want, got map[string]any
	f.ends(f.start(here, f.keys, append(args, "--json")...), status, &want)
	f.ends(f.submit(there, args...), status, &got)
	times := cmpopts.IgnoreMapEntries(func(key string, _ any) bool {
		return slices.Contains([]string{"at", "generated_at", "seconds", "seconds_median", "latency_ms"}, key)
	})
	if diff := cmp.Diff(want, got, times, cmpopts.EquateApprox(1e-12, 0)); diff != "" {
		f.Errorf("%s: the workers' report differs (-local +workers):\n%s", args, diff)
	}
	f.isTidy()
}

func (f *farm) count(query string, args ...any) (n int) {
	f.Helper()
	f.must(f.conn.QueryRow(f.Context(), "SELECT count(*) FROM "+query, args...).Scan(&n))
	return n
}

func (f *farm) isTidy() {
	f.Helper()
	for _, table := range []string{"batches", "batch_tasks", "river_job"} {
		if n := f.count(table); n > 0 {
			f.Errorf("%d rows are left in %s", n, table)
		}
	}
}

// everStored reports whether any row of a batch has held some text.
func (f *farm) everStored(text string) bool {
	return f.count("written WHERE strpos(line, $1) > 0", text) > 0
}

func (f *farm) folder(files map[string]string) string {
	dir := f.TempDir()
	for name, text := range files {
		f.must(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	return dir
}

// desk returns a folder with a flow, and n cases that each ask for one decision and one written reply.
func (f *farm) desk(n int) string {
	var cases strings.Builder
	for i := range n {
		fmt.Fprintf(&cases, "  - turns: [{say: refund order %d, state: refund}]\n", i)
	}
	return f.folder(map[string]string{
		"desk.yaml":      "generate: {instructions: Be brief.}\nstates:\n  welcome: {to: [refund]}\n  refund: {when: wants money back, reply: Done.}\n",
		"desk.test.yaml": "cases:\n" + cases.String(),
	})
}

var testDesk = []string{"flow", "test", "desk.yaml", "--provider", "openrouter"}

func TestWorkersGiveTheLocalReportOfAFlow(t *testing.T) {
	f := newFarm(t)
	f.workers(2, "--provider", "openrouter")
	for _, flow := range []string{"support.yaml", "orders.yaml", "clinic.yaml"} { // the fake's first pick fails some cases
		f.sameReport("../../examples", "../../examples", 1, "flow", "test", flow, "--provider", "openrouter", "--threshold", "0.6")
	}
	desk := f.desk(3)
	f.sameReport(desk, desk, 0, testDesk...)
	f.sameReport(desk, desk, 0, append(testDesk, "--written-replies")...)
	if !f.everStored("refund order 2") || f.everStored("fake-key") || f.everStored(pgtest.Password) {
		t.Error("the rows should have held the cases, and no key")
	}
}

func TestWorkersGiveTheLocalReportOfASweep(t *testing.T) {
	f := newFarm(t)
	f.workers(2, "--provider", "openrouter")
	f.sameReport(".", ".", 0, "lab", "compare", "baseline,no-shield", "rules,route,scenario=../../examples/lab/gate.yaml", "--seeds", "3-22", "--drones", "2")
	f.sameReport(".", ".", 0, "lab", "compare", "rules", "model,latency=80ms", "--seeds", "1-3", "--seconds", "2", "--deadline", "1m", "--provider", "openrouter")
}

func TestAJobCannotChooseTheModel(t *testing.T) {
	f := newFarm(t)
	f.workers(1, "--provider", "jev")
	desk := f.desk(2)
	for _, asked := range [][]string{{"--provider", f.model.CompatibleURL()}, {"--provider", "jev", "--model", "jev-0.9"}, {"--provider", "local"}} {
		var report suite.Report
		f.ends(f.submit(desk, append([]string{"flow", "test", "desk.yaml"}, asked...)...), 2, &report)
		if report.Errors != 2 || !strings.Contains(report.Cases[0].Error, "but the worker has --provider jev") || report.Cases[0].Line != 2 {
			t.Errorf("asking for %s gave %+v", asked, report.Cases)
		}
	}
	if calls := f.model.Calls(); len(calls) > 0 {
		t.Errorf("%d requests were sent", len(calls))
	}

	f.model.Fail(fakehost.Fault{Status: 401})
	refused := f.submit(desk, "flow", "test", "desk.yaml", "--provider", "jev")
	if f.ends(refused, 2, nil); refused.stdout.Len() > 0 || !strings.Contains(refused.stderr.String(), "HTTP 401") || f.everStored("fake-key") {
		t.Errorf("a wrong key should end the run, as it does a local one, and not be stored: %s", &refused.stderr)
	}
}

func TestAnInterruptWithdrawsTheJobs(t *testing.T) {
	f := newFarm(t)
	desk := f.desk(5)
	f.keys = append(f.keys, "TURNOUT_TIMEOUT=1h")
	f.model.Fail(fakehost.Fault{Hang: true})
	submitter := f.submit(desk, testDesk...)
	f.awaitSaid(submitter, "no worker is running")
	f.workers(1, "--provider", "openrouter", "--parallel", "1")
	f.await("the first request", func() bool { return len(f.model.Calls()) == 1 })
	f.must(submitter.Process.Signal(os.Interrupt))
	f.ends(submitter, 1, nil)
	f.isTidy()

	f.ends(f.submit(f.desk(1), testDesk...), 0, nil) // so the worker's one place has come free
	if n := len(f.model.Calls()); n != 3 {
		t.Errorf("there were %d requests, want the one that hung and the next run's two", n)
	}
}

func TestTheRateHoldsAcrossWorkers(t *testing.T) {
	const cases, gap = 16, 100 * time.Millisecond
	f := newFarm(t)
	f.keys = append(f.keys, "TURNOUT_WRITER=openai")
	f.workers(2, "--provider", "openai", "--parallel", "8", "--rate", fmt.Sprint(int(time.Minute/gap)))
	f.model.Fail(fakehost.Fault{Status: 503})
	var report suite.Report
	f.ends(f.submit(f.desk(cases), "flow", "test", "desk.yaml", "--provider", "openai"), 0, &report)

	// Decisions, replies and the retry all go to one host. A slow machine can only add to the time.
	requests := len(f.model.Calls())
	if least := float64(requests-1) * gap.Seconds(); requests != 2*cases+1 || report.Seconds < least {
		t.Errorf("%d requests took %.2f s, want %d in %.2f s or more", requests, report.Seconds, 2*cases+1, least)
	}
}

func TestTheCapHoldsAcrossWorkers(t *testing.T) {
	const price, allowed, inFlight = 0.002, 10, 2 // the fake's price for a decision, and a request on each worker
	f := newFarm(t)
	f.workers(2, "--provider", "openrouter", "--parallel", "1")
	limit := fmt.Sprint(price*allowed - price/2)
	sent := 0
	check := func(what string) {
		t.Helper()
		n := len(f.model.Calls()) - sent
		if sent += n; n < allowed || n >= allowed+inFlight {
			t.Errorf("%s sent %d requests, want %d and no more than those under way", what, n, allowed)
		}
	}

	var report suite.Report
	capped := f.submit(f.desk(20), append(testDesk, "--written-replies", "--max-cost", limit)...)
	f.ends(capped, 2, &report)
	if check("a suite"); report.Passed != sent || !strings.Contains(capped.stderr.String(), "spending cap was reached") {
		t.Errorf("%d cases passed, and it said %q", report.Passed, &capped.stderr)
	}

	var sweep lab.Comparison
	f.ends(f.submit(".", "lab", "compare", "rules", "model,latency=80ms", "--seeds", "1-40", "--seconds", "1", "--drones", "1", "--deadline", "1m",
		"--provider", "openrouter", "--parallel", "1", "--max-cost", limit), 1, &sweep)
	if check("a sweep"); !strings.Contains(sweep.Stopped, "spending cap") {
		t.Errorf("the sweep stopped with %q", sweep.Stopped)
	}

	// The first reply takes the sum past a cap that the decision alone leaves room under.
	f.ends(f.submit(f.desk(3), append(testDesk, "--parallel", "1", "--max-cost", fmt.Sprint(price+1e-6))...), 2, nil)
	if n := len(f.model.Calls()) - sent; n != 2 {
		t.Errorf("a suite that writes replies sent %d requests, want 2", n)
	}
}

func TestWorkersNeedWhatMachinesShare(t *testing.T) {
	f := &farm{T: t}
	for command, want := range map[string]string{
		"worker":                                                     "postgres://",
		"worker --db postgres:///x --parallel 0":                     "--parallel is 0",
		"worker --db postgres:///x --allow-env [":                    "such as SHOP_*",
		"flow test support.yaml --db history.db":                     "postgres://",
		"flow test support.yaml --max-cost 1":                        "needs --db",
		"flow test support.yaml --db postgres:///x --record a.jsonl": "workers do not share",
	} {
		p := f.start("../../examples", nil, strings.Fields(command)...)
		if f.ends(p, 2, nil); !strings.Contains(p.stderr.String(), want) {
			t.Errorf("%s said %q, want %q", command, &p.stderr, want)
		}
	}
}
