package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
)

const (
	// DefaultConcurrency fills the embedded model's batches, and is few enough
	// for a hosted model's rate limit.
	DefaultConcurrency = 16
	// maxFaultsInRow is when a provider counts as down. Going on would spend
	// each remaining case's retries to learn the same.
	maxFaultsInRow = 25
)

// setUpFaults are the statuses of a wrong key, account or address, which every case would meet.
var setUpFaults = []int{http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusForbidden, http.StatusNotFound}

// Options adjust a run. The zero value is ready to use.
type Options struct {
	// Concurrency is how many cases run at once; by default, [DefaultConcurrency].
	Concurrency int
	// Progress, if set, is called as each case ends, one call at a time.
	Progress func(done, total int)
	// Finished, if set, is given each result of [Run] and its case's index as
	// the case ends, one call at a time. A case that is cut short has no result.
	// [NewReport] makes a report of those that a stopped run had.
	Finished func(index int, result Result)
	// ExplainAll keeps [Played.Options] for the cases that pass, too.
	ExplainAll bool
	// Elsewhere, if set, plays each case of [Run] in place of this process, as by
	// calling [Play] on another machine. An error that comes with no result is the case's.
	Elsewhere func(ctx context.Context, c Case) (Result, error)
}

// Run plays every case. A fault of the model is an error of that case alone.
// Run itself fails if a case is not valid, if ctx ends, or if the provider will
// clearly answer nothing, as with a wrong key.
func Run(ctx context.Context, f *flow.Flow, models flow.Models, cases []Case, opts Options) (*Report, error) {
	start := time.Now()
	cases = Named(cases)
	results := make([]Result, len(cases))
	var mu sync.Mutex
	err := forEach(ctx, f, cases, opts, func(ctx context.Context, i int) error {
		results[i] = opts.play(ctx, f, models, cases[i])
		if opts.Finished != nil && !cutShort(ctx, results[i].fault) {
			mu.Lock()
			defer mu.Unlock()
			opts.Finished(i, results[i])
		}
		return results[i].fault
	})
	if err != nil {
		return nil, err
	}
	return NewReport(f, results, start, time.Since(start)), nil
}

// Play plays one valid case for a run that sums up elsewhere. The error is the fault that [Result.Error] describes.
func Play(ctx context.Context, f *flow.Flow, models flow.Models, c Case, opts Options) (Result, error) {
	r := opts.play(ctx, f, models, c)
	return r, r.fault
}

func (o Options) play(ctx context.Context, f *flow.Flow, models flow.Models, c Case) Result {
	if o.Elsewhere == nil {
		return play(ctx, f, models, c, manner{explainAll: o.ExplainAll})
	}
	r, fault := o.Elsewhere(ctx, c)
	if r.Digest == "" {
		r = unplayed(c)
	}
	if r.File, r.Line, r.fault = c.File, c.Line, fault; fault != nil {
		r.Error = fault.Error()
	}
	return r
}

// cutShort reports whether a case's fault is only that the run ended under it.
func cutShort(ctx context.Context, fault error) bool { return fault != nil && ctx.Err() != nil }

// forEach checks the cases and calls try for each, concurrently. It stops early
// only if the faults that try returns show that no case can succeed.
func forEach(ctx context.Context, f *flow.Flow, cases []Case, opts Options, try func(ctx context.Context, i int) error) error {
	if len(cases) == 0 {
		return errors.New("the suite is empty; add a case")
	}
	if err := Validate(f, cases); err != nil {
		return err
	}

	var (
		mu           sync.Mutex
		done, faults int
	)
	finish := func(fault error) error {
		mu.Lock()
		defer mu.Unlock()
		if done++; opts.Progress != nil {
			opts.Progress(done, len(cases))
		}
		provider, ok := errors.AsType[*turnout.ProviderError](fault)
		if !ok {
			faults = 0
			return nil
		}
		if slices.Contains(setUpFaults, provider.Status) {
			return fault
		}
		if faults++; faults == maxFaultsInRow {
			return fmt.Errorf("gave up after %d faults in a row: %w", faults, fault)
		}
		return nil
	}

	group, running := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(max(opts.Concurrency, 0), DefaultConcurrency))
	for i := 0; i < len(cases) && running.Err() == nil; i++ {
		group.Go(func() error {
			if fault := try(running, i); !cutShort(running, fault) {
				return finish(fault)
			}
			return nil
		})
	}
	err := group.Wait()
	return cmp.Or(ctx.Err(), err)
}
