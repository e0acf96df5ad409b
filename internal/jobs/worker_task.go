package jobs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/wait"
)

// ErrSpent marks a batch that has reached its spending cap.
var ErrSpent = errors.New("the spending cap was reached")

// A Task is a part of a batch, in the hands of a worker. Its methods wait for a database that is away.
type Task struct {
	db         *store.DB
	batch      string
	holder     string
	maxCostUSD float64
	row        store.Task
}

// Input decodes what the submitter gave.
func (t *Task) Input(into any) error { return json.Unmarshal([]byte(t.row.Input), into) }

// LastNote decodes the note of a worker that was lost while it played this task, if there is one.
func (t *Task) LastNote(into any) error {
	return json.Unmarshal([]byte(cmp.Or(t.row.Note, "null")), into)
}

// Note writes something down for whoever may take over. Once it has returned
// nil, nobody can start the task without seeing the note.
func (t *Task) Note(ctx context.Context, note any) error {
	text, err := encode(note)
	if err != nil {
		return err
	}
	return insist(ctx, func() error { return t.db.NoteTask(ctx, t.holder, text) })
}

// Pace waits until gap has passed since any worker's last request to a host.
func (t *Task) Pace(ctx context.Context, host string, gap time.Duration) error {
	var delay time.Duration
	if err := insist(ctx, func() (err error) {
		delay, err = t.db.BookRequest(ctx, host, gap)
		return err
	}); err != nil {
		return err
	}
	wait.For(ctx, delay)
	return context.Cause(ctx)
}

// CheckCap fails with [ErrSpent] if the batch may spend no more.
func (t *Task) CheckCap(ctx context.Context) error {
	if t.maxCostUSD == 0 {
		return nil
	}
	var spent float64
	err := insist(ctx, func() (err error) {
		spent, err = t.db.Spent(ctx, t.batch)
		return err
	})
	if err == nil && spent >= t.maxCostUSD {
		return fmt.Errorf("%w at $%g; raise --max-cost", ErrSpent, t.maxCostUSD)
	}
	return err
}

// Spend counts a cost against the batch's cap.
func (t *Task) Spend(ctx context.Context, usd float64) error {
	if t.maxCostUSD == 0 || usd == 0 {
		return nil
	}
	return insist(ctx, func() error { return t.db.Spend(ctx, t.batch, usd) })
}
