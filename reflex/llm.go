package reflex

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/clip"
)

const (
	// maxPlanTokens leaves a model room to reason before it writes.
	maxPlanTokens = 2000
	// maxRationale, in characters, is a paragraph.
	maxRationale = 900
)

// LLM returns a planner that asks a text model, and holds it to a strict schema.
// World tells the model in a sentence or two what the agents are and what units
// they sense in. The model reads S as JSON, with its fractions rounded.
func LLM[S any](w turnout.Writer, world string) Planner[S] { return llm[S]{w, world} }

type llm[S any] struct {
	writer turnout.Writer
	world  string
}

func (p llm[S]) Plan(ctx context.Context, b Briefing[S]) (Plan, turnout.Usage, error) {
	briefing, err := turnout.JSON(b)
	if err != nil {
		return Plan{}, turnout.Usage{}, fmt.Errorf("briefing the planner: %w", err)
	}
	draft, err := p.writer.Write(ctx, planPrompt(p.world, briefing))
	if err != nil {
		return Plan{}, turnout.Usage{}, err
	}
	plan, err := readPlan(draft.Text)
	if err != nil {
		return Plan{}, draft.Usage, fmt.Errorf("%w from the planner, %s: %s", turnout.ErrBadAnswer, draft.Model, clip.To(err.Error(), 300))
	}
	return plan, draft.Usage, nil
}

var planValidator = sync.OnceValues(func() (*jsonschema.Resolved, error) {
	var schema jsonschema.Schema
	if err := json.Unmarshal([]byte(planSchema), &schema); err != nil {
		return nil, err
	}
	return schema.Resolve(nil)
})

// readPlan checks text against the schema, since some hosts pay that no heed.
// Their models tend to put the JSON in a code fence.
func readPlan(text string) (plan Plan, err error) {
	data := []byte(strings.TrimPrefix(strings.Trim(strings.TrimSpace(text), "`"), "json"))
	var value any
	if err := json.Unmarshal(data, &value); err != nil {
		return plan, fmt.Errorf("it is not JSON: %w", err)
	}
	validator, err := planValidator()
	if err != nil {
		return plan, err
	}
	if err := validator.Validate(value); err != nil {
		return plan, err
	}
	if err := json.Unmarshal(data, &plan); err != nil {
		return plan, err
	}
	if plan.Rationale = fmt.Sprintf("%.*s", maxRationale, strings.TrimSpace(plan.Rationale)); plan.Rationale == "" {
		return plan, errors.New("its rationale is empty")
	}
	return plan, plan.Check()
}
