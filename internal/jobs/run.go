package jobs

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"

	"github.com/turnout/turnout/internal/store"
)

// runsAtOnce lets a quick run of one case start beside several long ones.
const runsAtOnce = 8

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

// Start works runs with play until the queue is closed. Where servers share a
// database, any of them may get a run that another added.
func Start(ctx context.Context, db *store.DB, play func(context.Context, Run) error) (*Queue, error) {
	kinds := river.NewWorkers()
	river.AddWorker(kinds, river.WorkFunc(func(ctx context.Context, job *river.Job[Run]) error { return play(ctx, job.Args) }))
	client, err := newClient(ctx, db, river.Config{
		Workers: kinds,
		Queues:  map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: runsAtOnce}},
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

// Waiting returns the IDs of the runs whose jobs no server has fetched.
func (q *Queue) Waiting(ctx context.Context) (map[string]bool, error) {
	list, err := q.client.JobList(ctx, river.NewJobListParams().Kinds(Run{}.Kind()).States(rivertype.JobStateAvailable).First(maxListed))
	if err != nil {
		return nil, err
	}
	waiting := map[string]bool{}
	for _, job := range list.Jobs {
		var run Run
		if err := json.Unmarshal(job.EncodedArgs, &run); err != nil {
			return nil, err
		}
		waiting[run.ID] = true
	}
	return waiting, nil
}

// Close cancels the jobs in progress, and waits for them to return.
func (q *Queue) Close() error { return q.client.StopAndCancel(context.Background()) }
