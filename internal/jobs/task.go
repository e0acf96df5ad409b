package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/wait"
)

const (
	// taskQueue is worked by workers alone, as River's default queue is by servers.
	taskQueue = "tasks"
	// lapseBeats is how many beats a task may miss before it is offered again.
	// River's rescue cannot do this: it waits out the longest that a job may take.
	lapseBeats = 10
	// maxOffers keeps a task that kills its worker from killing them all.
	maxOffers = 4
	// retryAfter is the pause before a database that failed is asked again.
	retryAfter = 200 * time.Millisecond
	// leaveWithin bounds the tidying up of a process whose database is away.
	leaveWithin = 10 * time.Second
	// maxJSON bounds what a task is given and returns: room for uploads and screenshots.
	maxJSON = 64 << 20
)

// beatEvery is how often workers and submitters show that they are alive. Tests shorten it.
var beatEvery = time.Second

// An offer is the job of playing a task. All else is in the task's row.
type offer struct {
	Batch string `json:"batch"`
	N     int    `json:"n"`
	Offer int    `json:"offer"`
}

// Kind implements [river.JobArgs].
func (offer) Kind() string { return "task" }

// A reply is a task's result as it is stored.
type reply struct {
	Value   json.RawMessage `json:"value,omitempty"`
	Failure string          `json:"failure,omitempty"`
}

func encode(v any) (string, error) {
	text, err := json.Marshal(v)
	if len(text) > maxJSON {
		return "", fmt.Errorf("%d MB cannot pass between a submitter and a worker, and %d MB can; use smaller files, or run without --db", len(text)>>20, maxJSON>>20)
	}
	return string(text), err
}

// insist calls try until the database has answered, which rides out its restart.
func insist(ctx context.Context, try func() error) error {
	for {
		err := try()
		if err == nil || errors.Is(err, store.ErrNotHeld) || errors.Is(err, store.ErrNoBatch) {
			return err
		}
		if !wait.For(ctx, retryAfter) {
			return fmt.Errorf("%w, while the database said: %w", context.Cause(ctx), err)
		}
	}
}

// deleteOrphans removes the jobs of batches that have ended. River's own calls
// would leave those of a killed worker, which it takes to be running.
func deleteOrphans(ctx context.Context, db *store.DB) error {
	_, err := db.Writer.ExecContext(ctx, `DELETE FROM river_job WHERE queue = $1 AND args->>'batch' NOT IN (SELECT id FROM batches)`, taskQueue)
	return err
}
