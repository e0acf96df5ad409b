package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"sync"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/jobs"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/reflex/lab"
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

func (w *worker) open(text []byte) (jobs.Player, error) {
	var b brief
	err := json.Unmarshal(text, &b)
	if err := b.check(w.provider, w.Provider); err != nil { // first, as another version may not decode
		return nil, err
	}
	switch {
	case err != nil:
		return nil, err
	case b.Flow != nil:
		return w.openFlow(*b.Flow)
	case b.Lab != nil:
		return w.openLab(*b.Lab)
	}
	return w.openQA()
}

func (w *worker) openFlow(b flowBrief) (jobs.Player, error) {
	f, err := flow.New(b.Definition)
	if err != nil {
		return nil, err
	}
	models, err := Models(f, w.provider)
	return func(ctx context.Context, t *jobs.Task) (any, error) {
		var c suite.Case
		if err := t.Input(&c); err != nil {
			return nil, err
		}
		result, fault := suite.Play(w.newTab(ctx, t).context(), f, models, c, suite.Options{ExplainAll: b.ExplainAll})
		played := playedCase{Result: result}
		if host, ok := errors.AsType[*turnout.ProviderError](fault); ok {
			played.Status = &host.Status
		}
		return played, nil
	}, err
}

func (w *worker) openLab(b labBrief) (jobs.Player, error) {
	l, err := NewLab(w.provider, b.Setups...)
	return func(ctx context.Context, t *jobs.Task) (any, error) {
		sweep := lab.Sweep{Setups: b.Setups, Parallel: 1, MaxCostUSD: b.MaxCostUSD, Options: lab.Options{Deadline: b.Deadline}}
		if err := t.Input(&sweep.Seeds); err != nil {
			return nil, err
		}
		tab := w.newTab(ctx, t)
		flying, stop := context.WithCancelCause(tab.context())
		defer stop(nil)
		tab.timed, tab.atCap = true, func() { stop(lab.ErrSpent) }
		paced := l
		if l.Options.Pace != nil {
			paced.Options.Pace = func(context.Context) error { return tab.admit(flying, lastName(w.provider)) }
		}
		flown, err := paced.Fly(flying, sweep)
		return flownPart{flown, l.Models}, errors.Join(err, tab.settle())
	}, err
}

func (w *worker) openQA() (jobs.Player, error) {
	chromium, err := w.chromium()
	if err != nil {
		return nil, err
	}
	deputy := &qa.Deputy{Browser: isolatedPages{chromium}, Options: traced(w.life, qa.Options{Getenv: w.getenv})}
	err = (&QA{Suite: new(qa.Suite)}).prepare(chromium, w.provider, &deputy.Options)
	return func(ctx context.Context, t *jobs.Task) (any, error) {
		var errand qa.Errand
		var before qa.Outcome
		if err := errors.Join(t.Input(&errand), t.LastNote(&before)); err != nil {
			return nil, err
		}
		for _, name := range errand.Suite.Variables() {
			if !w.allows(name) { // even a fact with a value to fall back on: the case would test something else
				return nil, fmt.Errorf("the worker does not let suites read %s; start it with --allow-env %[1]s", name)
			}
		}
		return deputy.Do(w.newTab(ctx, t).context(), errand, before, func(o qa.Outcome) error { return t.Note(ctx, o) })
	}, err
}

func (w *worker) allows(variable string) bool {
	return slices.ContainsFunc(w.Variables, func(pattern string) bool {
		matched, _ := path.Match(pattern, variable) // the patterns have been checked
		return matched
	})
}

func (w *worker) getenv(variable string) string {
	if !w.allows(variable) {
		return ""
	}
	return os.Getenv(variable)
}
