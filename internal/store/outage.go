package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/turnout/turnout/internal/wait"
)

// persistPause is how often a database that is out of reach is tried again.
const persistPause = 250 * time.Millisecond

// ErrUnavailable marks an error that came of PostgreSQL being out of reach. A
// write that fails with it may have been committed, if only the answer was lost.
var ErrUnavailable = errors.New("the database cannot be reached")

func unavailable(err error) error { return fmt.Errorf("%w: %w", ErrUnavailable, err) }

// Ping fails if the history cannot be reached.
func (db *DB) Ping(ctx context.Context) error {
	return db.Reader.QueryRowContext(ctx, `SELECT 1`).Scan(new(int))
}

// Persist calls f, and again for as long as it fails with [ErrUnavailable] and
// ctx lasts. What f writes must be safe to write twice.
func Persist(ctx context.Context, f func() error) error {
	for {
		if err := f(); !errors.Is(err, ErrUnavailable) || !wait.For(ctx, persistPause) {
			return err
		}
	}
}
