package yamlfile

import (
	"bytes"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/turnout/turnout/internal/lazy"
)

// maxPasses bounds the rounds of editing. One does, unless a change to an anchor
// reaches its aliases; they are put right in the next.
const maxPasses = 12

// Update returns text, which [Decode] must accept, edited so that it decodes to
// what change makes of its value. What does not differ stays byte for byte, and
// comments move with what they stand above or beside, even to another parent.
//
// The result has been decoded and compared. Where that fails, Update returns an
// error rather than a file that says something else or has lost its comments.
func Update[T any](name string, text []byte, version int, change func(old T) T) ([]byte, error) {
	u := updater[T]{name: name, version: version}
	old, err := u.read(text)
	if err != nil {
		return nil, err
	}
	u.want = reflect.ValueOf(change(old.value))
	updated, ok := u.reach(old)
	if !ok {
		return nil, errorAt(name, 0, "this change does not fit the way that the file is written; make it in the file's text")
	}
	return u.withMovedComments(old, updated).text, nil
}

// An updater edits a file of type T until it says what is wanted.
type updater[T any] struct {
	name    string
	version int
	want    reflect.Value
}

// A draft is a file's text at some point of an update, and what it says.
type draft[T any] struct {
	text  []byte
	root  *yaml.Node
	value T
}

func (u updater[T]) read(text []byte) (d draft[T], err error) {
	d.text = text
	if d.root, err = parse(u.name, text); err == nil {
		_, err = decode(u.name, d.root, u.version, &d.value)
	}
	return d, err
}

// reach edits a draft, and reports whether it then says what is wanted.
func (u updater[T]) reach(d draft[T]) (draft[T], bool) {
	lost := map[string]bool{}
	for pass := range maxPasses {
		have := reflect.ValueOf(d.value)
		if same(have, u.want) {
			return d, true
		}
		edited := edit(newScanner(u.name, d.text, lost), d.root, have, u.want)
		if pass == 0 && !bytes.HasSuffix(d.text, []byte("\n")) { // later, a block of text may need its line end
			edited = bytes.TrimSuffix(bytes.TrimSuffix(edited, []byte("\n")), []byte("\r"))
		}
		next, err := u.read(edited)
		if err == nil {
			d = next
			continue
		}
		anchor := unknownAnchor.FindStringSubmatch(err.Error())
		if anchor == nil {
			break
		}
		if lost[anchor[1]] = true; len(lost) > maxPasses/3 { // too many to find one by one
			loseAnchors(d.root, lost)
		}
	}
	return d, false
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
func edit(s scanner, root *yaml.Node, have, want reflect.Value) []byte {
	e := &editor{scanner: s}
	doc := e.document(root)
	e.writer = e.habits(doc)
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
		if s.bracketed && in != nil && !in.bracketed && becomesParent(have, want) && !strings.Contains(e.text[s.from:s.to], "#") {
			return "", false // its children get lines of their own, which have room for their comments
		}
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
