package app

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/hosted"
	"github.com/turnout/turnout/provider/systemone"
)

// maxNesting is the decision API's limit on objects and arrays within one another.
const maxNesting = 64

// A Violation is one thing wrong with a request, in the decision API's form.
type Violation struct {
	Type string `json:"type"`
	// Loc is the path to the fault, from "body".
	Loc []string `json:"loc"`
	Msg string   `json:"msg"`
}

// Violations are all that keeps a request from being answered.
type Violations []Violation

func (vs Violations) Error() string {
	lines := make([]string, len(vs))
	for i, v := range vs {
		lines[i] = strings.TrimPrefix(strings.Join(v.Loc[1:], ".")+": "+v.Msg, ": ")
	}
	return strings.Join(lines, "\n")
}

func (vs *Violations) add(kind, msg string, loc ...string) {
	const listed = 20 // more would only repeat the first
	if len(*vs) < listed {
		*vs = append(*vs, Violation{kind, slices.Concat([]string{"body"}, loc), msg})
	}
}

// ParseDecision reads a request in the decision API's form, which may leave out
// the model. Its error is [Violations] if the request breaks the schema.
func ParseDecision(body []byte) (req systemone.Request, err error) {
	if err := checkSyntax(body); err != nil {
		return req, err
	}
	root := gjson.ParseBytes(body)
	var faults Violations
	if !root.IsObject() {
		faults.add("dict_type", "the request must be an object with state and questions")
		return req, faults
	}
	for key := range root.ForEach {
		if !slices.Contains([]string{"model", "state", "questions"}, key.Str) {
			return req, fmt.Errorf("%w: it has the field %.80q, and may have only model, state and questions", turnout.ErrBadRequest, key.Str)
		}
	}
	if model := root.Get("model"); model.Exists() && model.Type != gjson.String {
		faults.add("string_type", "must be a string", "model")
	}
	faults.content(root.Get("state"), "state")
	switch questions := root.Get("questions"); {
	case !questions.Exists():
		faults.add("missing", "Field required", "questions")
	case !questions.IsObject():
		faults.add("dict_type", "must be an object with a question under each key", "questions")
	case len(questions.Map()) == 0:
		faults.add("too_short", "must hold a question", "questions")
	default:
		for id, q := range questions.ForEach {
			faults.question(id.Str, q)
		}
	}
	if faults != nil {
		return req, faults
	}
	return req, json.Unmarshal(body, &req)
}

// checkSyntax refuses what is not one JSON value in UTF-8, with no key twice in an object.
func checkSyntax(body []byte) error {
	dec := jsontext.NewDecoder(bytes.NewReader(body))
	for {
		_, err := dec.ReadToken()
		switch {
		case err != nil:
			return Violations{{"json_invalid", []string{"body"}, "this is not valid JSON: " + clip.To(strings.TrimPrefix(err.Error(), "jsontext: "), 200)}}
		case dec.StackDepth() > maxNesting:
			return fmt.Errorf("%w: it is nested more than %d deep; flatten the state", turnout.ErrBadRequest, maxNesting)
		case dec.StackDepth() > 0:
		case len(bytes.TrimSpace(body[dec.InputOffset():])) > 0:
			return Violations{{"json_invalid", []string{"body"}, "this is not valid JSON: more follows the request"}}
		default:
			return nil
		}
	}
}

func (vs *Violations) content(value gjson.Result, loc ...string) {
	if !value.Exists() {
		vs.add("missing", "Field required", loc...)
	} else if value.Type != gjson.String && value.Type != gjson.JSON {
		vs.add("content_type", "must be a string, an object or an array", loc...)
	}
}

func (vs *Violations) question(id string, q gjson.Result) {
	kind := turnout.Kind(q.Get("type").Str)
	if !slices.Contains([]turnout.Kind{turnout.Choice, turnout.Noul, turnout.Score}, kind) {
		vs.add("union_tag_invalid", `must be an object whose type is "choice", "noul" or "score"`, "questions", id)
		return
	}
	at := func(loc ...string) []string { return slices.Concat([]string{"questions", id, string(kind)}, loc) }
	for key, value := range q.ForEach {
		if key.Str == "instructions" && value.Type != gjson.Null {
			vs.content(value, at(key.Str)...)
		} else if !slices.Contains([]string{"type", "instructions", "criteria"}, key.Str) {
			vs.add("extra_forbidden", "a question has only type, instructions and criteria", at(key.Str)...)
		}
	}
	vs.criteria(kind, q.Get("criteria"), at("criteria"))
}

func (vs *Violations) criteria(kind turnout.Kind, criteria gjson.Result, at []string) {
	switch {
	case kind == turnout.Noul && criteria.Type == gjson.Null:
		return
	case !criteria.Exists():
		vs.add("missing", "Field required", at...)
		return
	case kind == turnout.Score && !criteria.IsArray():
		vs.add("list_type", "must be an array of levels, from the lowest up", at...)
		return
	case kind != turnout.Score && !criteria.IsObject():
		vs.add("dict_type", "must be an object", at...)
		return
	}
	var n int
	for label, criterion := range criteria.ForEach {
		n++
		if kind == turnout.Noul && label.Str != turnout.True && label.Str != turnout.False {
			vs.add("extra_forbidden", `a noul's criteria are "true" and "false"`, append(at, label.Str)...)
		} else if kind == turnout.Score || criterion.Type != gjson.Null {
			vs.content(criterion, append(at, label.String())...)
		}
	}
	most := hosted.MaxOptions
	if kind == turnout.Score {
		most = hosted.MaxLevels
	}
	switch {
	case kind == turnout.Noul:
	case n == 0:
		vs.add("too_short", "must not be empty", at...)
	case n > most:
		vs.add("too_long", fmt.Sprintf("has %d entries, and may have %d", n, most), at...)
	}
}
