package yamlfile

import (
	"bytes"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v4"
)

// maxMoveRounds is how deep moves may lie inside other moves and keep their comments.
const maxMoveRounds = 3

// withMovedComments returns updated with the comments that the items of a tree had in old.
// To the editor, an item that has moved to another parent is one deleted and one
// new, so its old lines are put in place of the new, and edited there.
// If they do not fit where the items now are, it returns updated as it is.
func (u updater[T]) withMovedComments(old, updated draft[T]) draft[T] {
	for _, tree := range layoutOf(u.want.Type()).fields {
		if !isTree(u.want.FieldByIndex(tree.index).Type()) {
			continue
		}
		for round := 0; round < maxMoveRounds && bytes.Count(old.text, []byte("#")) > bytes.Count(updated.text, []byte("#")); round++ {
			text := u.outline(updated, tree.name).withLinesOf(u.outline(old, tree.name))
			if text == nil {
				break
			}
			next, err := u.read(text)
			if err != nil {
				break
			}
			if next, ok := u.reach(next); ok {
				updated = next
			}
		}
	}
	return updated
}

// isTree reports whether a list's items have keys and hold lists like it, as a flow's states do.
func isTree(list reflect.Type) bool {
	return list.Kind() == reflect.Slice && layoutOf(list.Elem()).key >= 0 && childrenOf(list.Elem()) != nil
}

// childrenOf returns the index of the field in which a struct holds others of its type, or nil.
func childrenOf(item reflect.Type) []int {
	for _, f := range layoutOf(item).fields {
		if t := item.FieldByIndex(f.index).Type; t.Kind() == reflect.Slice && t.Elem() == item {
			return f.index
		}
	}
	return nil
}

// becomesParent reports whether a struct gains its first children.
func becomesParent(have, want reflect.Value) bool {
	children := childrenOf(want.Type())
	return children != nil && have.FieldByIndex(children).Len() == 0 && want.FieldByIndex(children).Len() > 0
}

// An outline is the items of a tree that have lines of their own, in the order of the text.
type outline struct {
	scanner
	items []treeItem
}

type treeItem struct {
	key, parent string
	// from and to bound its lines, with the comments that touch it above.
	from, to, column int
}

func (u updater[T]) outline(d draft[T], tree string) *outline {
	o := &outline{scanner: newScanner(u.name, d.text, nil)}
	o.add(o.document(d.root), "", tree)
	return o
}

// add adds the items that holder has under the key tree, and theirs.
func (o *outline) add(holder *span, parent, tree string) {
	for _, entry := range holder.parts {
		list := entry.value
		if entry.key == nil || entry.key.Value != tree || list.Kind != yaml.MappingNode || list.bracketed {
			continue
		}
		for _, p := range list.parts {
			_, comments := o.above(p)
			o.items = append(o.items, treeItem{p.key.Value, parent, o.lineStart(p.start) - len(comments), p.end, list.column})
			o.add(p.value, p.key.Value, tree)
		}
	}
}

// withLinesOf returns o's text, in which each item that has lost comments on its
// way from another parent has the lines that it had in old. It returns nil if none has.
func (o *outline) withLinesOf(old *outline) []byte {
	before := make(map[string]treeItem, len(old.items))
	for _, item := range old.items {
		before[item.key] = item
	}
	var out []byte
	done := 0
	for _, item := range o.items {
		was, existed := before[item.key]
		lines := old.text[was.from:was.to]
		if existed && was.parent != item.parent && item.from >= done && strings.Count(lines, "#") > strings.Count(o.text[item.from:item.to], "#") {
			out = append(append(out, o.text[done:item.from]...), shifted(lines, item.column-was.column)...)
			done = item.to
		}
	}
	if out == nil {
		return nil
	}
	return append(out, o.text[done:]...)
}

// shifted indents lines by so many more columns, or fewer.
func shifted(lines string, columns int) string {
	var out strings.Builder
	for line := range strings.Lines(lines) {
		text := strings.TrimLeft(line, " ")
		if strings.Trim(line, "\r\n") != "" {
			out.WriteString(strings.Repeat(" ", max(len(line)-len(text)+columns, 0)))
		}
		out.WriteString(text)
	}
	return out.String()
}
