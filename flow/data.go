package flow

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/expr"
	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/spell"
)

// maxDataBytes bounds what the application supplies at once, as a conversation carries it from then on.
const maxDataBytes = 256 << 10

// The names that every expression has.
const (
	knownName  = "known"
	activeName = "active"
)

var (
	dataTypes = []string{string(expr.Text), string(expr.Number), string(expr.Bool), string(expr.List), string(expr.Object)}
	valueName = lazy.Compile(`^[A-Za-z_]\w*$`)
	// reservedNames are ours and CEL's.
	reservedNames = strings.Fields(knownName + " " + activeName + " true false null in as break const continue else for function if import " +
		"let loop package namespace return var void while bool bytes double int list map string type uint null_type")
)

// declareNames gives the expressions their scope: the data, and every collected value.
func (f *Flow) declareNames() error {
	for i := range f.def.Data {
		if err := f.declareDatum(&f.def.Data[i]); err != nil {
			return err
		}
	}
	for state := range f.def.All() {
		for i := range state.Collect {
			field, t := &state.Collect[i], expr.Text
			if field.Numeric() {
				t = expr.Number
			}
			err := field.Check()
			if err == nil {
				err = f.declare(field.Name, t)
			}
			if err != nil {
				return &StateError{state.ID, f.source.Errorf(field, "%w", err)}
			}
			f.fields[field.Name] = *field
		}
	}
	f.scope.Types[knownName], f.scope.Types[activeName] = expr.List, expr.List
	return nil
}

func (f *Flow) declareDatum(d *Datum) error {
	if !slices.Contains(dataTypes, d.Type) {
		return f.source.Errorf(d, "%q is not a type of data; %s", d.Type, spell.Advice(d.Type, dataTypes))
	}
	t := expr.Type(d.Type)
	if err := f.declare(d.Name, t); err != nil {
		return f.source.Errorf(d, "%w", err)
	}
	if d.Default == "" {
		return nil
	}
	var value any = d.Default
	if t != expr.Text && (json.Unmarshal([]byte(d.Default), &value) != nil || expr.TypeOf(value) != t) {
		return f.source.Errorf(d, "the default of %q is not a %s in JSON", d.Name, t)
	}
	f.defaults[d.Name] = value
	return nil
}

func (f *Flow) declare(name string, t expr.Type) error {
	if !valueName.MatchString(name) || slices.Contains(reservedNames, name) {
		return fmt.Errorf("%q cannot name a value; use letters, digits and underscores, and no word of CEL's own", name)
	}
	if other, declared := f.scope.Types[name]; declared && other != t {
		return fmt.Errorf("%q is a %s here and a %s elsewhere; rename one", name, t, other)
	}
	f.scope.Types[name] = t
	return nil
}

// Names returns the names of the flow's data and collected values, sorted.
func (f *Flow) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.scope.Types)), func(name string) bool { return name == knownName || name == activeName })
}

func (f *Flow) checkName(name string) error {
	names := f.Names()
	switch {
	case slices.Contains(names, name):
		return nil
	case len(names) == 0:
		return fmt.Errorf(`%q is not declared; add it under "data"`, name)
	}
	return fmt.Errorf("%q is not collected or declared; %s", name, spell.Advice(name, names))
}

// merged returns values with the declared keys of data in them. A null clears its name.
func (f *Flow) merged(values, data map[string]any) (map[string]any, error) {
	if len(data) == 0 {
		return values, nil
	}
	// Through JSON, so that values are the same before and after a conversation is stored.
	text, err := json.Marshal(data)
	if err != nil || len(text) > maxDataBytes {
		return nil, fmt.Errorf("%w: its data must be JSON of at most %d KB", ErrBadEvent, maxDataBytes>>10)
	}
	var given map[string]any
	if err := json.Unmarshal(text, &given); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrBadEvent, err)
	}
	out := map[string]any{}
	maps.Copy(out, values)
	for _, name := range f.Names() {
		switch value, isGiven := given[name]; {
		case !isGiven:
		case value == nil:
			delete(out, name)
		case expr.TypeOf(value) != f.scope.Types[name]:
			return nil, fmt.Errorf("%w: %q must be a %s, not a %s", ErrBadEvent, name, f.scope.Types[name], expr.TypeOf(value))
		default:
			out[name] = value
		}
	}
	return out, nil
}
