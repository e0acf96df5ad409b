package openai

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hosted"
)

type response struct {
	Model   string        `json:"model"`
	Answers []answer      `json:"answers"`
	Usage   turnout.Usage `json:"usage"` // its token counts go by the same names
}

// The probabilities are pointers, so that one that is missing or null is not taken for 0.
type answer struct {
	Type          string   `json:"type"`
	Name          string   `json:"name"`
	Probability   *float64 `json:"probability"`
	Choice        string   `json:"choice"`
	Probabilities []struct {
		Value       any      `json:"value"` // an option's ID or a level's number
		Probability *float64 `json:"probability"`
	} `json:"probabilities"`
}

func (d *Decider) decode(body []byte, asked []question) (turnout.Response, error) {
	var wire response
	if err := json.Unmarshal(body, &wire); err != nil {
		return turnout.Response{}, fmt.Errorf("it is not the Decisions API's JSON: %w", err)
	}
	if len(wire.Answers) != len(asked) {
		return turnout.Response{}, fmt.Errorf("%d answers to %d questions", len(wire.Answers), len(asked))
	}
	byName := make(map[string]answer, len(asked))
	for i, a := range wire.Answers {
		byName[cmp.Or(a.Name, asked[i].Name)] = a // an answer without a name goes by its place
	}
	resp := turnout.Response{Usage: wire.Usage}
	resp.Usage.Calls = 1
	for _, q := range asked {
		out, err := byName[q.Name].translate(q.Type)
		if err != nil {
			return turnout.Response{}, fmt.Errorf("question %q %w", q.Name, err)
		}
		out.Question, out.Provider, out.Model = q.Name, d.client.Name, cmp.Or(wire.Model, d.client.Model)
		resp.Answers = append(resp.Answers, out)
	}
	return resp, nil
}

func (a answer) translate(wantType string) (turnout.Answer, error) {
	switch {
	case a.Type == "refusal":
		return turnout.Answer{Abstained: "the model refused to answer"}, nil
	case a.Type != wantType:
		return turnout.Answer{}, fmt.Errorf("got no answer of type %s", wantType)
	case a.Type == predicate && a.Probability == nil:
		return turnout.Answer{}, errors.New("got no probability")
	case a.Type == predicate:
		return turnout.Answer{Probabilities: hosted.Noul(*a.Probability)}, nil
	}
	out := turnout.Answer{Choice: a.Choice}
	for _, p := range a.Probabilities {
		if p.Value == nil || p.Probability == nil {
			return turnout.Answer{}, errors.New("got an outcome without a value or a probability")
		}
		out.Probabilities = append(out.Probabilities, turnout.Probability{Outcome: fmt.Sprint(p.Value), P: *p.Probability})
	}
	return out, nil
}
