package yamlfile

import (
	"maps"
	"reflect"
	"slices"

	"go.yaml.in/yaml/v4"

	"github.com/turnout/turnout/internal/align"
)

// A partEdit is one part of a collection as it is to be.
type partEdit struct {
	source     int // the index of the part that it comes from, or -1
	key        string
	have, want reflect.Value // not valid for a part that is kept whatever it holds
	field      field
}

func (p partEdit) node() *yaml.Node {
	if p.field.omits(p.want) { // written only to override what is merged in
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	}
	return styled(toNode(p.want), p.field.style)
}

// fieldEdits keeps a mapping's keys in their order, and puts a new one after the
// key that precedes it in the struct.
func fieldEdits(s *span, have, want reflect.Value) []partEdit {
	var edits []partEdit
	unmerged := false
	for i, p := range s.parts {
		if isMerge(p) && p.value.dangling {
			unmerged = true
			continue
		}
		edits = append(edits, partEdit{source: i, key: p.key.Value})
	}
	next := 0
	for next < len(edits) && (edits[next].key == "$schema" || edits[next].key == "<<") {
		next++
	}
	for _, f := range layoutOf(want.Type()).fields {
		edit := partEdit{source: -1, key: f.name, have: have.FieldByIndex(f.index), want: want.FieldByIndex(f.index), field: f}
		changed, omitted := !f.same(edit.have, edit.want), f.omits(edit.want)
		switch i := slices.IndexFunc(edits, func(e partEdit) bool { return e.key == f.name }); {
		case i >= 0 && changed && omitted:
			edits = slices.Delete(edits, i, i+1)
			if i < next {
				next--
			}
		case i >= 0:
			edit.source = edits[i].source
			edits[i], next = edit, i+1
		case unmerged && !omitted, changed && !unmerged:
			edits = slices.Insert(edits, next, edit)
			next++
		}
	}
	return edits
}

func isMerge(p part) bool { return p.key != nil && p.key.Tag == "!!merge" }

// itemEdits finds the part that each wanted item comes from, if any does.
func itemEdits(s *span, have, want reflect.Value) []partEdit {
	var sources []int // by index in have; items that are merged in come last, and have none
	for i, p := range s.parts {
		if empty := p.key == nil && isNull(p.value.Node) && p.value.Value == ""; !empty && !isMerge(p) {
			sources = append(sources, i)
		}
	}
	layout := layoutOf(want.Type().Elem())
	pairs := align.New(len(sources), want.Len())
	by := func(mark func(item reflect.Value) string) {
		pairs.By(func(i int) string { return mark(have.Index(i)) }, func(i int) string { return mark(want.Index(i)) })
	}
	if layout.key >= 0 {
		by(func(item reflect.Value) string { return item.Field(layout.key).String() })
	}
	by(fingerprint)
	for _, f := range layout.fields { // an item that was edited, or renamed, is known by what it kept
		by(func(item reflect.Value) string {
			if v := item.FieldByIndex(f.index); !f.omits(v) && v.Kind() != reflect.Bool {
				return fingerprint(v)
			}
			return ""
		})
	}
	for _, f := range layout.fields { // or, if all that changed too, by the first item that it holds
		by(func(item reflect.Value) string { return firstKey(item.FieldByIndex(f.index)) })
	}
	if layout.key < 0 {
		pairs.ByPlace()
	}

	edits := make([]partEdit, want.Len())
	for i, from := range pairs.From {
		edits[i] = partEdit{source: -1, want: want.Index(i)}
		if from >= 0 {
			edits[i].source, edits[i].have = sources[from], have.Index(from)
		}
		if layout.key >= 0 {
			edits[i].key = want.Index(i).Field(layout.key).String()
		}
	}
	return edits
}

// firstKey returns the key of a list's first item, or "" if v has none.
func firstKey(v reflect.Value) string {
	if v.Kind() != reflect.Slice || v.Len() == 0 {
		return ""
	}
	if key := layoutOf(v.Type().Elem()).key; key >= 0 {
		return v.Index(0).Field(key).String()
	}
	return ""
}

// objectEdits keeps a mapping's keys in their order, and puts new ones last.
func objectEdits(s *span, have, want reflect.Value) []partEdit {
	var edits []partEdit
	add := func(source int, name string) {
		if key := reflect.ValueOf(name); want.MapIndex(key).IsValid() {
			edits = append(edits, partEdit{source: source, key: name, have: have.MapIndex(key), want: want.MapIndex(key), field: field{style: tagInline}})
		}
	}
	written := map[string]bool{}
	for i, p := range s.parts {
		add(i, p.key.Value)
		written[p.key.Value] = true
	}
	for _, name := range slices.Sorted(maps.Keys(want.Interface().(map[string]any))) {
		if !written[name] {
			add(-1, name)
		}
	}
	return edits
}
