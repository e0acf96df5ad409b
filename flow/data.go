package flow

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/turnout/turnout/internal/expr"
	"github.com/turnout/turnout/internal/spell"
)

// maxDataBytes bounds what the application supplies at once, as a conversation carries it from then on.
const maxDataBytes = 256 << 10

var dataTypes = []string{string(expr.Text), string(expr.Number), string(expr.Bool), string(expr.List), string(expr.Object)}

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
			f.fields[field.Name] = append(f.fields[field.Name], *field)
		}
	}
	f.scope.Types[expr.Known], f.scope.Types[expr.Active] = expr.List, expr.List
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
		return f.source.Errorf(d, "the default of %q is not %s in JSON", d.Name, t.Phrase())
	}
	f.defaults[d.Name] = value
	return nil
}

func (f *Flow) declare(name string, t expr.Type) error {
	if !expr.IsName(name) {
		return fmt.Errorf("%q cannot name a value; use letters, digits and underscores, and no word of CEL's own", name)
	}
	if other, declared := f.scope.Types[name]; declared && other != t {
		return fmt.Errorf("%q is %s here and %s elsewhere; rename one", name, t.Phrase(), other.Phrase())
	}
	f.scope.Types[name] = t
	return nil
}

// Names returns the names of the flow's data and collected values, sorted.
func (f *Flow) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.scope.Types)), func(name string) bool { return !f.declares(name) })
}

func (f *Flow) declares(name string) bool {
	return f.scope.Types[name] != "" && name != expr.Known && name != expr.Active
}

func (f *Flow) checkName(name string) error {
	if f.declares(name) {
		return nil
	}
	if names := f.Names(); len(names) > 0 {
		return fmt.Errorf("%q is not collected or declared; %s", name, spell.Advice(name, names))
	}
	return fmt.Errorf(`%q is not declared; add it under "data"`, name)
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
	for _, name := range slices.Sorted(maps.Keys(given)) {
		switch value := given[name]; {
		case !f.declares(name):
		case value == nil:
			delete(out, name)
		default:
			if out[name], err = f.accept(name, value); err != nil {
				return nil, fmt.Errorf("%w: %w", ErrBadEvent, err)
			}
		}
	}
	return out, nil
}

// accept returns what the application supplied for a name, as the conversation keeps it.
// A value that is collected too must be one that some state could have collected.
func (f *Flow) accept(name string, value any) (_ any, err error) {
	if want, got := f.scope.Types[name], expr.TypeOf(value); got != want {
		return nil, fmt.Errorf("%q must be %s, not %s", name, want.Phrase(), got.Phrase())
	}
	for _, field := range f.fields[name] {
		var accepted any
		if accepted, err = field.Accept(value); err == nil {
			return accepted, nil
		}
	}
	return value, err
}
