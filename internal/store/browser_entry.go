package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/turnout/turnout/internal/browselog"
	"github.com/turnout/turnout/internal/fault"
)

// entriesAtOnce bounds the memory that reading a long run takes.
const entriesAtOnce = 200

// An entryRow is an entry encoded ahead of its transaction, and its picture apart.
type entryRow struct {
	seq  int
	text string
	jpeg []byte
}

func encodeEntry(e browselog.Entry) (row entryRow, err error) {
	row.seq, row.jpeg, e.Screenshot = e.Seq, e.Screenshot, nil
	row.text, err = toJSON(e)
	return row, err
}

func (row entryRow) save(ctx context.Context, tx *sql.Tx, run string) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO browser_entries (run, seq, entry) VALUES ($1, $2, $3)
		ON CONFLICT (run, seq) DO UPDATE SET entry = excluded.entry`, run, row.seq, row.text)
	if err != nil || len(row.jpeg) == 0 {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO browser_frames (run, seq, jpeg) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, run, row.seq, row.jpeg)
	return err
}

// EachEntry calls take with a run's entries after the given one, in order and
// without their pictures. No connection is held meanwhile.
func (db *DB) EachEntry(ctx context.Context, id string, after int, take func(browselog.Entry) error) error {
	for {
		entries, err := collect(ctx, db, scanJSON[browselog.Entry],
			`SELECT entry FROM browser_entries WHERE run = $1 AND seq > $2 ORDER BY seq LIMIT $3`, id, after, entriesAtOnce)
		if err != nil {
			return err
		}
		for _, e := range entries {
			if err := take(e); err != nil {
				return err
			}
			after = e.Seq
		}
		if len(entries) < entriesAtOnce {
			return nil
		}
	}
}

// Frame returns the JPEG that was on a run's screen at the given entry.
func (db *DB) Frame(ctx context.Context, id string, seq int) (jpeg []byte, err error) {
	err = db.Reader.QueryRowContext(ctx, `SELECT jpeg FROM browser_frames WHERE run = $1 AND seq <= $2 ORDER BY seq DESC LIMIT 1`, id, seq).Scan(&jpeg)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, fault.NotFound("run %.60q has no such picture", id)
	}
	return jpeg, err
}
