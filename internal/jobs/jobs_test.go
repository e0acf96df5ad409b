package jobs

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/turnout/turnout/internal/pgtest"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/wait"
)

func TestMain(m *testing.M) {
	beatEvery = 100 * time.Millisecond
	os.Exit(m.Run())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, place string) *store.DB {
	db, err := store.Open(t.Context(), place)
	check(t, err)
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

func work(t *testing.T, db *store.DB, play Player) {
	var running sync.WaitGroup
	running.Go(func() {
		opts := WorkerOptions{Parallel: 8, Open: func([]byte) (Player, error) { return play, nil }, Ready: func() {}, Say: func(string) {}}
		if err := Work(t.Context(), db, opts); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(running.Wait)
}

func submit(t *testing.T, db *store.DB) *Batch {
	b, err := Submit(t.Context(), db, nil, BatchOptions{Say: func(string) {}})
	check(t, err)
	t.Cleanup(b.Close)
	return b
}

// playsRuns fails unless a server on db plays the runs that it adds.
func playsRuns(t *testing.T, db *store.DB) {
	played := make(chan string, 1)
	q, err := Start(t.Context(), db, func(_ context.Context, run Run) error { played <- run.ID; return nil })
	check(t, err)
	t.Cleanup(func() { check(t, q.Close()) })
	for _, id := range []string{"a", "b", "c"} {
		check(t, q.Add(t.Context(), Run{ID: id}))
		if got := <-played; got != id {
			t.Errorf("played %q, want %q", got, id)
		}
	}
}

func TestRunsArePlayedOnSQLite(t *testing.T) {
	t.Parallel()
	playsRuns(t, open(t, filepath.Join(t.TempDir(), "history.db")))
}

func TestServersAndWorkersKeepToTheirOwnJobs(t *testing.T) {
	t.Parallel()
	db := open(t, pgtest.Database(t))
	work(t, db, func(context.Context, *Task) (any, error) { return "played", nil })
	playsRuns(t, db)
	var result string
	check(t, submit(t, db).Do(t.Context(), 0, nil, &result))

	var shared int
	check(t, db.Reader.QueryRowContext(t.Context(), `SELECT count(*) FROM river_job run JOIN river_job task
		ON run.kind = 'run' AND task.kind = 'task' AND (run.queue = task.queue OR run.attempted_by && task.attempted_by)`).Scan(&shared))
	if result != "played" || shared > 0 {
		t.Errorf("the result is %q, and %d pairs of a run and a task shared a queue or a client", result, shared)
	}
}

// claim plays a worker that takes an offer of the first task, and then falls silent.
func claim(t *testing.T, b *Batch, offer int) *Task {
	task := &Task{db: b.db, batch: b.id, holder: store.NewID()}
	for err := store.ErrNotHeld; err != nil; time.Sleep(5 * time.Millisecond) {
		if task.row, err = b.db.ClaimTask(t.Context(), b.id, 1, offer, task.holder); !errors.Is(err, store.ErrNotHeld) {
			check(t, err)
		}
	}
	return task
}

// lose takes an offer's job from the queue, as a worker would.
func lose(t *testing.T, b *Batch) {
	for n := int64(0); n == 0; time.Sleep(5 * time.Millisecond) {
		result, err := b.db.Writer.ExecContext(t.Context(), `UPDATE river_job SET state = 'running' WHERE state = 'available'`)
		check(t, err)
		n, _ = result.RowsAffected()
	}
}

func TestAWorkerThatWasGivenUpCanChangeNothing(t *testing.T) {
	t.Parallel()
	ctx, b := t.Context(), submit(t, open(t, pgtest.Database(t)))
	var result string
	done := make(chan error)
	go func() { done <- b.Do(ctx, 0, nil, &result) }()

	silent := claim(t, b, 1)
	check(t, silent.Note(ctx, "first"))
	if _, err := b.db.ClaimTask(ctx, b.id, 1, 1, "twin"); !errors.Is(err, store.ErrNotHeld) {
		t.Errorf("a second claim of one offer gave %v", err)
	}
	lose(t, b)
	heir := claim(t, b, 2)
	var note string
	check(t, heir.LastNote(&note))
	if err := silent.Note(ctx, "late"); note != "first" || !errors.Is(err, store.ErrNotHeld) {
		t.Errorf("the heir read %q, and a late note gave %v", note, err)
	}
	check(t, b.db.FinishTask(ctx, silent.holder, `{"value":"late"}`))
	check(t, b.db.FinishTask(ctx, heir.holder, `{"value":"once"}`))
	check(t, b.db.FinishTask(ctx, heir.holder, `{"value":"twice"}`))
	if check(t, <-done); result != "once" {
		t.Errorf("the result is %q", result)
	}
}

func TestATaskThatLosesEveryWorkerFailsWithItsNote(t *testing.T) {
	t.Parallel()
	b := submit(t, open(t, pgtest.Database(t)))
	var result string
	done := make(chan error)
	go func() { done <- b.Do(t.Context(), 0, nil, &result) }()
	check(t, claim(t, b, 1).Note(t.Context(), "half done"))
	for range maxOffers {
		lose(t, b)
	}
	if err := <-done; err == nil || !strings.Contains(err.Error(), "workers in turn were lost") || result != "half done" {
		t.Errorf("got %q and %v", result, err)
	}
}

func TestASlowTaskIsLeftWithItsWorker(t *testing.T) {
	t.Parallel()
	db := open(t, pgtest.Database(t))
	var plays atomic.Int32
	work(t, db, func(ctx context.Context, task *Task) (any, error) {
		plays.Add(1)
		for beats := 0; beats < 2*lapseBeats && wait.For(ctx, beatEvery); {
			if unfinished, err := db.UnfinishedTasks(ctx, task.batch); err == nil {
				beats = unfinished[0].Beats
			}
		}
		return nil, nil
	})
	if check(t, submit(t, db).Do(t.Context(), 0, nil, new(any))); plays.Load() != 1 {
		t.Errorf("it was played %d times", plays.Load())
	}
}

func TestAWorkerThatIsToldToStopFinishesItsTask(t *testing.T) {
	t.Parallel()
	db := open(t, pgtest.Database(t))
	working, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	var play Player = func(ctx context.Context, _ *Task) (any, error) {
		interrupt()
		return wait.For(ctx, 3*beatEvery), nil
	}
	stopped := make(chan error)
	go func() {
		stopped <- Work(working, db, WorkerOptions{Parallel: 1, Open: func([]byte) (Player, error) { return play, nil }, Ready: func() {}, Say: func(string) {}})
	}()
	b := submit(t, db)
	var finished bool
	asking, giveUp := context.WithTimeout(t.Context(), time.Minute) // no other worker would take it over
	defer giveUp()
	check(t, errors.Join(b.Do(asking, 0, nil, &finished), <-stopped))
	if !finished {
		t.Error("the task was cut short")
	}
}

func TestWhatASubmitterAbandonedIsRemoved(t *testing.T) {
	t.Parallel()
	ctx, db := t.Context(), open(t, pgtest.Database(t))
	live := submit(t, db)
	check(t, db.AddBatch(ctx, store.Batch{ID: "abandoned", Brief: "null"}))
	_, err := db.Writer.ExecContext(ctx, `UPDATE batches SET seen_at = 0 WHERE id = 'abandoned'`)
	check(t, err)
	work(t, db, nil)
	for {
		ids, err := db.BatchIDs(ctx)
		if check(t, err); len(ids) < 2 {
			if len(ids) == 0 || ids[0] != live.id {
				t.Errorf("%v are left, want the live batch", ids)
			}
			return
		}
		time.Sleep(beatEvery)
	}
}
