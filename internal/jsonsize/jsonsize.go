// Package jsonsize decodes JSON unless that would take many times its size in
// memory. A list of {} does: each takes three bytes to write, and a whole struct to hold.
package jsonsize

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	// JSON may take maxSwelling times its size, and spareBytes more. A mission's log,
	// which is mostly numbers, takes under half of that.
	maxSwelling, spareBytes = 8, 64 << 20
	// harmlessBytes of JSON cannot use up spareBytes, and so are not measured.
	harmlessBytes = 32 << 10
	// mapBytes is the smallest map with an entry, and keyBytes a key's string.
	mapBytes, keyBytes = 336, 16
)

// ErrTooDense marks JSON that was not decoded.
var ErrTooDense = fmt.Errorf("it has so many nearly empty values that it would take over %d MB and %d times its size to read", spareBytes>>20, maxSwelling)

// Unmarshal is [json.Unmarshal], but may fail with [ErrTooDense].
func Unmarshal(text []byte, v any) error {
	if len(text) <= harmlessBytes {
		return json.Unmarshal(text, v)
	}
	return new(Budget).Unmarshal(text, v)
}

// A Budget holds several texts to one limit, as if they were one. The zero value is ready to use.
type Budget struct {
	allowed, spent int
	tokens         jsontext.Decoder
	fields         map[reflect.Type]map[string]reflect.Type
}

// Unmarshal is [json.Unmarshal], but may fail with [ErrTooDense].
func (b *Budget) Unmarshal(text []byte, v any) error {
	b.allowed += maxSwelling * len(text)
	b.tokens.Reset(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	if err := b.value(reflect.TypeOf(v)); errors.Is(err, ErrTooDense) {
		return err
	}
	return json.Unmarshal(text, v) // which also says where JSON is broken
}

// value reads the next value, and counts what it would add to a variable of type t.
func (b *Budget) value(t reflect.Type) error {
	if b.spent > b.allowed+spareBytes {
		return ErrTooDense
	}
	switch next, kind := b.tokens.PeekKind(), t.Kind(); {
	case next != 'n' && kind == reflect.Pointer:
		return b.element(t.Elem())
	case next == '[' && (kind == reflect.Slice || kind == reflect.Interface):
		return b.until(']', func() error { return b.element(elementOf(t)) })
	case next == '{' && (kind == reflect.Map || kind == reflect.Interface):
		b.spent += mapBytes
		return b.until('}', func() error {
			b.spent += keyBytes
			return cmp.Or(b.tokens.SkipValue(), b.element(elementOf(t)))
		})
	case next == '{' && kind == reflect.Struct:
		return b.until('}', func() error { return b.field(t) })
	}
	return b.tokens.SkipValue()
}

// element is [Budget.value] for a variable that is yet to be made.
func (b *Budget) element(t reflect.Type) error {
	b.spent += int(t.Size())
	return b.value(t)
}

func elementOf(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Interface {
		return t
	}
	return t.Elem()
}

// until reads a list or an object, and calls entry for each of its entries.
func (b *Budget) until(end jsontext.Kind, entry func() error) error {
	_, err := b.tokens.ReadToken()
	for err == nil && b.tokens.PeekKind() != end {
		err = entry()
	}
	if err == nil {
		_, err = b.tokens.ReadToken()
	}
	return err
}

func (b *Budget) field(of reflect.Type) error {
	name, err := b.tokens.ReadToken()
	if err != nil {
		return err
	}
	if t := b.fieldsOf(of)[fold(name.String())]; t != nil {
		return b.value(t)
	}
	return b.tokens.SkipValue()
}

// fieldsOf returns the types of a struct's fields, by their folded names in JSON.
func (b *Budget) fieldsOf(t reflect.Type) map[string]reflect.Type {
	if fields, ok := b.fields[t]; ok {
		return fields
	}
	fields := map[string]reflect.Type{}
	for _, f := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if f.IsExported() {
			fields[fold(cmp.Or(name, f.Name))] = f.Type
		}
	}
	if b.fields == nil {
		b.fields = map[reflect.Type]map[string]reflect.Type{}
	}
	b.fields[t] = fields
	return fields
}

// fold makes alike the names that [json.Unmarshal] takes for one.
func fold(name string) string { return strings.ToLower(strings.ToUpper(name)) }
