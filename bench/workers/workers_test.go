// Package workers_test measures how much sooner four workers finish a suite than
// one, against a fake model that takes 100 ms. Each worker and the submitter is a
// process of its own, and PostgreSQL flushes its commits.
//
//	make bench-workers
package workers_test

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/turnout/turnout/internal/cli"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/internal/pgtest"
)

const (
	cases      = 480
	parallel   = "4" // on each worker
	modelTakes = 100 * time.Millisecond
	// rate is never reached, but has every request book its turn as usual.
	rate = "600000"
	// asTurnout makes this binary act as the command.
	asTurnout = "TURNOUT_BENCH_AS_COMMAND"
)

func TestMain(m *testing.M) {
	if os.Getenv(asTurnout) != "" {
		os.Exit(cli.Main())
	}
	m.Run()
}

type rig struct {
	*testing.B
	db, dir string
	env     []string
}

func BenchmarkWorkers(b *testing.B) {
	model := fakehost.New(b)
	model.Answer(func(q fakehost.Question) []float64 {
		time.Sleep(modelTakes)
		return q.Pick("refund", 0.9)
	})
	r := rig{B: b, db: pgtest.Start(b).Database(b), dir: b.TempDir(), env: append(os.Environ(), asTurnout+"=1")}
	for name, value := range model.Env() {
		r.env = append(r.env, name+"="+value)
	}
	var suite strings.Builder
	for i := range cases {
		fmt.Fprintf(&suite, "  - turns: [{say: refund order %d, state: refund}]\n", i)
	}
	r.write("desk.yaml", "states:\n  welcome: {to: [refund]}\n  refund: {when: wants money back}\n")
	r.write("desk.test.yaml", "cases:\n"+suite.String())

	for b.Loop() {
		one, four := r.seconds(1), r.seconds(4)
		b.ReportMetric(one, "s/1-worker")
		b.ReportMetric(four, "s/4-workers")
		b.ReportMetric(one/four, "speed-up")
	}
	b.ReportMetric(0, "ns/op")
}

func (r rig) write(name, text string) {
	if err := os.WriteFile(filepath.Join(r.dir, name), []byte(text), 0o600); err != nil {
		r.Fatal(err)
	}
}

func (r rig) turnout(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, os.Args[0], append(args, "--db", r.db, "--provider", "jev")...)
	cmd.Dir, cmd.Env = r.dir, r.env
	return cmd
}

// seconds times `flow test --db` from its start to its end, on workers that are waiting.
func (r rig) seconds(workers int) float64 {
	for range workers {
		defer r.startWorker()()
	}
	start := time.Now()
	if said, err := r.turnout(r.Context(), "flow", "test", "desk.yaml").CombinedOutput(); err != nil {
		r.Fatalf("%v\n%.2000s", err, said)
	}
	return time.Since(start).Seconds()
}

func (r rig) startWorker() (stop func()) {
	ctx, kill := context.WithCancel(r.Context())
	worker := r.turnout(ctx, "worker", "--parallel", parallel, "--rate", rate)
	stderr, err := worker.StderrPipe()
	if err == nil {
		err = worker.Start()
	}
	if err != nil {
		r.Fatal(err)
	}
	if said, _ := bufio.NewReader(stderr).ReadString('\n'); !strings.Contains(said, "working for") {
		r.Fatal("a worker did not start: ", said)
	}
	return func() {
		kill()
		_ = worker.Wait() // it has been killed
	}
}
