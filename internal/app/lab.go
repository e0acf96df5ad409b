package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/reflex"
	"github.com/turnout/turnout/reflex/lab"
)

// Jev takes labRequestsAMinute. The burst is counted within that.
const labRequestsAMinute, labBurst = 1200, 120

// labPace is shared by every mission of the process, as they share a key.
var labPace = rate.NewLimiter(rate.Every(time.Minute/(labRequestsAMinute-labBurst)), labBurst)

var errLabKeyless = fault.Invalid(errors.New("the model pilot needs a hosted decision model, as the embedded one only matches words; " +
	"set TYPESAFE_API_KEY or choose another provider, or fly the rules pilot, which needs no key"))

// A Lab flies drones with the models that it was made with. The zero value has none, and flies all that is code.
type Lab struct {
	// Options are for [lab.NewMission].
	Options lab.Options
	Models  lab.Models
}

// newLab returns a lab for some set-ups, with the models of p that they need.
func newLab(p *provider.Provider, setups ...lab.Setup) (Lab, error) {
	var l Lab
	if slices.ContainsFunc(setups, modelFlies) {
		if isKeyless(p) {
			return l, errLabKeyless
		}
		l.Options.Decider, l.Models.Provider, l.Models.Model = p.WithRetry(reflex.RetryPolicy()), p.Name(), p.Model()
		if p.Price().Hosts > 0 { // a recording has no rate to keep to
			l.Options.Pace = labPace.Wait
		}
	}
	if slices.ContainsFunc(setups, modelPlans) {
		w, err := p.Writer()
		if err != nil {
			return l, fault.Invalid(fmt.Errorf("the llm planner needs a text model, unlike route: %w", err))
		}
		host, model := p.WriterName()
		l.Options.Planner, l.Models.PlannerModel = lab.LLMPlanner(w), host+" "+model
	}
	return l, nil
}

// Lab returns a lab that has the named provider or, for "", the one in use. It opens none that is not needed.
func (p *Providers) Lab(ctx context.Context, name string, setups ...lab.Setup) (Lab, error) {
	if !slices.ContainsFunc(setups, lab.Setup.NeedsModel) {
		return Lab{}, nil
	}
	opened, err := p.Get(ctx, name)
	if err != nil {
		return Lab{}, err
	}
	return newLab(opened, setups...)
}

// WithLab calls use with a lab for some set-ups. It opens the provider that cfg names
// only if they need a model, and never loads the embedded one in vain.
func WithLab(ctx context.Context, cfg provider.Config, setups []lab.Setup, use func(Lab) error) error {
	if !slices.ContainsFunc(setups, lab.Setup.NeedsModel) {
		return use(Lab{})
	}
	probe := cfg
	probe.Lazy, probe.Record = true, ""
	p, err := provider.Open(ctx, probe)
	if err != nil {
		return err
	}
	switch keyless, err := isKeyless(p), p.Close(); {
	case err != nil:
		return err
	case slices.ContainsFunc(setups, modelFlies) && keyless:
		return errLabKeyless
	case keyless && cfg.Replay == "":
		cfg.Provider, cfg.Model = "lexical", "" // only its text model is wanted
	}
	if p, err = provider.Open(ctx, cfg); err != nil {
		return err
	}
	l, err := newLab(p, setups...)
	if err == nil {
		err = use(l)
	}
	return cmp.Or(p.Close(), err)
}

func modelFlies(s lab.Setup) bool { return s.Pilot == lab.Model }

func modelPlans(s lab.Setup) bool { return s.Planner == lab.LLM }

func isKeyless(p *provider.Provider) bool {
	return !slices.ContainsFunc(strings.Split(p.Name(), ","), func(name string) bool { return !turnout.IsEmbedded(name) })
}

// Fly flies a sweep with the lab's models.
func (l Lab) Fly(ctx context.Context, sweep lab.Sweep) (lab.Flown, error) {
	if err := sweep.Check(); err != nil {
		return lab.Flown{}, fault.Invalid(err)
	}
	sweep.Options.Decider, sweep.Options.Planner, sweep.Options.Pace = l.Options.Decider, l.Options.Planner, l.Options.Pace
	return sweep.Fly(ctx)
}

// Compare flies a sweep, and compares each set-up with the first.
func (l Lab) Compare(ctx context.Context, sweep lab.Sweep) (*lab.Comparison, error) {
	if len(sweep.Setups) < 2 {
		return nil, fault.Invalid(errors.New("a comparison needs two set-ups or more"))
	}
	flown, err := l.Fly(ctx, sweep)
	if err != nil {
		return nil, err
	}
	c, err := lab.Compare(flown, l.Models)
	if err != nil {
		return nil, fault.Invalid(err)
	}
	return c, nil
}
