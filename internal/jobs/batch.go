package jobs

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/riverqueue/river"

	"github.com/turnout/turnout/internal/store"
)

// BatchOptions adjust a batch.
type BatchOptions struct {
	// MaxCostUSD, if set, is what all its tasks together may spend on models.
	MaxCostUSD float64
	// Say is told why the batch is kept waiting.
	Say func(news string)
}

// A Batch has workers play tasks for a submitter. It is safe for concurrent use.
type Batch struct {
	db     *store.DB
	client *river.Client[*sql.Tx]
	id     string
	say    func(string)

	calls chan *call
	life  context.Context
	end   context.CancelCauseFunc
	ended chan struct{}
}

// A call is a task that [Batch.Do] waits for.
type call struct {
	store.Task
	rank      int
	abandoned <-chan struct{}
	finished  chan store.Task

	job    int64 // River's, for the latest offer; 0 until that has been made
	missed int   // beats
}

// Submit starts a batch on PostgreSQL. Each worker is given brief, as JSON, before its first task.
func Submit(ctx context.Context, db *store.DB, brief any, opts BatchOptions) (*Batch, error) {
	text, err := encode(brief)
	if err != nil {
		return nil, err
	}
	b := &Batch{db: db, id: store.NewID(), say: opts.Say, calls: make(chan *call), ended: make(chan struct{})}
	if b.client, err = newClient(ctx, db, river.Config{}); err != nil {
		return nil, err
	}
	if err := db.AddBatch(ctx, store.Batch{ID: b.id, Brief: text, MaxCostUSD: opts.MaxCostUSD}); err != nil {
		return nil, fmt.Errorf("submitting to workers: %w", err)
	}
	b.life, b.end = context.WithCancelCause(context.WithoutCancel(ctx)) // an interrupted suite still has to clean up
	go func() {
		defer close(b.ended)
		b.end((&dispatcher{Batch: b, out: map[int]*call{}}).run(b.life))
	}()
	return b, nil
}

// Do has a worker play a task, and decodes what it returns into result. If the
// worker is lost, another takes over. If too many are, Do fails and result has
// their last note. If ctx ends, the task is withdrawn and its worker stops.
// Of tasks that are asked for together, those of lower rank are queued first.
func (b *Batch) Do(ctx context.Context, rank int, input, result any) error {
	text, err := encode(input)
	if err != nil {
		return err
	}
	c := &call{Task: store.Task{Input: text}, rank: rank, abandoned: ctx.Done(), finished: make(chan store.Task, 1)}
	for calls := b.calls; ; calls = nil {
		select {
		case calls <- c:
		case t := <-c.finished:
			return decode(t, result)
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-b.life.Done():
			return context.Cause(b.life)
		}
	}
}

func decode(t store.Task, result any) error {
	var r reply
	if err := json.Unmarshal([]byte(t.Result), &r); err != nil {
		return err
	}
	err := json.Unmarshal([]byte(cmp.Or(string(r.Value), t.Note, "null")), result)
	if r.Failure != "" {
		return errors.New(r.Failure)
	}
	return err
}

// Close withdraws the tasks that are still out, and removes the batch from the
// database. If that is away, workers remove it later.
func (b *Batch) Close() {
	b.end(errors.New("the batch has been closed"))
	<-b.ended
	ctx, cancel := context.WithTimeout(context.Background(), leaveWithin)
	defer cancel()
	if err := insist(ctx, func() error { return cmp.Or(b.db.DeleteBatch(ctx, b.id), deleteOrphans(ctx, b.db)) }); err != nil {
		b.say("the run's jobs are left for workers to remove: " + err.Error())
	}
}
