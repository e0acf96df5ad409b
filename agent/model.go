package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout"
)

// ask is the one way from a run to its model.
func (r *run) ask(ctx context.Context, req turnout.Request) (turnout.Record, error) {
	if r.opts.Decider == nil {
		return turnout.Record{}, errors.New("the run needs a model; set Options.Decider")
	}
	if err := r.affordable(); err != nil {
		return turnout.Record{}, err
	}
	record, err := turnout.Ask(ctx, r.secrets.Decider(r.opts.Decider), req)
	if err != nil {
		return record, err
	}
	r.result.Usage = r.result.Usage.Plus(record.Usage)
	for _, answer := range record.Answers {
		if !slices.Contains(r.models, answer.Model) {
			r.providers, r.models = append(r.providers, answer.Provider), append(r.models, answer.Model)
		}
	}
	r.emit(Event{Kind: EventDecide, Decision: &record})
	return record, nil
}

func (r *run) write(ctx context.Context, field Control) (string, error) {
	if err := r.affordable(); err != nil {
		return "", err
	}
	draft, err := r.secrets.Writer(r.opts.Writer).Write(ctx, fieldPrompt(r.task, r.view, field))
	if err != nil {
		return "", fmt.Errorf("writing the text for %s: %w", field, err)
	}
	text := strings.TrimSpace(draft.Text)
	r.result.Usage, r.written = r.result.Usage.Plus(draft.Usage), append(r.written, text)
	return text, nil
}

func (r *run) affordable() error {
	if r.result.Usage.CostUSD >= r.opts.MaxCostUSD {
		return end(MaxCost, "the task was not done within $%v", r.opts.MaxCostUSD)
	}
	return nil
}
