package openai

import (
	"cmp"
	"fmt"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hosted"
)

// predicate is this API's word for a noul.
const predicate = "predicate"

type request struct {
	Model     string     `json:"model"`
	Input     string     `json:"input"`
	Questions []question `json:"questions"`
}

type question struct {
	Type         string   `json:"type"`
	Name         string   `json:"name"`
	Instructions string   `json:"instructions"`
	Choices      []choice `json:"choices,omitempty"`
	Levels       []level  `json:"levels,omitempty"`
}

type choice struct {
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
}

type level struct {
	Label string `json:"label"`
}

func encodeQuestion(q turnout.Question) (question, error) {
	wire := question{Type: string(q.Kind), Name: q.ID, Instructions: cmp.Or(q.Instructions.String(), hosted.DefaultInstructions)}
	if q.Kind == turnout.Noul {
		wire.Type = predicate
	}
	for _, option := range q.Options {
		criterion, err := hosted.Criterion(option)
		switch {
		case err != nil:
			return question{}, err
		case q.Kind == turnout.Choice:
			wire.Choices = append(wire.Choices, choice{option.ID, criterion.String()})
		case q.Kind == turnout.Score:
			wire.Levels = append(wire.Levels, level{criterion.String()})
		case !criterion.IsZero(): // a predicate has no place for criteria but its instructions
			wire.Instructions += fmt.Sprintf("\n\nIt is %s when: %s", option.ID, criterion)
		}
	}
	return wire, nil
}
