package app

import (
	"context"
	"slices"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/provider/systemone"
)

// Decide answers a request in the decision API's form. That form has no way to
// abstain, so any question that d will not judge fails the request, with
// [Violations] that say what to add.
func Decide(ctx context.Context, d turnout.Decider, req systemone.Request) (systemone.Response, error) {
	questions := slices.Clone(req.Questions)
	for i := range questions {
		questions[i].Threshold = flow.DefaultThreshold // where a list of providers hands over
	}
	record, err := turnout.Ask(ctx, d, turnout.Request{State: req.State, Questions: questions})
	if err != nil {
		return systemone.Response{}, err
	}
	var refused Violations
	for i, answer := range record.Answers {
		if answer.Abstained != "" {
			refused.add("unanswerable", answer.Abstained, "questions", answer.Question, string(questions[i].Kind))
		}
	}
	if refused != nil {
		return systemone.Response{}, refused
	}
	return systemone.NewResponse(record), nil
}

// openEmbedded returns the embedded model alone, whatever cfg says should decide.
// It has the encoder that cfg gives local, if any, and is loaded when first asked.
func openEmbedded(ctx context.Context, cfg provider.Config, name string) (*provider.Provider, error) {
	alone := provider.Config{Provider: "local", Lazy: true, CacheDir: cfg.CacheDir, Progress: cfg.Progress, Getenv: cfg.Getenv}
	names, models := strings.Split(name, ","), strings.Split(cfg.Model, ",")
	names = names[max(0, len(names)-len(models)):] // a lone model is for the last provider
	if at := slices.Index(names, "local"); at >= 0 && cfg.Replay == "" {
		alone.Model = strings.TrimSpace(models[at])
	}
	return provider.Open(ctx, alone)
}
