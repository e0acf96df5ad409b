package app

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/provider"
)

// A SuiteSpec names a flow and the cases to play on it.
type SuiteSpec struct {
	FlowSpec
	// Files hold the cases; by default, the file beside the flow.
	Files   []string
	Columns suite.Columns
	// Tags keeps the cases that have any of them, and Name those whose name
	// contains it. Both ignore letter case.
	Tags []string
	Name string
	// Baseline is the path of an earlier report to compare with.
	Baseline string
}

// A Suite is a flow and its cases, read and checked.
type Suite struct {
	Flow     *flow.Flow
	Cases    []suite.Case
	baseline *suite.Report
}

// Load reads every file that the spec names, so that a mistake in one costs no model call.
func (s SuiteSpec) Load() (*Suite, error) {
	f, err := s.FlowSpec.Load()
	if err != nil {
		return nil, err
	}
	files := s.Files
	if len(files) == 0 {
		files = []string{suite.Beside(s.Path)}
	}
	var cases []suite.Case
	for _, file := range files {
		more, err := suite.Load(f, file, s.Columns)
		if errors.Is(err, fs.ErrNotExist) && len(s.Files) == 0 {
			return nil, fmt.Errorf("%s has no cases; write them in %s, or name a file of cases", s.Path, file)
		}
		if err != nil {
			return nil, err
		}
		cases = append(cases, more...)
	}

	loaded := &Suite{Flow: f, Cases: slices.DeleteFunc(suite.Named(cases), s.leavesOut)}
	if len(loaded.Cases) == 0 {
		return nil, fmt.Errorf("none of the %d cases has that tag or name; check the spelling", len(cases))
	}
	if s.Baseline != "" {
		if loaded.baseline, err = suite.LoadReport(s.Baseline); err != nil {
			return nil, err
		}
	}
	return loaded, nil
}

func (s SuiteSpec) leavesOut(c suite.Case) bool {
	wanted := func(tag string) bool {
		return slices.ContainsFunc(s.Tags, func(want string) bool { return strings.EqualFold(want, tag) })
	}
	return len(s.Tags) > 0 && !slices.ContainsFunc(c.Tags, wanted) ||
		!strings.Contains(strings.ToLower(c.Name), strings.ToLower(s.Name))
}

// Run plays the cases, and compares the outcome with the baseline if there is one.
func (s *Suite) Run(ctx context.Context, p *provider.Provider, opts suite.Options) (*suite.Report, error) {
	models, err := modelsFor(s.Flow, p)
	if err != nil {
		return nil, err
	}
	return s.run(ctx, p, models, opts)
}

func (s *Suite) run(ctx context.Context, p *provider.Provider, models flow.Models, opts suite.Options) (*suite.Report, error) {
	report, err := suite.Run(ctx, s.Flow, models, s.Cases, opts)
	if err != nil {
		return nil, err
	}
	if embedded, _ := p.LocalFirst(); embedded != nil {
		report.CountLocal()
	}
	if s.baseline != nil {
		report.Compare(s.baseline)
	}
	return report, nil
}

// Tune plays the cases at each threshold and, if p is local first, at each hand-over point.
func (s *Suite) Tune(ctx context.Context, p *provider.Provider, opts suite.TuneOptions) (*suite.Tuning, error) {
	embedded, hosted := p.LocalFirst()
	if embedded == nil {
		return suite.Tune(ctx, s.Flow, p, s.Cases, opts)
	}
	opts.Hosted, opts.HandOver = hosted, p.HandOver()
	return suite.Tune(ctx, s.Flow, embedded, s.Cases, opts)
}
