package app

import (
	"context"
	"errors"
	"fmt"
	"path"
	"sync"

	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/jobs"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/provider"
)

const (
	// DefaultWorkerParallel is as many pages as a small machine can keep open.
	DefaultWorkerParallel = qa.DefaultParallel
	// maxWorkerParallel is past what one process can use, so a larger number is a slip.
	maxWorkerParallel = 1000
)

// A WorkerSpec says how to work.
type WorkerSpec struct {
	DB       string
	Parallel int
	Provider provider.Config
	Browser  browser.Options
	// Rate is the requests a minute that all workers together send to each model's host; 0 is no limit.
	Rate int
	// Variables are those that a browser suite may read. A * in one stands for anything.
	Variables []string

	// Ready is told what the worker decides with, once it takes jobs. Say is told of outages.
	Ready func(decider string)
	Say   func(news string)
}

func (s WorkerSpec) check() error {
	for _, pattern := range s.Variables {
		if _, err := path.Match(pattern, ""); err != nil {
			return fmt.Errorf("--allow-env has %q; write a variable's name, or a pattern such as SHOP_*", pattern)
		}
	}
	switch {
	case s.Parallel < 1 || s.Parallel > maxWorkerParallel:
		return fmt.Errorf("--parallel is %d; choose from 1 to %d", s.Parallel, maxWorkerParallel)
	case s.Rate < 0:
		return errors.New("--rate cannot be negative; 0 sets no limit")
	}
	return errors.Join(checkShared(s.DB, s.Provider), CheckIsolated(s.Browser))
}

// checkShared refuses what cannot work across machines.
func checkShared(db string, cfg provider.Config) error {
	if !store.IsURL(db) {
		return errors.New("workers need a database that machines share; give --db an address such as postgres://user@host/turnout")
	}
	if cfg.Record+cfg.Replay != "" {
		return errors.New("--record and --replay keep answers in a file, which workers do not share; leave them out, or run without --db")
	}
	return nil
}

// Work plays flow cases, browser cases and lab missions for any submitter until ctx ends.
func Work(ctx context.Context, spec WorkerSpec) (err error) {
	if err := spec.check(); err != nil {
		return err
	}
	db, err := store.Open(ctx, spec.DB)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	spec.Provider.Meter = sharedMeter{}
	p, err := provider.Open(ctx, spec.Provider)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.Close()) }()

	w := &worker{WorkerSpec: spec, provider: p, life: context.WithoutCancel(ctx)}
	var started *Chromium
	w.chromium = sync.OnceValues(func() (_ *Chromium, err error) {
		started, err = StartChromium(w.life, spec.Browser)
		return started, err
	})
	err = jobs.Work(ctx, db, jobs.WorkerOptions{
		Parallel: spec.Parallel, Open: w.open, Say: spec.Say,
		Ready: func() { spec.Ready(nameDecider(p, spec.Provider).String()) },
	})
	if started != nil {
		err = errors.Join(err, started.Close())
	}
	return err
}

type worker struct {
	WorkerSpec
	provider *provider.Provider
	life     context.Context // outlasts the order to stop, as the cases in hand do
	// chromium starts with the first browser suite, so a worker that gets none needs no browser.
	chromium func() (*Chromium, error)
}
