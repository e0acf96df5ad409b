package store

import (
	"context"
	"errors"
	"fmt"

	"github.com/turnout/turnout/internal/browselog"
)

// RedactBrowserRun replaces a run and its entries, deletes its pictures, and
// overwrites what they were in the history's files, as far as the database lets it.
func (db *DB) RedactBrowserRun(ctx context.Context, run BrowserRun, entries []browselog.Entry) error {
	if err := db.SaveBrowserRun(ctx, run, entries...); err != nil {
		return err
	}
	if _, err := db.exec(ctx, `DELETE FROM browser_frames WHERE run = $1`, run.ID); err != nil {
		return err
	}
	return db.wipe(ctx)
}

// wipeWaitMS outlasts any read but a backup or a long report. Writes wait meanwhile.
const wipeWaitMS = 2000

// wipe empties the write-ahead log, which holds each page as it was at every
// recent commit. Behind a long read it gives up, and later commits overwrite the log.
func (s *sqlite) wipe(ctx context.Context) error {
	conn, err := s.writer.Conn(ctx)
	if err != nil {
		return err
	}
	var usual int
	if err = conn.QueryRowContext(ctx, `PRAGMA busy_timeout`).Scan(&usual); err == nil {
		_, err = conn.ExecContext(ctx, fmt.Sprintf(`PRAGMA busy_timeout = %d; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = %d`, wipeWaitMS, usual))
	}
	return errors.Join(err, conn.Close())
}

// wipe leaves old rows to PostgreSQL's own vacuum.
func (*postgres) wipe(context.Context) error { return nil }
