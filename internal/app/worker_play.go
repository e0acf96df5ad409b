package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/jobs"
	"github.com/turnout/turnout/reflex/lab"
)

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
	models, err := modelsFor(f, w.provider)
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
	l, err := newLab(w.provider, b.Setups...)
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
