// Package store keeps Turnout's history in SQLite: conversations with their
// turns and decisions, runs, the versions of the flows that they used, and the
// runs of the browser and of its suites.
//
// A write has reached the disk when its method returns. Queries use $1 and
// nothing that PostgreSQL lacks; what is particular to SQLite is in sqlite.go
// and migrations/sqlite.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
)

// A DB is an open history. It is safe for concurrent use, and several processes
// may open one file.
type DB struct {
	// Writer has one connection: while a transaction is open on it, every other
	// write waits. Prefer [DB.write], which shares a commit among its callers.
	Writer *sql.DB
	// Reader is a pool that cannot write, and never waits for the writer.
	Reader *sql.DB

	prepared map[statement]*sql.Stmt
	writes   chan pendingWrite
	closing  chan struct{}
	stop     func()
}

// Open opens the history at path, creating or migrating it as needed.
func Open(ctx context.Context, path string) (*DB, error) {
	db := &DB{writes: make(chan pendingWrite), closing: make(chan struct{})}
	var err error
	if db.Writer, db.Reader, err = openSQLite(ctx, path); err != nil {
		return nil, fmt.Errorf("opening the history in %s: %w", path, err)
	}
	var committer sync.WaitGroup
	committer.Go(db.commitWrites)
	db.stop = sync.OnceFunc(func() {
		close(db.closing)
		committer.Wait()
	})
	if err := db.prepare(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("opening the history in %s: %w", path, err), db.Close())
	}
	return db, nil
}

// Close finishes the writes in hand and closes the database.
func (db *DB) Close() error {
	db.stop()
	return errors.Join(db.Reader.Close(), db.Writer.Close())
}

// A statement is a query that runs on every turn, and so is parsed only once.
type statement string

// prepare readies the statements ahead of time, because the writer has no
// connection to spare for that during a transaction.
func (db *DB) prepare(ctx context.Context) (err error) {
	db.prepared = map[statement]*sql.Stmt{}
	for pool, statements := range map[*sql.DB][]statement{
		db.Writer: {hasFlowVersion, hasOptionSet, insertConversation, advanceConversation, insertTurn},
		db.Reader: {selectConversation, selectTurnByKey},
	} {
		for _, s := range statements {
			if db.prepared[s], err = pool.PrepareContext(ctx, string(s)); err != nil {
				return err
			}
		}
	}
	return nil
}

// in returns one of the writer's statements for use in tx.
func (db *DB) in(ctx context.Context, tx *sql.Tx, s statement) *sql.Stmt {
	return tx.StmtContext(ctx, db.prepared[s])
}

// A scanner is a [sql.Row] or a [sql.Rows].
type scanner interface{ Scan(dest ...any) error }

// collect runs a query on the readers and scans every row. The slice is never nil.
func collect[T any](ctx context.Context, db *DB, scan func(scanner) (T, error), query string, args ...any) ([]T, error) {
	rows, err := db.Reader.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	items := []T{}
	for rows.Next() {
		item, err := scan(rows)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}

// affected returns how many rows a statement changed.
func affected(result sql.Result, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	n, err := result.RowsAffected()
	return int(n), err
}
