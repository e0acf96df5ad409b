package convert

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

func (r *machineReader) initials(n *sourceNode) []string {
	initial := n.fields["initial"]
	if initial.IsObject() {
		r.noteOthers(n, initial.Map(), []string{"target"})
		initial = initial.Get("target")
	}
	if !initial.Exists() || n.is("parallel") {
		return nil
	}
	child := n.byKey[strings.TrimPrefix(initial.String(), ".")]
	switch child = cmp.Or(n.byKey[initial.String()], child); {
	case child == nil:
		return r.resolve(n, initial)
	case child.own().Get("passing").Bool():
		return r.resolve(child, child.fields["always"].Get("0.target"))
	}
	return []string{child.id}
}

// resolve returns the ids of the states that a target, or a list of them, names from n.
func (r *machineReader) resolve(n *sourceNode, target gjson.Result) (ids []string) {
	for _, ref := range target.Array() {
		if to := r.find(n, ref.String()); to != nil {
			ids = append(ids, to.id)
		} else {
			r.fail(n, "the target %q is not a state; name a sibling, a .child or an #id", ref.String())
		}
	}
	return ids
}

func (r *machineReader) find(n *sourceNode, ref string) *sourceNode {
	keys := splitPath(ref)
	at := cmp.Or(n.parent, n)
	if id, absolute := strings.CutPrefix(keys[0], "#"); absolute {
		if whole := r.byRef[ref[1:]]; whole != nil && (len(keys) > 1 || id == ref[1:]) {
			return whole
		}
		at, keys = r.byRef[id], keys[1:]
	} else if keys[0] == "" && len(keys) > 1 {
		at, keys = n, keys[1:]
	}
	for ; at != nil && len(keys) > 0; keys = keys[1:] {
		at = at.byKey[keys[0]]
	}
	return at
}

// splitPath cuts a target at the dots that no backslash escapes.
func splitPath(ref string) (keys []string) {
	var key []byte
	for i := 0; i < len(ref); i++ {
		switch {
		case ref[i] == '\\' && i+1 < len(ref):
			i++
			key = append(key, ref[i])
		case ref[i] == '.':
			keys, key = append(keys, string(key)), nil
		default:
			key = append(key, ref[i])
		}
	}
	return append(keys, string(key))
}

// restart returns the targets that start n's children afresh.
func (r *machineReader) restart(n *sourceNode) []string {
	ids := r.initials(n)
	if ids == nil && len(n.children) > 0 {
		return []string{n.children[0].id}
	}
	return ids
}

func (n *sourceNode) holds(other *sourceNode) bool {
	for other != nil && other != n {
		other = other.parent
	}
	return other == n
}
