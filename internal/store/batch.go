package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// The queries of batches run on PostgreSQL alone, as workers need a database that
// machines share. Each is one statement in a commit of its own, so that none
// holds a lock while it waits for another, and each is safe to repeat when its
// answer was lost.

// clock is the database's time in microseconds, on which all machines agree.
const clock = `(extract(epoch FROM clock_timestamp()) * 1000000)::bigint`

// ErrNoBatch marks a batch that has ended.
var ErrNoBatch = errors.New("the batch is gone from the database")

// A Batch is work that one submitter has out with workers. It lasts only as
// long as the submitter waits for it.
type Batch struct {
	ID string
	// Brief is JSON that all its tasks share.
	Brief string
	// MaxCostUSD is its spending cap, or 0 if it has none.
	MaxCostUSD float64
}

// AddBatch stores a batch that has no tasks yet.
func (db *DB) AddBatch(ctx context.Context, b Batch) error {
	_, err := db.Writer.ExecContext(ctx, `INSERT INTO batches (id, brief, max_cost_usd, seen_at) VALUES ($1, $2, $3, `+clock+`)`, b.ID, b.Brief, b.MaxCostUSD)
	return err
}

// Batch returns the batch with an ID.
func (db *DB) Batch(ctx context.Context, id string) (Batch, error) {
	b := Batch{ID: id}
	err := db.Reader.QueryRowContext(ctx, `SELECT brief, max_cost_usd FROM batches WHERE id = $1`, id).Scan(&b.Brief, &b.MaxCostUSD)
	return b, orNoBatch(err)
}

func orNoBatch(err error) error {
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNoBatch
	}
	return err
}

// BatchIDs lists the batches under way.
func (db *DB) BatchIDs(ctx context.Context) ([]string, error) {
	return collect(ctx, db, scanText, `SELECT id FROM batches`)
}

// RenewBatch notes that a batch's submitter still waits, and counts the workers that were seen lately.
func (db *DB) RenewBatch(ctx context.Context, id string, lately time.Duration) (workers int, err error) {
	err = db.Writer.QueryRowContext(ctx, `UPDATE batches SET seen_at = `+clock+` WHERE id = $1
		RETURNING (SELECT count(*) FROM batch_workers w WHERE w.seen_at > `+clock+` - $2)`, id, lately.Microseconds()).Scan(&workers)
	return workers, orNoBatch(err)
}

// DeleteBatch removes a batch and its tasks.
func (db *DB) DeleteBatch(ctx context.Context, id string) error {
	_, err := db.Writer.ExecContext(ctx, `DELETE FROM batches WHERE id = $1`, id)
	return err
}

// DeleteAbandoned removes the batches and the workers that have not been seen for some time.
func (db *DB) DeleteAbandoned(ctx context.Context, unseen time.Duration) error {
	_, err := db.Writer.ExecContext(ctx, `WITH gone AS (DELETE FROM batch_workers WHERE seen_at < `+clock+` - $1)
		DELETE FROM batches WHERE seen_at < `+clock+` - $1`, unseen.Microseconds())
	return err
}

// SeeWorker notes that a worker is there.
func (db *DB) SeeWorker(ctx context.Context, id string) error {
	_, err := db.Writer.ExecContext(ctx, `INSERT INTO batch_workers (id, seen_at) VALUES ($1, `+clock+`)
		ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at`, id)
	return err
}

// DeleteWorker notes that a worker has left.
func (db *DB) DeleteWorker(ctx context.Context, id string) error {
	_, err := db.Writer.ExecContext(ctx, `DELETE FROM batch_workers WHERE id = $1`, id)
	return err
}

// Spend adds to what a batch has cost. If it is repeated,
// the cap is reached early, which is the safe side.
func (db *DB) Spend(ctx context.Context, batch string, usd float64) error {
	_, err := db.Writer.ExecContext(ctx, `UPDATE batches SET spent_usd = spent_usd + $2 WHERE id = $1`, batch, usd)
	return err
}

// Spent returns what a batch has cost so far.
func (db *DB) Spent(ctx context.Context, batch string) (usd float64, err error) {
	err = db.Reader.QueryRowContext(ctx, `SELECT spent_usd FROM batches WHERE id = $1`, batch).Scan(&usd)
	return usd, orNoBatch(err)
}

// BookRequest takes the next free moment for a request to a host, keeps others
// away for gap after it, and returns how far off it is.
func (db *DB) BookRequest(ctx context.Context, host string, gap time.Duration) (time.Duration, error) {
	var micros int64
	err := db.Writer.QueryRowContext(ctx, `INSERT INTO batch_paces AS p (host, free_at) VALUES ($1, `+clock+` + $2)
		ON CONFLICT (host) DO UPDATE SET free_at = greatest(p.free_at, `+clock+`) + $2
		RETURNING free_at - $2 - `+clock, host, gap.Microseconds()).Scan(&micros)
	return time.Duration(micros) * time.Microsecond, err
}
