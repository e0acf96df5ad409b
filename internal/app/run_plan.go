package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/provider"
)

// A runPlan is a spec, looked up and checked.
type runPlan struct {
	flow     *flow.Flow
	cases    []suite.Case
	only     []string // nil if the cases are all that the flow has
	provider *provider.Provider
}

func (r *Runs) plan(ctx context.Context, name string, spec RunSpec) (runPlan, error) {
	loaded, err := r.folder.Flow(name)
	if err != nil {
		return runPlan{}, err
	}
	all, err := r.folder.Cases(name)
	if err != nil {
		return runPlan{}, err
	}
	plan := runPlan{flow: loaded.Flow, cases: all}
	if spec.Cases != nil {
		var missing []string
		if plan.cases, missing = casesNamed(all, spec.Cases); len(missing) > 0 {
			return plan, fault.Invalid(fmt.Errorf("%s has no case named %q", name, missing[0]))
		}
		if len(plan.cases) < len(all) {
			plan.only = spec.Cases
		}
	}
	if len(plan.cases) == 0 {
		return plan, fault.Invalid(errors.New("there are no cases to run; add or choose one"))
	}
	if plan.provider, err = r.providers.Get(ctx, spec.Provider); err != nil {
		return plan, err
	}
	if spec.Kind == store.Tune {
		plan.flow = plan.flow.WithWrittenReplies()
	}
	if _, err := plan.provider.Writer(); err != nil && plan.flow.Generates() {
		return plan, fault.Invalid(fmt.Errorf("the flow generates its replies, but %w", err))
	}
	return plan, fault.Invalid(suite.Validate(plan.flow, plan.cases))
}

// casesNamed returns the cases that have the names, in their own order, and the names that none has.
func casesNamed(all []suite.Case, names []string) (cases []suite.Case, missing []string) {
	wanted := make(map[string]bool, len(names))
	for _, name := range names {
		wanted[name] = true
	}
	for _, c := range all {
		if wanted[c.Name] {
			cases = append(cases, c)
			delete(wanted, c.Name)
		}
	}
	return cases, slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !wanted[name] })
}
