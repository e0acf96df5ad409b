package app

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/jobs"
	"github.com/turnout/turnout/internal/store"
)

// progressEvery is how often a run saves and announces its progress: smooth to
// watch, and all the work that a crash can lose.
const progressEvery = 200 * time.Millisecond

// Why a run ended early.
var (
	errStopped  = errors.New("stopped on request")
	errShutDown = errors.New("the server shut down; start the run again")
	errCutOff   = errors.New("the server ended without warning; start the run again")
)

// A playing run can be stopped, and closes ended once its outcome is stored.
type playing struct {
	stop  context.CancelCauseFunc
	ended chan struct{}
}

// halt stops the run, and waits for its outcome.
func (p playing) halt(ctx context.Context) error {
	p.stop(errStopped)
	select {
	case <-p.ended:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// work is a run's job. Only a queued run is played, so a job that is somehow
// delivered again pays for nothing.
func (r *Runs) work(job context.Context, args jobs.Run) error {
	keep := context.WithoutCancel(job) // what was paid for is stored, however the run ends
	ctx, stop := context.WithCancelCause(job)
	defer stop(nil)
	run := playing{stop: stop, ended: make(chan struct{})}

	var claimed bool
	err := r.node.persist(func() (err error) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if _, already := r.playing[args.ID]; already {
			return nil
		}
		if claimed, err = r.db.ClaimRun(keep, args.ID); claimed {
			r.playing[args.ID] = run
		}
		return err
	})
	if !claimed {
		return err
	}
	defer func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.playing, args.ID)
		close(run.ended)
	}()
	r.announce(keep, args.ID)

	log := &runLog{start: time.Now()}
	save := func() error {
		progress := log.take()
		return r.node.persist(func() error { return r.db.AdvanceRun(keep, args.ID, progress) })
	}
	played := make(chan struct{})
	var saver sync.WaitGroup
	saver.Go(func() {
		for tick := time.Tick(progressEvery); ; {
			select {
			case <-played:
				return
			case <-tick:
				if err := save(); err != nil {
					stop(fmt.Errorf("saving results: %w", err))
				}
				r.announce(keep, args.ID)
			}
		}
	})
	tuning, err := r.play(ctx, args, log)
	close(played)
	saver.Wait()

	switch cause := context.Cause(ctx); {
	case cause == nil:
	case job.Err() == nil && !errors.Is(cause, errStopped):
		err = cause // results were lost, even if every case was played
	case err == nil:
	case errors.Is(cause, errStopped):
		err = errStopped
	case errors.Is(job.Err(), context.DeadlineExceeded):
		err = errors.New("the run took too long; run fewer cases at a time")
	default:
		err = errShutDown
	}
	early := errors.Join(err, save())
	return r.node.persist(func() error { return r.conclude(keep, args.ID, tuning, early) })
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
	models, err := Models(f, p)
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
