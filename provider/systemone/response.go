package systemone

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hosted"
)

// A Response is the body of a successful reply to a [Request].
type Response struct {
	Model   string            `json:"model"`
	Answers map[string]Answer `json:"answers"`
	Usage   Usage             `json:"usage"`
}

// An Answer is one answer in the API's JSON form. Its numbers are pointers, so
// that one that is missing or null is not taken for 0.
type Answer struct {
	Type          turnout.Kind               `json:"type"`
	Noul          *float64                   `json:"noul,omitempty"`
	Choice        string                     `json:"choice,omitempty"`
	Score         *float64                   `json:"score,omitempty"`
	Confidence    *float64                   `json:"confidence,omitempty"`
	Legend        map[string]turnout.Content `json:"legend,omitempty"`
	Probabilities turnout.Distribution       `json:"probabilities,omitempty"`
}

// Usage is what a request took.
type Usage struct {
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	// Cost is in US dollars. Only some gateways state it.
	Cost json.Number `json:"cost,omitempty"`
}

// NewResponse puts a decision with no abstention into the API's form. If several
// models answered, it names them all, joined by commas.
func NewResponse(record turnout.Record) Response {
	r := Response{Answers: map[string]Answer{}, Usage: Usage{InputTokens: record.Usage.InputTokens, OutputTokens: record.Usage.OutputTokens}}
	var models []string
	for i, a := range record.Answers {
		r.Answers[a.Question] = newAnswer(record.Request.Questions[i], a)
		if !slices.Contains(models, a.Model) {
			models = append(models, a.Model)
		}
	}
	r.Model = strings.Join(models, ",")
	return r
}

func newAnswer(q turnout.Question, a turnout.Answer) Answer {
	// Four decimals keep the sum over 255 options within a hundredth or so of 1.
	round := func(p float64) float64 { return math.Round(p*1e4) / 1e4 }
	if q.Kind == turnout.Noul {
		return Answer{Type: q.Kind, Noul: new(round(a.Yes()))}
	}
	wire := Answer{Type: q.Kind, Confidence: new(round(a.Confidence))}
	for _, p := range a.Probabilities {
		wire.Probabilities = append(wire.Probabilities, turnout.Probability{Outcome: p.Outcome, P: round(p.P)})
	}
	if q.Kind == turnout.Choice {
		wire.Choice = a.Choice
		return wire
	}
	wire.Score, wire.Legend = new(round(a.Score())), map[string]turnout.Content{}
	for level, option := range q.Options {
		wire.Legend[strconv.Itoa(level)] = option.Description
	}
	return wire
}

// answersTo translates the response, in the order of the questions.
func (r Response) answersTo(questions []turnout.Question, provider string) ([]turnout.Answer, error) {
	if len(r.Answers) != len(questions) {
		return nil, fmt.Errorf("%d answers to %d questions", len(r.Answers), len(questions))
	}
	answers := make([]turnout.Answer, len(questions))
	for i, q := range questions {
		wire := r.Answers[q.ID]
		answer := turnout.Answer{Question: q.ID, Provider: provider, Model: r.Model}
		switch {
		case wire.Type != q.Kind:
			return nil, fmt.Errorf("question %q got no answer of type %s", q.ID, q.Kind)
		case q.Kind == turnout.Choice:
			answer.Choice, answer.Probabilities = wire.Choice, wire.Probabilities
		case q.Kind == turnout.Score:
			answer.Probabilities = wire.Probabilities
		case wire.Noul == nil:
			return nil, fmt.Errorf("question %q got no probability", q.ID)
		default:
			answer.Probabilities = hosted.Noul(*wire.Noul)
		}
		answers[i] = answer
	}
	return answers, nil
}
