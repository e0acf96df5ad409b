package app

import (
	"context"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/provider"
)

// A Run is a stored run, as it stands against today's flow, cases and model.
type Run struct {
	store.Run
	Provider string `json:"provider"`
	Model    string `json:"model"`
	// Partial reports that only some of the flow's cases were chosen.
	Partial bool `json:"partial"`
	// Stale lists what has changed since: "flow", "threshold", "cases" or "model".
	Stale []string `json:"stale" nullable:"false"`
}

// standing returns what a run that was asked for now would stand on.
func standing(f *flow.Flow, kind store.RunKind, casesDigest string, p *provider.Provider) suite.Fingerprint {
	if kind == store.Tune {
		f = f.WithWrittenReplies()
	}
	now := suite.Fingerprint{Provider: p.Name(), Model: p.Model(), Threshold: f.Threshold(), FlowDigest: f.Digest(), CasesDigest: casesDigest}
	if f.Generates() {
		_, now.ReplyModel = p.WriterName()
	}
	return now
}

// describe sets runs against today, which it works out once for each flow and kind.
func (r *Runs) describe(ctx context.Context, runs ...store.Run) []Run {
	type subject struct {
		flow string
		kind store.RunKind
	}
	known := map[subject]*today{}
	described := make([]Run, len(runs))
	for i, run := range runs {
		key := subject{run.Flow, run.Kind}
		if _, ok := known[key]; !ok {
			known[key] = r.today(ctx, run.Flow, run.Kind)
		}
		described[i] = Run{
			Run: run, Provider: run.Basis.Provider, Model: run.Basis.Model,
			Partial: run.Basis.Only != nil, Stale: known[key].since(run.Basis),
		}
	}
	return described
}

// today is how a flow stands now. It is nil for one that is gone or cannot be run.
type today struct {
	suite.Fingerprint
	cases []suite.Case
}

func (r *Runs) today(ctx context.Context, name string, kind store.RunKind) *today {
	loaded, err := r.folder.Flow(name)
	if err != nil {
		return nil
	}
	p, err := r.providers.Get(ctx, "")
	if err != nil {
		return nil
	}
	cases, _ := r.folder.Cases(name) // cases that no longer load are not those of any run
	return &today{Fingerprint: standing(loaded.Flow, kind, suite.Digest(cases), p), cases: cases}
}

// since lists what has changed since a run. One of some cases answers for those alone.
func (t *today) since(basis store.RunBasis) []string {
	if t == nil {
		return []string{"flow"}
	}
	now := t.Fingerprint
	if basis.Only != nil {
		chosen, _ := casesNamed(t.cases, basis.Only)
		now.CasesDigest = suite.Digest(chosen)
	}
	return basis.Differences(now)
}
