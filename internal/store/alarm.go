package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/turnout/turnout/flow"
)

// An Alarm says when a conversation next has a timer to fire. It is written with
// the conversation, so that neither is ever on disk without the other.
type Alarm struct {
	Conversation string
	At           time.Time
}

// dueAt is the column due_at. It rounds up, as an alarm must not come before its timer.
func dueAt(c flow.Conversation) sql.NullInt64 {
	due, set := c.Due()
	return sql.NullInt64{Int64: due.Add(time.Microsecond - 1).UnixMicro(), Valid: set}
}

// Alarms returns the n earliest alarms, due or not, in order.
func (db *DB) Alarms(ctx context.Context, n int) ([]Alarm, error) {
	return collect(ctx, db, func(row scanner) (a Alarm, err error) {
		err = row.Scan(&a.Conversation, fromMicros{&a.At})
		return a, err
	}, `SELECT id, due_at FROM conversations WHERE due_at IS NOT NULL ORDER BY due_at LIMIT $1`, n)
}

// Snooze puts an alarm off, unless its conversation has set another since.
func (db *DB) Snooze(ctx context.Context, a Alarm, until time.Time) error {
	_, err := db.exec(ctx, `UPDATE conversations SET due_at = $3 WHERE id = $1 AND due_at = $2`, a.Conversation, a.At.UnixMicro(), until.UnixMicro())
	return err
}
