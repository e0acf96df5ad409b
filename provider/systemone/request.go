package systemone

import (
	"errors"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hosted"
	"github.com/turnout/turnout/internal/plainjson"
)

// A Request is the body of POST /v1/systemone.
type Request struct {
	Model     string          `json:"model,omitempty"`
	State     turnout.Content `json:"state"`
	Questions Questions       `json:"questions"`
}

// Questions are questions in the API's JSON form: an object by ID, in which
// questions and options keep their order.
type Questions []turnout.Question

type wireQuestion struct {
	Type         turnout.Kind    `json:"type"`
	Instructions turnout.Content `json:"instructions,omitzero"`
	Criteria     any             `json:"criteria,omitempty"`
}

// MarshalJSON implements [encoding/json.Marshaler].
func (qs Questions) MarshalJSON() ([]byte, error) {
	var questions object
	for _, q := range qs {
		criteria, err := encodeCriteria(q)
		if err != nil {
			return nil, err
		}
		questions = append(questions, member{q.ID, wireQuestion{q.Kind, q.Instructions, criteria}})
	}
	return questions.MarshalJSON()
}

// encodeCriteria returns a list for a score, an object for the other kinds, and
// nil if there are no options.
func encodeCriteria(q turnout.Question) (any, error) {
	var levels []turnout.Content
	var labelled object
	for _, option := range q.Options {
		criterion, err := hosted.Criterion(option)
		if err != nil {
			return nil, err
		}
		levels, labelled = append(levels, criterion), append(labelled, member{option.ID, criterion})
	}
	switch {
	case len(q.Options) == 0:
		return nil, nil
	case q.Kind == turnout.Score:
		return levels, nil
	}
	return labelled, nil
}

// UnmarshalJSON implements [encoding/json.Unmarshaler]. It checks the form
// alone; [turnout.Ask] checks the sense.
func (qs *Questions) UnmarshalJSON(data []byte) error {
	*qs = nil
	questions := gjson.ParseBytes(data)
	if !questions.IsObject() {
		return errors.New("questions must be an object")
	}
	for id, wire := range questions.ForEach {
		q, err := decodeQuestion(id.Str, wire)
		if err != nil {
			return fmt.Errorf("question %q: %w", id.Str, err)
		}
		*qs = append(*qs, q)
	}
	return nil
}

func decodeQuestion(id string, wire gjson.Result) (turnout.Question, error) {
	q := turnout.Question{ID: id, Kind: turnout.Kind(wire.Get("type").Str)}
	if instructions := wire.Get("instructions"); instructions.Exists() {
		if err := q.Instructions.UnmarshalJSON([]byte(instructions.Raw)); err != nil {
			return q, fmt.Errorf("instructions: %w", err)
		}
	}
	criteria := wire.Get("criteria")
	switch {
	case criteria.Type == gjson.Null:
		return q, nil
	case criteria.Type != gjson.JSON || criteria.IsArray() != (q.Kind == turnout.Score):
		return q, errors.New("criteria must be an array for a score, and otherwise an object")
	}
	for label, criterion := range criteria.ForEach {
		option := turnout.Option{ID: label.String()}
		if err := option.Description.UnmarshalJSON([]byte(criterion.Raw)); err != nil {
			return q, fmt.Errorf("criterion %q: %w", option.ID, err)
		}
		q.Options = append(q.Options, option)
	}
	return q, nil
}

// An object is a JSON object that keeps its order, which sways a model's pick.
type object []member

type member struct {
	name  string
	value any
}

func (o object) MarshalJSON() ([]byte, error) {
	out, separator := []byte{'{'}, ""
	for _, m := range o {
		name, nameErr := plainjson.Marshal(m.name)
		value, valueErr := plainjson.Marshal(m.value)
		if err := errors.Join(nameErr, valueErr); err != nil {
			return nil, err
		}
		out, separator = fmt.Appendf(out, "%s%s:%s", separator, name, value), ","
	}
	return append(out, '}'), nil
}
