package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

// maxGroup bounds how many writes wait on one commit.
const maxGroup = 256

var errClosed = errors.New("the history is closed")

// A change is some statements that take effect together or not at all. It may
// be run again after a rollback, and must use nothing of the writer but tx.
type change func(ctx context.Context, tx *sql.Tx) error

type pendingWrite struct {
	change change
	result chan error
}

// A committer makes the writes of a database that takes one at a time.
type committer struct {
	writer  *sql.DB
	writes  chan pendingWrite
	closing chan struct{}
	// stop finishes the writes in hand.
	stop func()
}

func newCommitter(writer *sql.DB) *committer {
	c := &committer{writer: writer, writes: make(chan pendingWrite), closing: make(chan struct{})}
	var running sync.WaitGroup
	running.Go(c.commitWrites)
	c.stop = sync.OnceFunc(func() {
		close(c.closing)
		running.Wait()
	})
	return c
}

// write returns once the change is on disk. Changes that arrive during one
// commit share the next, and so share the cost of flushing it. Once a change
// has been taken up, ctx no longer stops it: the caller always learns its fate.
func (c *committer) write(ctx context.Context, change change) error {
	w := pendingWrite{change: change, result: make(chan error, 1)}
	select {
	case c.writes <- w:
		return <-w.result
	case <-ctx.Done():
		return ctx.Err()
	case <-c.closing:
		return errClosed
	}
}

func (c *committer) commitWrites() {
	for {
		select {
		case first := <-c.writes:
			c.settle(c.gather(first))
		case <-c.closing:
			return
		}
	}
}

// gather returns first and the writes that are waiting behind it.
func (c *committer) gather(first pendingWrite) []pendingWrite {
	group := []pendingWrite{first}
	for len(group) < maxGroup {
		select {
		case w := <-c.writes:
			group = append(group, w)
		default:
			return group
		}
	}
	return group
}

// settle commits a group and tells its callers. A change that fails is rare, so
// rather than pay for a savepoint around each, the others are run again.
func (c *committer) settle(group []pendingWrite) {
	for len(group) > 0 {
		failed := -1
		err := transact(context.Background(), c.writer, func(ctx context.Context, tx *sql.Tx) error {
			for i, w := range group {
				if err := w.change(ctx, tx); err != nil {
					failed = i
					return err
				}
			}
			return nil
		})
		if failed < 0 {
			for _, w := range group {
				w.result <- err
			}
			return
		}
		// What came before is committed first, as the failure may be its doing.
		c.settle(group[:failed])
		group[failed].result <- err
		group = group[failed+1:]
	}
}

// transact runs a change in a transaction of its own.
func transact(ctx context.Context, writer *sql.DB, c change) error {
	tx, err := writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := c(ctx, tx); err != nil {
		return err
	}
	return tx.Commit()
}
