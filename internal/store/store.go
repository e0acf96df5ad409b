// Package store keeps Turnout's history in SQLite or PostgreSQL: conversations
// with their turns and decisions, runs, the versions of the flows that they
// used, and the runs of the browser and of its suites.
//
// A write has reached the disk when its method returns. One set of queries
// serves both databases; what is particular to either is in the files and the
// folder of migrations that bear its name.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// A DB is an open history. It is safe for concurrent use, and several processes
// may open the same one.
type DB struct {
	// Writer has, on SQLite, one connection: while a transaction is open on it,
	// every other write waits. Prefer [DB.write].
	Writer *sql.DB
	// Reader is a pool that never waits for the writer.
	Reader *sql.DB

	engine
	node     string
	prepared map[statement]*sql.Stmt
}

// An engine does what the two databases do each in their own way.
type engine interface {
	membership
	// write returns once the change is on disk. Once a change has been taken up,
	// ctx no longer stops it.
	write(ctx context.Context, c change) error
	// alone calls f while no other process is in such a call.
	alone(ctx context.Context, f func() error) error
	// bytes is the room that the history takes.
	bytes(ctx context.Context) (int64, error)
	// shrink frees the room of what was deleted.
	shrink(ctx context.Context) error
	// wipe overwrites the copies that the database keeps of what was replaced or deleted.
	wipe(ctx context.Context) error
	close() error
}

// Open opens the history at place, which is a file's path or a postgres:// URL,
// creating or migrating its tables as needed.
func Open(ctx context.Context, place string) (*DB, error) {
	open := openSQLite
	if IsURL(place) {
		open = openPostgres
	}
	db, err := open(ctx, place)
	if err != nil {
		return nil, cannotOpen(place, err)
	}
	db.node = NewID()
	if err = db.alone(ctx, func() error { return db.migrate(ctx) }); err == nil {
		err = db.prepare(ctx)
	}
	if err != nil {
		return nil, cannotOpen(place, errors.Join(err, db.Close()))
	}
	return db, nil
}

func cannotOpen(place string, err error) error {
	return fmt.Errorf("opening the history in %s: %w", Describe(place), err)
}

// Exists reports whether there is a history at place, and makes none.
func Exists(ctx context.Context, place string) (found bool, err error) {
	if !IsURL(place) {
		if _, err = os.Stat(place); errors.Is(err, fs.ErrNotExist) {
			return false, nil
		}
		return err == nil, err
	}
	db, err := openPostgres(ctx, place)
	if err != nil {
		return false, cannotOpen(place, err)
	}
	err = db.Reader.QueryRowContext(ctx, `SELECT to_regclass('turns') IS NOT NULL`).Scan(&found)
	return found, errors.Join(err, db.Close())
}

// Alone calls f while no other process that has the history open is in such a
// call. It is for migrations, which nodes that start together would race to apply.
func (db *DB) Alone(ctx context.Context, f func() error) error { return db.alone(ctx, f) }

// Close finishes the writes in hand and closes the database.
func (db *DB) Close() error { return db.close() }
