package jobs

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/turnout/turnout/internal/wait"
)

const (
	// abandonedAfter is how long a submitter may be silent, as with its lid closed.
	abandonedAfter = 10 * time.Minute
	// sweepBeats is how many beats in a row must reach the database before a worker
	// removes what was abandoned. After an outage, submitters speak up within that.
	sweepBeats = 60
)

// hold has a task's beats kept up. The context ends when it is released, or withdrawn.
func (w *worker) hold(holder string) (held context.Context, release func()) {
	held, cancel := context.WithCancel(w.alive)
	release = func() {
		cancel()
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.held, holder)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.held[holder] = release
	return held, release
}

func (w *worker) beatUntilDone(ctx context.Context) {
	away, inRow := false, 0
	for wait.For(ctx, beatEvery) {
		err := w.beat(ctx)
		if inRow++; err == nil && inRow%sweepBeats == 0 {
			err = errors.Join(w.db.DeleteAbandoned(ctx, abandonedAfter), deleteOrphans(ctx, w.db))
		}
		switch {
		case err == nil && away:
			w.Say("the database is back")
		case err != nil && !away && ctx.Err() == nil:
			w.Say("waiting for the database: " + err.Error())
		}
		if away = err != nil; away {
			inRow = 0
		}
	}
}

// beat shows that the worker is alive, stops the tasks that are no longer its
// own, and forgets the batches that have ended.
func (w *worker) beat(ctx context.Context) error {
	w.mu.Lock()
	held, opened := maps.Clone(w.held), slices.Collect(maps.Keys(w.batches))
	w.mu.Unlock()
	if err := w.db.SeeWorker(ctx, w.id); err != nil || len(held)+len(opened) == 0 {
		return err
	}
	kept, err := w.db.BeatTasks(ctx, slices.Collect(maps.Keys(held)))
	if err != nil {
		return err
	}
	for holder, release := range held {
		if !slices.Contains(kept, holder) {
			release()
		}
	}
	live, err := w.db.BatchIDs(ctx)
	if err != nil {
		return err
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, id := range opened {
		if !slices.Contains(live, id) {
			delete(w.batches, id)
		}
	}
	return nil
}
