package store

import (
	"context"
	"database/sql"
	"errors"
)

// ErrNotHeld marks a task that has ended, or has passed to another worker.
var ErrNotHeld = errors.New("the task has been withdrawn")

// A Task is a part of a batch. Its texts are JSON.
type Task struct {
	N int
	// Offer counts how often it has been offered. Only the latest offer can be claimed.
	Offer int
	Input string
	// Note is what a worker wrote down for whoever takes over from it.
	Note   string
	Result string
	// Beats rises for as long as a worker holds it.
	Beats int
}

// OfferTasks stores tasks, or takes those that have no result yet from their holders.
func (db *DB) OfferTasks(ctx context.Context, batch string, tasks []Task) error {
	numbers, offers, inputs := make([]int, len(tasks)), make([]int, len(tasks)), make([]string, len(tasks))
	for i, t := range tasks {
		numbers[i], offers[i], inputs[i] = t.N, t.Offer, t.Input
	}
	_, err := db.Writer.ExecContext(ctx, `INSERT INTO batch_tasks AS t (batch, n, offer, input)
		SELECT $1, * FROM unnest($2::bigint[], $3::bigint[], $4::text[])
		ON CONFLICT (batch, n) DO UPDATE SET offer = excluded.offer, holder = NULL WHERE t.result = '' AND t.offer < excluded.offer`,
		batch, numbers, offers, inputs)
	return err
}

// ClaimTask gives an offer to the first holder that asks, and returns its input and note.
// It does not wait for the disk: a claim that a crash undoes lapses like any other,
// and a note or a result takes the claim to the disk with it.
func (db *DB) ClaimTask(ctx context.Context, batch string, n, offer int, holder string) (Task, error) {
	t := Task{N: n, Offer: offer}
	err := db.Writer.QueryRowContext(ctx, `UPDATE batch_tasks SET holder = $4, beats = beats + 1
		WHERE batch = $1 AND n = $2 AND offer = $3 AND result = '' AND coalesce(holder, $4) = $4
		RETURNING input, note, set_config('synchronous_commit', 'off', true)`, batch, n, offer, holder).Scan(&t.Input, &t.Note, new(string))
	if errors.Is(err, sql.ErrNoRows) {
		err = ErrNotHeld
	}
	return t, err
}

// BeatTasks notes that some holders are still at work, and returns those whose tasks are still theirs.
func (db *DB) BeatTasks(ctx context.Context, holders []string) (held []string, err error) {
	err = db.Writer.QueryRowContext(ctx, `WITH beaten AS (
			UPDATE batch_tasks SET beats = beats + 1 WHERE holder IN (
				SELECT holder FROM batch_tasks WHERE holder = ANY($1) FOR UPDATE SKIP LOCKED))
		SELECT json_agg(holder) FROM batch_tasks WHERE holder = ANY($1)`, holders).Scan(fromJSON{&held})
	return held, err
}

// NoteTask replaces the note of a task, if it is still the holder's.
func (db *DB) NoteTask(ctx context.Context, holder, note string) error {
	result, err := db.Writer.ExecContext(ctx, `UPDATE batch_tasks SET note = $2 WHERE holder = $1`, holder, note)
	return foundOr(ErrNotHeld, result, err)
}

// FinishTask stores a task's one result. It does nothing unless the task is still the holder's.
func (db *DB) FinishTask(ctx context.Context, holder, result string) error {
	_, err := db.Writer.ExecContext(ctx, `UPDATE batch_tasks SET result = $2, holder = NULL, input = '', note = '' WHERE holder = $1`, holder, result)
	return err
}

// EndTask gives a result to a task that has none, whoever holds it, and keeps its note.
func (db *DB) EndTask(ctx context.Context, batch string, n int, result string) error {
	_, err := db.Writer.ExecContext(ctx, `UPDATE batch_tasks SET result = $3, holder = NULL WHERE batch = $1 AND n = $2 AND result = ''`, batch, n, result)
	return err
}

// FinishedTasks returns the numbers, results and notes of the tasks that have a result.
func (db *DB) FinishedTasks(ctx context.Context, batch string) ([]Task, error) {
	return collect(ctx, db, func(row scanner) (t Task, err error) {
		err = row.Scan(&t.N, &t.Result, &t.Note)
		return t, err
	}, `SELECT n, result, note FROM batch_tasks WHERE batch = $1 AND result <> ''`, batch)
}

// UnfinishedTasks returns the numbers and beats of the tasks that have no result.
func (db *DB) UnfinishedTasks(ctx context.Context, batch string) ([]Task, error) {
	return collect(ctx, db, func(row scanner) (t Task, err error) {
		err = row.Scan(&t.N, &t.Beats)
		return t, err
	}, `SELECT n, beats FROM batch_tasks WHERE batch = $1 AND result = ''`, batch)
}

// DeleteTasks removes tasks whose results have been read, or are no longer wanted.
func (db *DB) DeleteTasks(ctx context.Context, batch string, numbers []int) error {
	_, err := db.Writer.ExecContext(ctx, `DELETE FROM batch_tasks WHERE batch = $1 AND n = ANY($2::bigint[])`, batch, numbers)
	return err
}
