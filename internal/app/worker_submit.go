package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/jobs"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/reflex/lab"
)

const (
	// DefaultTasksOut is how many tasks a submitter has out at once: enough for
	// many workers, and few enough that another's run gets its turn.
	DefaultTasksOut = 512
	// cleanUpWithin is how long an interrupted browser suite waits for a worker to clean up.
	cleanUpWithin = 30 * time.Second
)

// Workers are those who take jobs from a database. They play a run's cases,
// and the report is made here, by the code that a local run uses.
type Workers struct {
	DB string
	// Provider names the models that they must have. No key is needed here.
	Provider provider.Config
	// MaxCostUSD, if set, is what they may spend on the run together.
	MaxCostUSD float64
	// Say is told why the run is kept waiting.
	Say func(news string)
}

// needs says which models a run uses.
type needs struct{ decider, writer bool }

// submit calls use with a batch, and with a provider that serves only to name the models.
func (w Workers) submit(ctx context.Context, b brief, need needs, use func(*jobs.Batch, *provider.Provider) error) error {
	if err := checkShared(w.DB, w.Provider); err != nil {
		return err
	}
	w.Provider.Lazy = true
	p, err := provider.Open(ctx, w.Provider)
	if err != nil {
		return err
	}
	defer p.Close()
	if b.Version = briefVersion; need.decider {
		b.Decider = nameDecider(p, w.Provider)
	}
	if need.writer {
		b.Writer = nameWriter(p)
	}
	db, err := store.Open(ctx, w.DB)
	if err != nil {
		return err
	}
	defer db.Close()
	batch, err := jobs.Submit(ctx, db, b, jobs.BatchOptions{MaxCostUSD: w.MaxCostUSD, Say: w.Say})
	if err != nil {
		return err
	}
	defer batch.Close()
	return use(batch, p)
}

// RunSuite is [Suite.Run] on the workers.
func (w Workers) RunSuite(ctx context.Context, s *Suite, opts suite.Options) (report *suite.Report, err error) {
	def := s.Flow.Definition()
	if def.Name, def.Threshold = s.Flow.Name(), new(s.Flow.Threshold()); !s.Flow.Generates() {
		def.Generate = nil
	}
	b := brief{Flow: &flowBrief{Definition: def, ExplainAll: opts.ExplainAll}}
	err = w.submit(ctx, b, needs{decider: true, writer: s.Flow.Generates()}, func(batch *jobs.Batch, p *provider.Provider) (err error) {
		opts.Elsewhere = func(ctx context.Context, c suite.Case) (suite.Result, error) {
			var played playedCase
			err := batch.Do(ctx, c.Line, c, &played)
			if err == nil && played.Error != "" {
				err = relayedFault{played.Error, played.Status}
			}
			return played.Result, err
		}
		report, err = s.run(ctx, p, flow.Models{}, opts)
		return err
	})
	return report, err
}

// A relayedFault is a worker's, with enough of it left to tell a host that will answer nothing.
type relayedFault struct {
	text   string
	status *int
}

func (f relayedFault) Error() string { return f.text }

func (f relayedFault) Unwrap() error {
	if f.status == nil {
		return nil
	}
	return &turnout.ProviderError{Status: *f.status}
}

// RunQA is [QA.Run] on the workers. Recordings, logs and screenshots end up where a local run leaves them.
func (w Workers) RunQA(ctx context.Context, q *QA, opts qa.Options) (report *qa.Report, err error) {
	opts.Getenv = withoutOwnKeys(opts.Getenv)
	if err := cmp.Or(checkVariables(q.Suite), makeOut(opts.Out)); err != nil {
		return nil, err
	}
	asks := opts.Mode != qa.Strict
	err = w.submit(ctx, brief{QA: true}, needs{decider: asks, writer: asks}, func(batch *jobs.Batch, _ *provider.Provider) (err error) {
		opts.Elsewhere = func(errandCtx context.Context, e qa.Errand) (out qa.Outcome, err error) {
			errandCtx, giveUp := context.WithCancelCause(errandCtx)
			defer giveUp(nil)
			defer context.AfterFunc(ctx, func() {
				time.AfterFunc(cleanUpWithin, func() { giveUp(errors.New("no worker did it in time")) })
			})()
			err = batch.Do(errandCtx, -len(e.Suite.Cases), e, &out) // a long group would otherwise finish alone
			return out, err
		}
		report, err = q.run(ctx, nil, opts)
		return err
	})
	return report, err
}

// Compare is [Lab.Compare] on the workers.
func (w Workers) Compare(ctx context.Context, sweep lab.Sweep) (c *lab.Comparison, err error) {
	w.MaxCostUSD = cmp.Or(sweep.MaxCostUSD, lab.DefaultMaxCostUSD)
	b := brief{Lab: &labBrief{Setups: sweep.Setups, Deadline: sweep.Options.Deadline, MaxCostUSD: w.MaxCostUSD}}
	need := needs{decider: slices.ContainsFunc(sweep.Setups, modelFlies), writer: slices.ContainsFunc(sweep.Setups, modelPlans)}
	err = w.submit(ctx, b, need, func(batch *jobs.Batch, _ *provider.Provider) error {
		var models lab.Models
		var first sync.Once
		sweep.Elsewhere = func(ctx context.Context, seeds lab.Seeds) (lab.Flown, error) {
			var part flownPart
			err := batch.Do(ctx, int(seeds.First-sweep.Seeds.First), seeds, &part) // at the cap, only the first seeds count
			first.Do(func() { models = part.Models })
			return part.Flown, err
		}
		flown, err := sweep.Fly(ctx)
		if err == nil {
			c, err = lab.Compare(flown, models)
		}
		return err
	})
	return c, err
}
