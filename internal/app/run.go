package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/jobs"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/workspace"
)

// claimedWithin is ample for a run to get its job, and for a free server to claim it.
const claimedWithin = 2 * time.Second

// Runs plays flows' cases in the background and keeps what came of them. A run
// is of the flow and the cases as they were when it was asked for, and is played
// once at most, by any node. Each change in one is published as a "run". It is safe for concurrent use.
type Runs struct {
	db        *store.DB
	folder    *workspace.Folder
	providers *Providers
	node      *node
	queue     *jobs.Queue
	playing   crew[jobs.Run]
}

// start begins to take runs.
func (r *Runs) start(ctx context.Context) (err error) {
	r.queue, err = jobs.Start(ctx, r.db, r.work)
	return err
}

// Close stops this node's runs. Each keeps the cases that it has finished.
func (r *Runs) Close() error {
	r.playing.dismiss()
	return errors.Join(r.queue.Close(), r.endAll(context.Background(), r.db.Node(), errShutDown))
}

// endAll ends the runs of a node that works no more jobs.
func (r *Runs) endAll(ctx context.Context, node string, why error) error {
	runs, err := r.db.UnendedRuns(ctx, node)
	for _, run := range runs {
		err = errors.Join(err, r.conclude(ctx, run.ID, nil, why))
	}
	return err
}

// requeue adds a job for each of this node's runs that has lost its own, as one
// does if a server dies between fetching the job and claiming the run.
func (r *Runs) requeue(ctx context.Context) error {
	runs, err := r.db.UnendedRuns(ctx, r.db.Node())
	runs = slices.DeleteFunc(runs, func(run store.Run) bool {
		return run.Status != store.Queued || time.Since(run.CreatedAt) < claimedWithin
	})
	if len(runs) == 0 {
		return err
	}
	waiting, err := r.queue.Waiting(ctx)
	if err != nil {
		return err
	}
	for _, run := range runs {
		if !waiting[run.ID] {
			err = errors.Join(err, r.queue.Add(ctx, jobs.Run{ID: run.ID, Provider: run.Basis.Provider}))
		}
	}
	return err
}

// A RunSpec says what to run.
type RunSpec struct {
	Kind store.RunKind `json:"kind" enum:"test,tune"`
	// Cases names those to play; by default, all.
	Cases []string `json:"cases,omitempty"`
	// Provider is by default the one in use.
	Provider string `json:"provider,omitempty"`
}

// Start queues a run of the named flow.
func (r *Runs) Start(ctx context.Context, name string, spec RunSpec) (Run, error) {
	plan, err := r.plan(ctx, name, spec)
	if err != nil {
		return Run{}, err
	}
	ctx = context.WithoutCancel(ctx) // a run that is stored must get its job
	basis := store.RunBasis{Fingerprint: standing(plan.flow, spec.Kind, suite.Digest(plan.cases), plan.provider), Only: plan.only}
	run, err := r.db.CreateRun(ctx, name, spec.Kind, basis, plan.flow, plan.cases)
	if err != nil {
		return Run{}, err
	}
	described := r.describe(ctx, run)[0]
	r.node.publish(runNews, run.ID, described)
	if err := r.queue.Add(ctx, jobs.Run{ID: run.ID, Provider: basis.Provider}); err != nil {
		return Run{}, errors.Join(err, r.node.persist(func() error { return r.conclude(ctx, run.ID, nil, err) }))
	}
	return described, nil
}

// Stop ends a run, which keeps the cases that it has finished. A run that has ended is left as it is.
func (r *Runs) Stop(ctx context.Context, id string) (Run, error) {
	if err := r.halt(ctx, id); err != nil {
		return Run{}, err
	}
	return r.current(ctx, id)
}

func (r *Runs) current(ctx context.Context, id string) (Run, error) {
	run, err := r.db.Run(ctx, id)
	if err != nil {
		return Run{}, err
	}
	return r.describe(ctx, run)[0], nil
}

// halt has a run's own node end it, which has its latest results. Failing that it
// is ended in the history, and whoever plays it stops at the next save.
func (r *Runs) halt(ctx context.Context, id string) error {
	if _, err := r.node.ask(ctx, store.Note{Topic: stopRun, ID: id}); err != nil && !errors.Is(err, fault.ErrConflict) {
		return err
	}
	if err := r.playing.halt(ctx, id); err != nil {
		return err
	}
	return r.conclude(ctx, id, nil, errStopped)
}

// Delete stops a run and forgets it.
func (r *Runs) Delete(ctx context.Context, id string) error {
	if err := r.halt(ctx, id); err != nil {
		return err
	}
	return r.db.DeleteRun(ctx, id)
}

// List returns the runs of one flow and kind. Either may be empty, for all.
func (r *Runs) List(ctx context.Context, name string, kind store.RunKind, paging store.Paging) (store.Page[Run], error) {
	page, err := r.db.Runs(ctx, name, kind, paging)
	return store.Page[Run]{Items: r.describe(ctx, page.Items...), Next: page.Next}, err
}

// announce publishes how a run stands. News may be missed, so a fault is not an error.
func (r *Runs) announce(ctx context.Context, id string) {
	if run, err := r.current(ctx, id); err == nil {
		r.node.publish(runNews, id, run)
	}
}
