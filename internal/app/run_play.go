package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/jobs"
	"github.com/turnout/turnout/internal/store"
)

// progressEvery is how often a run saves and announces its progress: smooth to
// watch, and all the work that a crash can lose.
const progressEvery = 200 * time.Millisecond

var (
	errPlaying = errors.New("the run is being played")
	errTooLong = errors.New("the run took too long; run fewer cases at a time")
)

// work is a run's job. Only a queued run is played, so a job that is delivered
// again pays for nothing.
func (r *Runs) work(job context.Context, args jobs.Run) error {
	life, leave, err := r.playing.join(args.ID, args, func(others []jobs.Run) error {
		if slices.Contains(others, args) {
			return errPlaying
		}
		return nil
	})
	if err != nil {
		return err
	}
	defer leave()

	keep := context.WithoutCancel(job) // what was paid for is stored, however the run ends
	var claimed bool
	if err := r.node.persist(func() (err error) {
		claimed, err = r.db.ClaimRun(keep, args.ID)
		return err
	}); !claimed {
		return err
	}
	r.announce(keep, args.ID)

	deadline, _ := job.Deadline() // the queue always sets one
	life, cancel := context.WithDeadlineCause(life, deadline, errTooLong)
	defer cancel()
	tuning, early := r.playAndSave(life, args)
	return r.node.persist(func() error { return r.conclude(keep, args.ID, tuning, early) })
}

// playAndSave saves a run's results as they come, and stops it if they cannot be saved.
func (r *Runs) playAndSave(life context.Context, args jobs.Run) (*suite.Tuning, error) {
	keep, log := context.WithoutCancel(life), &runLog{start: time.Now()}
	played := make(chan struct{})
	saver, ctx := errgroup.WithContext(life)
	saver.Go(func() error {
		for tick, last := time.Tick(progressEvery), false; !last; {
			select {
			case <-tick:
			case <-played:
				last = true
			}
			progress := log.take()
			if err := r.node.persist(func() error { return r.db.AdvanceRun(keep, args.ID, progress) }); err != nil {
				return fmt.Errorf("saving results: %w", err)
			}
			r.announce(keep, args.ID)
		}
		return nil
	})
	tuning, early := r.play(ctx, args, log)
	close(played)
	return tuning, cmp.Or(saver.Wait(), blame(life, early))
}

// play plays a run's cases into log. It returns a tuning if the run is one.
func (r *Runs) play(ctx context.Context, args jobs.Run, log *runLog) (*suite.Tuning, error) {
	var run store.Run
	var f *flow.Flow
	var cases []suite.Case
	err := store.Persist(ctx, func() (err error) {
		if run, err = r.db.Run(ctx, args.ID); err == nil {
			f, cases, err = r.db.RunInput(ctx, args.ID)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	p, err := r.providers.Get(ctx, args.Provider)
	if err != nil {
		return nil, err
	}
	if p.Model() != run.Basis.Model {
		return nil, errors.New("the model was changed while the run waited; start it again")
	}
	if run.Kind == store.Tune {
		return suite.Tune(ctx, f, p, cases, suite.TuneOptions{Options: suite.Options{Progress: log.count}})
	}
	models, err := modelsFor(f, p)
	if err == nil {
		_, err = suite.Run(ctx, f, models, cases, suite.Options{Finished: log.add, ExplainAll: true})
	}
	return nil, err
}

// conclude ends a run with a report on the results that it has stored. If it
// ended before its last case, early says why.
func (r *Runs) conclude(ctx context.Context, id string, tuning *suite.Tuning, early error) error {
	run, err := r.db.Run(ctx, id)
	if err != nil || run.Ended() {
		return err
	}
	outcome := store.RunOutcome{Tuning: tuning}
	if run.Kind == store.Test && run.Done > 0 {
		f, _, err := r.db.RunInput(ctx, id)
		if err != nil {
			return err
		}
		results, err := r.db.RunResults(ctx, id)
		if err != nil {
			return err
		}
		outcome.Report = suite.NewReport(f, results, run.CreatedAt, time.Duration(run.Seconds*float64(time.Second)))
		outcome.Matrix = outcome.Report.Matrix()
		outcome.Report.Flow, outcome.Report.Cases = run.Flow, nil
	}

	status, why := finalStatus(early)
	defer r.announce(ctx, id)
	return r.db.EndRun(ctx, id, status, why, outcome)
}

// A runLog gathers a run's progress between saves.
type runLog struct {
	start time.Time

	mu      sync.Mutex
	done    int
	results map[int]suite.Result
}

func (l *runLog) count(done, _ int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.done = done
}

func (l *runLog) add(index int, result suite.Result) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.results == nil {
		l.results = map[int]suite.Result{}
	}
	l.results[index] = result
	l.done++
}

// take returns the progress so far, with the results that are new since it last did.
func (l *runLog) take() store.RunProgress {
	l.mu.Lock()
	defer l.mu.Unlock()
	progress := store.RunProgress{Done: l.done, Seconds: time.Since(l.start).Seconds(), Results: l.results}
	l.results = nil
	return progress
}
