package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/fault"
)

// A Turn is a [flow.Turn] in its place in a conversation.
type Turn struct {
	flow.Turn
	Conversation string `json:"conversation"`
	// Number counts from 1.
	Number int       `json:"number"`
	At     time.Time `json:"at"`
	Flow   string    `json:"flow"`
	// FlowVersion is the version that took the turn, wherever the conversation has moved since.
	FlowVersion string `json:"flow_version"`

	// Key is the idempotency key of the request, if it had one. It is not read back.
	Key string `json:"-"`
	// Review puts the turn on the review list. It is not read back.
	Review bool `json:"-"`
	// Before is the conversation as the turn found it. Like the decision, it is
	// read only by the methods that say they return a turn in full.
	Before flow.Conversation `json:"-"`
}

const (
	turnColumns     = `conversation, number, flow, flow_version, taken_at, turn`
	fullTurnColumns = turnColumns + `, snapshot, decision`
)

const (
	selectTurnByKey statement = `SELECT ` + fullTurnColumns + ` FROM turns WHERE conversation = $1 AND idempotency_key = $2`
	insertTurn      statement = `INSERT INTO turns (` + fullTurnColumns + `, idempotency_key, to_review) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)`

	advanceConversation statement = `UPDATE conversations SET version = version + 1, turn_count = $3, updated_at = $4, first_message = $5, snapshot = $6, due_at = $7
		WHERE id = $1 AND version = $2`
)

// AppendTurn stores t as the next turn of c, which it left as after, and returns
// it with its number and time. It fails with [ErrChanged] if c is out of date.
func (db *DB) AppendTurn(ctx context.Context, c Conversation, t Turn, after flow.Conversation) (Turn, error) {
	c.UpdatedAt, t.Before = Now(), c.Snapshot
	c.join(&t, c.TurnCount+1)
	row, err := encodeTurn(t)
	if err != nil {
		return t, err
	}
	snapshot, err := toJSON(after)
	if err != nil {
		return t, err
	}
	return t, db.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		result, err := db.in(ctx, tx, advanceConversation).ExecContext(ctx, c.ID, c.Version, t.Number, t.At.UnixMicro(), c.FirstMessage, snapshot, dueAt(after))
		if err := foundOr(ErrChanged, result, err); err != nil {
			return err
		}
		return db.insertTurn(ctx, tx, row)
	})
}

// A turnRow is a turn encoded ahead of its transaction, which other writes wait on.
type turnRow struct {
	values     []any // for insertTurn
	optionSets []optionSet
}

func encodeTurn(t Turn) (turnRow, error) {
	decision, sets, err := encodeDecision(t)
	if err != nil {
		return turnRow{}, err
	}
	t.Decision = nil
	turn, err := toJSON(t.Turn)
	if err != nil {
		return turnRow{}, err
	}
	before, err := toJSON(t.Before)
	key, review := sql.NullString{String: t.Key, Valid: t.Key != ""}, 0
	if t.Review {
		review = 1
	}
	values := []any{t.Conversation, t.Number, t.Flow, t.FlowVersion, t.At.UnixMicro(), turn, before, decision, key, review}
	return turnRow{values: values, optionSets: sets}, err
}

func (db *DB) insertTurn(ctx context.Context, tx *sql.Tx, row turnRow) error {
	for _, set := range row.optionSets {
		if err := db.keepOptionSet(ctx, tx, set); err != nil {
			return err
		}
	}
	_, err := db.in(ctx, tx, insertTurn).ExecContext(ctx, row.values...)
	return err
}

// targets returns where to scan turnColumns.
func (t *Turn) targets() []any {
	return []any{&t.Conversation, &t.Number, &t.Flow, &t.FlowVersion, fromMicros{&t.At}, fromJSON{&t.Turn}}
}

func scanTurn(row scanner) (t Turn, err error) {
	err = row.Scan(t.targets()...)
	return t, err
}

func (db *DB) scanFullTurn(ctx context.Context, row *sql.Row) (Turn, error) {
	var t Turn
	var d *decision
	if err := row.Scan(append(t.targets(), fromJSON{&t.Before}, fromJSON{&d})...); err != nil || d == nil {
		return t, err
	}
	err := db.restoreDecision(ctx, d, &t)
	return t, err
}

// Turn returns a turn in full.
func (db *DB) Turn(ctx context.Context, conversation string, number int) (Turn, error) {
	t, err := db.scanFullTurn(ctx, db.Reader.QueryRowContext(ctx,
		`SELECT `+fullTurnColumns+` FROM turns WHERE conversation = $1 AND number = $2`, conversation, number))
	if errors.Is(err, sql.ErrNoRows) {
		return t, noTurn(conversation, number)
	}
	return t, err
}

func noTurn(conversation string, number int) error {
	return fault.NotFound("there is no turn %d of a conversation %.60q", number, conversation)
}

// TurnByKey returns in full the turn that was taken under an idempotency key, if one was.
func (db *DB) TurnByKey(ctx context.Context, conversation, key string) (t Turn, found bool, err error) {
	t, err = db.scanFullTurn(ctx, db.prepared[selectTurnByKey].QueryRowContext(ctx, conversation, key))
	if errors.Is(err, sql.ErrNoRows) {
		return t, false, nil
	}
	return t, err == nil, err
}

// Turns returns in order the turns that c had when it was read, less the first so many.
func (db *DB) Turns(ctx context.Context, c Conversation, after int) ([]Turn, error) {
	return collect(ctx, db, scanTurn,
		`SELECT `+turnColumns+` FROM turns WHERE conversation = $1 AND number > $2 AND number <= $3 ORDER BY number`, c.ID, after, c.TurnCount)
}
