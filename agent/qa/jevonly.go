package qa

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/spell"
	"github.com/turnout/turnout/internal/yamlfile"
)

var errJSONLines = errors.New("cases cannot be added to a JSON Lines suite; choose a YAML one")

// isJSONLines reports whether a suite is JevOnly's, which may have any name.
func isJSONLines(path string, text []byte) bool {
	for line := range bytes.Lines(text) {
		if !isComment(line) {
			return strings.EqualFold(filepath.Ext(path), ".jsonl") || json.Valid(line) && fieldsOf(line)["goal"].Exists()
		}
	}
	return false
}

// fieldsOf returns the fields of a JSON object by their names in lower case, as
// package json matches them. Otherwise "Facts" would be passed over in silence.
func fieldsOf(object []byte) map[string]gjson.Result {
	fields := map[string]gjson.Result{}
	for name, value := range gjson.ParseBytes(object).ForEach {
		fields[strings.ToLower(name.Str)] = value
	}
	return fields
}

func isComment(line []byte) bool {
	line = bytes.TrimSpace(line)
	return len(line) == 0 || line[0] == '#'
}

// parseJevOnly reads a case from each line.
func parseJevOnly(path string, text []byte) (*Suite, error) {
	if err := yamlfile.CheckSize(path, text); err != nil {
		return nil, err
	}
	s, number := &Suite{Version: Version}, 0
	for line := range bytes.Lines(text) {
		if number++; isComment(line) {
			continue
		}
		c, err := jevOnlyCase(line)
		if c.Line = number; err == nil {
			err = c.validate(unplaced)
		}
		if err != nil {
			return nil, &yamlfile.Error{File: path, Line: c.Line, Err: err}
		}
		s.Cases = append(s.Cases, c)
	}
	return s, s.validate(func(at any, format string, args ...any) error {
		mistake := &yamlfile.Error{File: path, Err: fmt.Errorf(format, args...)}
		if c, ok := at.(*Case); ok {
			mistake.Line = c.Line
		}
		return mistake
	})
}

// jevOnlyCase reads one line. As there, other keys are ignored, except among the checks.
func jevOnlyCase(line []byte) (c Case, err error) {
	var in struct {
		Start, Goal  string
		Thresholds   Thresholds
		Irreversible agent.Permission
	}
	if err := json.Unmarshal(line, &in); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
			return c, fmt.Errorf("%q cannot be a %s", strings.ToLower(wrong.Field), wrong.Value)
		}
		return c, fmt.Errorf("each line must be one case, as a JSON object: %w", err)
	}
	object := fieldsOf(line)
	c.Name, c.Start, c.Task = object["id"].String(), literal(in.Start), in.Goal
	c.MaxSteps, c.Thresholds, c.Irreversible = int(object["max_steps"].Int()), in.Thresholds, folded(in.Irreversible)
	if c.Name == "" || c.Start == "" || strings.TrimSpace(c.Task) == "" {
		return c, errors.New(`a case needs "id", "start" and "goal"`)
	}
	for _, key := range []string{"facts", "expect"} {
		if part := object[key]; part.Type != gjson.Null && !part.IsObject() {
			return c, fmt.Errorf("%q must be a JSON object", key)
		}
	}
	for name, value := range object["facts"].ForEach {
		text := value.String()
		if value.Type == gjson.Number {
			text = value.Raw // 1.10 is typed as it was written
		}
		c.Facts = append(c.Facts, Fact{Name: name.String(), Value: literal(text)})
	}
	for key, values := range object["expect"].ForEach {
		for _, value := range values.Array() {
			err = cmp.Or(err, c.Expect.addJevOnly(key.String(), literal(value.String())))
		}
	}
	return c, err
}

func (c *Checks) addJevOnly(key, text string) error {
	switch strings.ToLower(key) {
	case "url_contains":
		c.URL = append(c.URL, text)
	case "text":
		c.Text = append(c.Text, text)
	case "answer":
		c.Answer = append(c.Answer, text)
	case "selected":
		c.Controls = append(c.Controls, ControlCheck{Name: text, Is: "selected"})
	default:
		return fmt.Errorf("%q is not a check; %s", key, spell.Advice(key, []string{"url_contains", "text", "selected", "answer"}))
	}
	return nil
}
