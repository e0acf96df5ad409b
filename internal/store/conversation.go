package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/fault"
)

// firstMessageLength is enough of a first message to tell a conversation by in a list.
const firstMessageLength = 200

// ErrChanged is returned for a write to a conversation that was changed or
// deleted after it was read. Nothing was written.
var ErrChanged = fault.Conflict("the conversation changed at the same moment, so this request was not applied; send it again")

// A Conversation is a [flow.Conversation] and what is needed to find and continue it.
type Conversation struct {
	ID   string
	Flow string
	// FlowVersion is the digest of the [FlowVersion] that it is pinned to.
	FlowVersion string
	Source      string
	// Provider names who decides its turns; if empty, whichever is in use.
	Provider string
	// Version counts the changes so far.
	Version int
	// TurnCount is the number of the latest turn.
	TurnCount              int
	CreatedAt, UpdatedAt   time.Time
	Greeting, FirstMessage string
	Opening                Opening
	Snapshot               flow.Conversation
}

// An Opening is how a conversation began.
type Opening struct {
	// At is the time by the flow's clock, which for a rerun is before it was created.
	At      time.Time      `json:"at,omitzero"`
	Data    map[string]any `json:"data,omitempty"`
	Actions []flow.Call    `json:"actions,omitempty"`
}

const conversationColumns = `id, flow, flow_version, source, provider, version, turn_count, created_at, updated_at, greeting, first_message, opening, snapshot`

const (
	selectConversation statement = `SELECT ` + conversationColumns + ` FROM conversations WHERE id = $1`
	insertConversation statement = `INSERT INTO conversations (` + conversationColumns + `, due_at) VALUES ($1, $2, $3, $4, $5, 0, $6, $7, $7, $8, $9, $10, $11, $12)`
)

func scanConversation(row scanner) (c Conversation, err error) {
	err = row.Scan(&c.ID, &c.Flow, &c.FlowVersion, &c.Source, &c.Provider, &c.Version, &c.TurnCount,
		fromMicros{&c.CreatedAt}, fromMicros{&c.UpdatedAt}, &c.Greeting, &c.FirstMessage, fromJSON{&c.Opening}, fromJSON{&c.Snapshot})
	return c, err
}

// AddConversation stores a new conversation, pinned to v, with the turns that it
// has already had. It sets the fields of c that follow from those.
func (db *DB) AddConversation(ctx context.Context, c *Conversation, v FlowVersion, turns ...Turn) error {
	c.ID, c.FlowVersion, c.TurnCount, c.CreatedAt = NewID(), v.Digest, len(turns), Now()
	c.UpdatedAt = c.CreatedAt
	snapshot, err := toJSON(c.Snapshot)
	if err != nil {
		return err
	}
	opening, err := toJSON(c.Opening)
	if err != nil {
		return err
	}
	rows := make([]turnRow, len(turns))
	for i, t := range turns {
		c.join(&t, i+1)
		if rows[i], err = encodeTurn(t); err != nil {
			return err
		}
	}
	return db.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := db.keepFlowVersion(ctx, tx, v); err != nil {
			return err
		}
		_, err := db.in(ctx, tx, insertConversation).ExecContext(ctx, c.ID, c.Flow, c.FlowVersion, c.Source, c.Provider,
			c.TurnCount, c.CreatedAt.UnixMicro(), c.Greeting, c.FirstMessage, opening, snapshot, dueAt(c.Snapshot))
		if err != nil {
			return err
		}
		for _, row := range rows {
			if err := db.insertTurn(ctx, tx, row); err != nil {
				return err
			}
		}
		return nil
	})
}

// join makes t the turn of c that has the given number. A turn that has a time
// or a version of the flow keeps it.
func (c *Conversation) join(t *Turn, number int) {
	t.Conversation, t.Number, t.Flow = c.ID, number, c.Flow
	t.At, t.FlowVersion = cmp.Or(t.At, c.UpdatedAt), cmp.Or(t.FlowVersion, c.FlowVersion)
	if c.FirstMessage == "" {
		c.FirstMessage = storable(clip.To(t.Message, firstMessageLength))
	}
}

// Conversation returns the conversation with the given ID.
func (db *DB) Conversation(ctx context.Context, id string) (Conversation, error) {
	c, err := scanConversation(db.prepared[selectConversation].QueryRowContext(ctx, id))
	if errors.Is(err, sql.ErrNoRows) {
		return c, noConversation(id)
	}
	return c, err
}

func noConversation(id string) error {
	return fault.NotFound("there is no conversation %.60q; it may have been deleted", id)
}

// Conversations lists those of one flow and source. Either may be empty, for all.
func (db *DB) Conversations(ctx context.Context, flowName, source string, paging Paging) (Page[Conversation], error) {
	var f filter
	f.andIfSet("flow = ?", flowName)
	f.andIfSet("source = ?", source)
	f.andIfSet("id < ?", paging.Cursor)
	items, err := collect(ctx, db, scanConversation,
		`SELECT `+conversationColumns+` FROM conversations`+f.where()+` ORDER BY id DESC`+paging.limit(), f.args...)
	return pageOf(paging, items, func(c Conversation) string { return c.ID }), err
}

// MoveConversation pins c to v, with a snapshot that fits it, and returns it as
// it then is. It fails with [ErrChanged] if c is out of date.
func (db *DB) MoveConversation(ctx context.Context, c Conversation, v FlowVersion, snapshot flow.Conversation) (Conversation, error) {
	c.FlowVersion, c.Snapshot, c.UpdatedAt, c.Version = v.Digest, snapshot, Now(), c.Version+1
	encoded, err := toJSON(snapshot)
	if err != nil {
		return c, err
	}
	return c, db.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := db.keepFlowVersion(ctx, tx, v); err != nil {
			return err
		}
		result, err := tx.ExecContext(ctx, `UPDATE conversations SET version = version + 1, flow_version = $3, updated_at = $4, snapshot = $5, due_at = $6
			WHERE id = $1 AND version = $2`, c.ID, c.Version-1, c.FlowVersion, c.UpdatedAt.UnixMicro(), encoded, dueAt(snapshot))
		return foundOr(ErrChanged, result, err)
	})
}

// DeleteConversation removes a conversation and its turns.
func (db *DB) DeleteConversation(ctx context.Context, id string) error {
	return db.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		result, err := tx.ExecContext(ctx, `DELETE FROM conversations WHERE id = $1`, id)
		return foundOr(noConversation(id), result, err)
	})
}
