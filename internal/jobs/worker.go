package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"github.com/turnout/turnout/internal/store"
)

const (
	// fetchEvery is how often an idle worker looks for jobs. A busy one looks as each ends.
	fetchEvery = 100 * time.Millisecond
	// drainWithin is how long a worker that is told to stop gives the tasks in
	// hand. It is within the 30 s after which Kubernetes kills.
	drainWithin = 25 * time.Second
)

// A Player plays the tasks of one batch, several at once. What it returns goes to
// the submitter: the value as JSON, or else the error's text.
type Player func(ctx context.Context, t *Task) (any, error)

// WorkerOptions say how to work.
type WorkerOptions struct {
	// Parallel is how many tasks are played at once.
	Parallel int
	// Open is given a batch's brief, and returns who plays its tasks.
	Open func(brief []byte) (Player, error)
	// Ready is called once the worker takes jobs, and Say is told when the database goes away and returns.
	Ready func()
	Say   func(news string)
}

type worker struct {
	WorkerOptions
	db *store.DB
	id string
	// alive outlasts the order to stop, until the tasks in hand are stored.
	alive   context.Context
	storing sync.WaitGroup

	mu      sync.Mutex
	held    map[string]func() // what releases each holder's task
	batches map[string]func() (*openBatch, error)
}

// An openBatch is what a worker keeps of a batch between its tasks.
type openBatch struct {
	maxCostUSD float64
	play       Player
}

// Work plays the tasks of any batch until ctx ends, and then finishes those in hand.
func Work(ctx context.Context, db *store.DB, opts WorkerOptions) error {
	alive, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	w := &worker{
		WorkerOptions: opts, db: db, id: store.NewID(), alive: alive,
		held: map[string]func(){}, batches: map[string]func() (*openBatch, error){},
	}
	kinds := river.NewWorkers()
	river.AddWorker(kinds, river.WorkFunc(func(ctx context.Context, job *river.Job[offer]) error { return w.work(ctx, job.Args) }))
	client, err := newClient(ctx, db, river.Config{
		Workers:           kinds,
		Queues:            map[string]river.QueueConfig{taskQueue: {MaxWorkers: opts.Parallel}},
		FetchPollInterval: fetchEvery,
		SoftStopTimeout:   drainWithin,
		// A leader would discard the servers' jobs, whose kind it does not know.
		LeaderElectionDisabled: true,
		// River would report an outage ten times a second. Say has it once.
		Logger: slog.New(slog.DiscardHandler),
	})
	if err != nil {
		return err
	}
	if err := errors.Join(db.SeeWorker(ctx, w.id), client.Start(ctx)); err != nil {
		return fmt.Errorf("starting the worker: %w", err)
	}
	opts.Ready()

	go func() {
		<-client.Stopped()
		defer time.AfterFunc(leaveWithin, stop).Stop()
		w.storing.Wait()
		stop()
	}()
	w.beatUntilDone(alive)
	leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveWithin)
	defer cancel()
	_ = db.DeleteWorker(leaving, w.id) // otherwise it lapses
	return nil
}

// work plays an offer, unless it has been withdrawn. If it stores no result, the
// task's beats stop, and the submitter offers it again.
func (w *worker) work(job context.Context, o offer) error {
	t := &Task{db: w.db, batch: o.Batch, holder: store.NewID()}
	if err := insist(job, func() (err error) {
		t.row, err = w.db.ClaimTask(job, o.Batch, o.N, o.Offer, t.holder)
		return err
	}); err != nil {
		return err
	}
	held, release := w.hold(t.holder)
	defer context.AfterFunc(job, release)()

	result, err := encodeReply(w.play(held, t))
	if err != nil {
		result, _ = encodeReply(nil, err) // it is short text
	}
	if held.Err() != nil { // what was cut short is no result
		return context.Cause(held)
	}
	w.storing.Go(func() { // the next job need not wait for the disk
		defer release()
		_ = insist(held, func() error { return w.db.FinishTask(held, t.holder, result) }) // it fails only if the task is no longer held
	})
	return nil
}

func encodeReply(value any, failure error) (string, error) {
	if failure != nil {
		return encode(reply{Failure: failure.Error()})
	}
	text, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	return encode(reply{Value: text})
}

func (w *worker) play(ctx context.Context, t *Task) (_ any, err error) {
	defer func() { // River would survive it too, but the task would be held for ever
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the worker panicked: %v", cause)
		}
	}()
	w.mu.Lock()
	open := w.batches[t.batch]
	w.mu.Unlock()
	if open == nil {
		var stored store.Batch
		if err := insist(ctx, func() (err error) {
			stored, err = w.db.Batch(ctx, t.batch)
			return err
		}); err != nil {
			return nil, err
		}
		open = w.keep(stored)
	}
	b, err := open()
	if err != nil {
		return nil, err
	}
	t.maxCostUSD = b.maxCostUSD
	return b.play(ctx, t)
}

// keep returns what opens a batch once, however many of its tasks begin together.
func (w *worker) keep(b store.Batch) func() (*openBatch, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.batches[b.ID] == nil {
		w.batches[b.ID] = sync.OnceValues(func() (*openBatch, error) {
			play, err := w.Open([]byte(b.Brief))
			return &openBatch{b.MaxCostUSD, play}, err
		})
	}
	return w.batches[b.ID]
}
