package store

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/turnout/turnout/internal/fault"
)

// reviewCursor spells out a turn's place in the list: its time, number and conversation.
const reviewCursor = "%d.%d.%s"

// Review lists the turns that await review, of one flow or, if that is empty, of all.
func (db *DB) Review(ctx context.Context, flowName string, paging Paging) (Page[Turn], error) {
	var f filter
	f.and("to_review = 1")
	f.andIfSet("flow = ?", flowName)
	if paging.Cursor != "" {
		var at, number int64
		var conversation string
		if _, err := fmt.Sscanf(paging.Cursor, reviewCursor, &at, &number, &conversation); err != nil {
			return Page[Turn]{}, fault.Invalid(fmt.Errorf(`%.60q is not a cursor; use the "next" of the page before`, paging.Cursor))
		}
		f.and("(taken_at, conversation, number) < (?, ?, ?)", at, conversation, number)
	}
	items, err := collect(ctx, db, scanTurn,
		`SELECT `+turnColumns+` FROM turns`+f.where()+` ORDER BY taken_at DESC, conversation DESC, number DESC`+paging.limit(), f.args...)
	return pageOf(paging, items, func(t Turn) string {
		return fmt.Sprintf(reviewCursor, t.At.UnixMicro(), t.Number, t.Conversation)
	}), err
}

// Dismiss takes a turn off the review list.
func (db *DB) Dismiss(ctx context.Context, conversation string, number int) error {
	return db.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx, `UPDATE turns SET to_review = 0 WHERE conversation = $1 AND number = $2`, conversation, number)
		return foundOr(noTurn(conversation, number), result, err)
	})
}
