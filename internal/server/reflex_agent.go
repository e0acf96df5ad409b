package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/reflex"
)

// A sentAgent is a [reflex.Agent] as a simulator may write it.
type sentAgent struct {
	ID          string             `json:"id"`
	Observation turnout.Content    `json:"observation" doc:"What it senses: text, an object or an array. An object's detections, if it has any, are a list of 100 at most"`
	Options     []idOr[sentOption] `json:"options" nullable:"false"`
	Fallback    idOr[sentChoice]   `json:"fallback"`
	Remaining   float64            `json:"remaining,omitempty" minimum:"0" doc:"How far it has to go. Advice is asked for when this stops falling"`
	Advice      *sentAdvice        `json:"advice,omitempty" doc:"Advice of your own, in place of the session's"`
}

type sentOption struct {
	ID       string   `json:"id"`
	Verdict  string   `json:"verdict,omitempty" doc:"What it would lead to, in a few words"`
	Unsafe   bool     `json:"unsafe,omitempty" doc:"Keeps it from being picked while any other is safe"`
	Danger   float64  `json:"danger,omitempty" doc:"Orders the options when none is safe. Less is better"`
	Examples []string `json:"examples,omitempty" doc:"Observations for which it is right, so that the embedded model can pick"`
}

type sentChoice struct {
	Option        string               `json:"option"`
	Confidence    *float64             `json:"confidence,omitempty" minimum:"0" maximum:"1" doc:"By default, 1"`
	Probabilities turnout.Distribution `json:"probabilities,omitempty" doc:"Say what to do instead, should the option be vetoed"`
}

type sentAdvice struct {
	Agent    string `json:"agent"`
	Revision int    `json:"revision,omitempty"`
	reflex.Plan
	From  float64 `json:"from_s,omitempty"`
	Until float64 `json:"until_s,omitempty"`
}

func (a sentAgent) agent() reflex.Agent {
	fallback := a.Fallback.full
	agent := reflex.Agent{
		ID: a.ID, Observation: a.Observation, Advice: (*reflex.Advice)(a.Advice),
		Fallback: reflex.Choice{Option: cmp.Or(a.Fallback.id, fallback.Option), Confidence: *cmp.Or(fallback.Confidence, new(1.0)), Probabilities: fallback.Probabilities},
	}
	for _, option := range a.Options {
		o := option.full
		agent.Options = append(agent.Options, reflex.Option{
			ID: cmp.Or(option.id, o.ID), Verdict: o.Verdict, Unsafe: o.Unsafe, Danger: o.Danger, Examples: turnout.NewExamples(o.Examples...),
		})
	}
	return agent
}

// An idOr is an option's bare id, or a T in full.
type idOr[T any] struct {
	id   string
	full T
}

// UnmarshalJSON refuses a field that it does not know, which may be "unsafe" misspelt.
func (v *idOr[T]) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, &v.id)
	case '{':
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&v.full); err != nil {
			return fmt.Errorf("in an option or a fallback: %w", err)
		}
		return nil
	}
	return errors.New("an option or a fallback must be an id in quotes, or an object")
}

// Schema gives both forms as an extension, which huma prints but does not check:
// all that it could say of a mistake is that neither form matched.
func (idOr[T]) Schema(r huma.Registry) *huma.Schema {
	forms := []*huma.Schema{{Type: huma.TypeString}, r.Schema(reflect.TypeFor[T](), true, "")}
	return &huma.Schema{Extensions: map[string]any{"oneOf": forms}}
}
