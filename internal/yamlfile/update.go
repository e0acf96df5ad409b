package yamlfile

import (
	"bytes"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/turnout/turnout/internal/align"
	"github.com/turnout/turnout/internal/lazy"
)

// maxPasses bounds the rounds of editing. One does, unless a change to an anchor
// reaches its aliases; they are put right in the next.
const maxPasses = 12

// Update returns text, which [Decode] must accept, edited so that it decodes to
// what change makes of its value. What does not differ stays byte for byte, and
// comments move with what they stand above or beside.
//
// The result has been decoded and compared. Where that fails, Update returns an
// error rather than a file that says something else or has lost its comments.
func Update[T any](name string, text []byte, version int, change func(old T) T) ([]byte, error) {
	read := func(text []byte) (root *yaml.Node, v T, err error) {
		if root, err = parse(name, text); err == nil {
			_, err = decode(name, root, version, &v)
		}
		return root, v, err
	}
	root, have, err := read(text)
	if err != nil {
		return nil, err
	}
	want := reflect.ValueOf(change(have))
	lost := map[string]bool{}
	for pass := range maxPasses {
		if same(reflect.ValueOf(have), want) {
			return text, nil
		}
		edited := edit(name, text, root, lost, reflect.ValueOf(have), want)
		if pass == 0 && !bytes.HasSuffix(text, []byte("\n")) { // later, a block of text may need its line end
			edited = bytes.TrimSuffix(bytes.TrimSuffix(edited, []byte("\n")), []byte("\r"))
		}
		editedRoot, got, err := read(edited)
		if err == nil {
			text, root, have = edited, editedRoot, got
			continue
		}
		anchor := unknownAnchor.FindStringSubmatch(err.Error())
		if anchor == nil {
			break
		}
		if lost[anchor[1]] = true; len(lost) > maxPasses/3 { // too many to find one by one
			loseAnchors(root, lost)
		}
	}
	return nil, errorAt(name, 0, "this change does not fit the way that the file is written; make it in the file's text")
}

var unknownAnchor = lazy.Compile(`unknown anchor '(.*?)' referenced`)

func loseAnchors(n *yaml.Node, lost map[string]bool) {
	lost[n.Anchor] = true
	for _, child := range n.Content {
		loseAnchors(child, lost)
	}
}

// An editor makes one pass over a file. Aliases of lost anchors are written out.
type editor struct {
	scanner
	writer
}

// edit returns text, with its last line ended, changed from have towards want.
func edit(name string, text []byte, root *yaml.Node, lost map[string]bool, have, want reflect.Value) []byte {
	e := &editor{scanner: scanner{text: string(text), json: IsJSON(name, text), lost: lost}}
	eol := "\n"
	if first, _, _ := strings.Cut(e.text, "\n"); strings.HasSuffix(first, "\r") {
		eol = "\r\n"
	}
	if !strings.HasSuffix(e.text, "\n") {
		e.text += eol
	}
	doc := e.document(root)
	e.writer = e.habits(doc, eol)
	revised, _ := e.revise(doc, nil, have, want)
	return []byte(e.text[:doc.from] + revised + e.text[doc.to:])
}

// revise returns the text with which s, a value in the given collection, says
// want instead of have. It reports false if s must be written afresh.
func (e *editor) revise(s, in *span, have, want reflect.Value) (string, bool) {
	switch kind := want.Kind(); {
	case same(have, want) && !s.dangling:
		return e.text[s.from:s.to], true
	case s.Kind == yaml.AliasNode || isNull(s.Node):
		return "", false
	case kind == reflect.Pointer:
		if want.IsNil() {
			return "", false
		}
		return e.revise(s, in, have.Elem(), want.Elem())
	case kind == reflect.Interface:
		if want.Elem().Kind() != have.Elem().Kind() || want.Elem().Kind() == reflect.Slice {
			return "", false
		}
		return e.revise(s, in, have.Elem(), want.Elem())
	case kind == reflect.Map:
		return e.assemble(s, objectEdits(s, have, want))
	case kind == reflect.Struct && s.Kind == yaml.MappingNode:
		return e.assemble(s, fieldEdits(s, have, want))
	case kind == reflect.Slice && (s.Kind == yaml.SequenceNode || layoutOf(want.Type().Elem()).key >= 0):
		return e.assemble(s, itemEdits(s, have, want))
	case kind == reflect.Slice: // a list of one, written as its item
		if want.Len() != 1 {
			return "", false
		}
		return e.revise(s, in, have.Index(0), want.Index(0))
	}
	n := toNode(want)
	if n.Kind != yaml.ScalarNode {
		return "", false
	}
	return e.rewriteScalar(s, in, n), true
}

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
