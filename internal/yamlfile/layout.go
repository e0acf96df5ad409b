package yamlfile

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// A layout is what a struct's tags say about how it is written.
type layout struct {
	fields     []field
	key, short int // indexes in the struct, or -1
}

type field struct {
	name     string
	index    []int
	optional bool
	nilable  bool   // a list for which empty and absent differ
	style    string // the file tag
}

// The values of a file tag.
const (
	tagKey    = "key"
	tagShort  = "short"
	tagInline = "inline"
	tagSingle = "single"
)

var layouts sync.Map // reflect.Type → *layout

func layoutOf(t reflect.Type) *layout {
	if l, ok := layouts.Load(t); ok {
		return l.(*layout)
	}
	l := &layout{key: -1, short: -1}
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		tag := t.Field(i).Tag
		if t.Field(i).Anonymous && tag == "" {
			for _, f := range layoutOf(t.Field(i).Type).fields {
				f.index = append([]int{i}, f.index...)
				l.fields = append(l.fields, f)
			}
		}
		name, options, _ := strings.Cut(tag.Get("json"), ",")
		switch tag.Get("file") {
		case tagKey:
			l.key = i
			continue
		case tagShort:
			l.short = i
		}
		if name != "" && name != "-" {
			nilable := options == "omitzero" && t.Field(i).Type.Kind() == reflect.Slice
			l.fields = append(l.fields, field{name: name, index: []int{i}, optional: options != "", nilable: nilable, style: tag.Get("file")})
		}
	}
	layouts.Store(t, l)
	return l
}

// Keys returns the keys that a file may give for the struct T.
func Keys[T any]() []string { return layoutOf(reflect.TypeFor[T]()).names() }

func (l *layout) names() []string {
	names := make([]string, len(l.fields))
	for i, f := range l.fields {
		names[i] = f.name
	}
	return names
}

// omits reports whether a file leaves the field out when it holds v.
func (f field) omits(v reflect.Value) bool { return f.optional && f.same(v, reflect.Zero(v.Type())) }

func fingerprint(v reflect.Value) string { return string(appendJSON(nil, toNode(v))) }

func (f field) same(a, b reflect.Value) bool {
	return (!f.nilable || a.IsNil() == b.IsNil()) && same(a, b)
}

// same reports whether two values of one type are written alike. A struct's key
// counts as a part of the list that it is in.
func same(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Pointer:
		return a.IsNil() == b.IsNil() && (a.IsNil() || same(a.Elem(), b.Elem()))
	case reflect.Map, reflect.Interface:
		return fingerprint(a) == fingerprint(b)
	case reflect.Struct:
		return !slices.ContainsFunc(layoutOf(a.Type()).fields, func(f field) bool { return !f.same(a.FieldByIndex(f.index), b.FieldByIndex(f.index)) })
	case reflect.Slice:
		if a.Len() != b.Len() {
			return false
		}
		key := layoutOf(a.Type().Elem()).key
		for i := range a.Len() {
			if !same(a.Index(i), b.Index(i)) || key >= 0 && !same(a.Index(i).Field(key), b.Index(i).Field(key)) {
				return false
			}
		}
		return true
	}
	return a.Equal(b)
}
