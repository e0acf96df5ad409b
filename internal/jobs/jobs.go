// Package jobs does long work in the background, as River jobs in the database
// that holds the history.
package jobs

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
)

const (
	// attempts is one because a second would pay again for the first's answers.
	attempts = 1
	// timeout is room for the largest suite on a slow host. River's own is a minute.
	timeout = 24 * time.Hour
	// rescueAfter is when River gives up a job whose process died. It must never
	// take a job that is still within its time for one.
	rescueAfter = timeout + time.Hour
	// workers lets a quick run of one case start beside several long ones.
	workers = 8
)

// A Run is the job of playing a stored run. Jobs are stored in the clear, so it
// names its provider and never holds a key.
type Run struct {
	ID       string `json:"id"`
	Provider string `json:"provider"`
}

// Kind implements [river.JobArgs].
func (Run) Kind() string { return "run" }

// A Queue takes jobs and works them.
type Queue struct{ client *river.Client[*sql.Tx] }

// Start brings River's tables in db up to date and works jobs with play until
// the queue is closed. The pool must have a single connection.
func Start(ctx context.Context, db *sql.DB, play func(context.Context, Run) error) (*Queue, error) {
	driver := riversqlite.New(db)
	logger := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	migrator, err := rivermigrate.New(driver, &rivermigrate.Config{Logger: logger})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	if err != nil {
		return nil, fmt.Errorf("preparing the job queue: %w", err)
	}

	kinds := river.NewWorkers()
	river.AddWorker(kinds, river.WorkFunc(func(ctx context.Context, job *river.Job[Run]) error { return play(ctx, job.Args) }))
	client, err := river.NewClient(driver, &river.Config{
		Workers:              kinds,
		Queues:               map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: workers}},
		MaxAttempts:          attempts,
		JobTimeout:           timeout,
		RescueStuckJobsAfter: rescueAfter,
		// A job added within the cooldown of another waits for the next poll.
		FetchCooldown: river.FetchCooldownMin,
		Logger:        logger,
	})
	if err == nil {
		err = client.Start(context.WithoutCancel(ctx))
	}
	if err != nil {
		return nil, fmt.Errorf("starting the job queue: %w", err)
	}
	return &Queue{client}, nil
}

// Add queues a job, which starts as soon as a worker is free.
func (q *Queue) Add(ctx context.Context, job Run) error {
	_, err := q.client.Insert(ctx, job, nil)
	return err
}

// Close cancels the jobs in progress, and waits for them to return.
func (q *Queue) Close() error { return q.client.StopAndCancel(context.Background()) }
