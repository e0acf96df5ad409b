package steps

import (
	"strings"
	"sync"

	"github.com/turnout/turnout/internal/lazy"
)

// understand reads one clause. Its kind is unknown if no template fits.
func understand(clause string) instruction {
	in, masked := instruction{text: clause}, mask(clause)
	for _, t := range templates() {
		if len(in.readings) > 0 && t.kind != in.kind {
			break
		}
		// Only a choice is read both with and without its field: "choose Made in Italy".
		if len(in.readings) > 0 && t.joint == nil && t.kind != choose {
			break
		}
		if readings := t.read(clause, masked); readings != nil {
			in.kind, in.readings = t.kind, append(in.readings, readings...)
		}
	}
	return in
}

// templates is compiled on first use, to keep it out of every program's start.
var templates = sync.OnceValue(func() []template { return compile(grammar) })

// A template is a compiled rule. One with a <joint> is read at every place where
// the joint occurs, with head on its left and the other slot on its right.
type template struct {
	kind        kind
	head, joint *lazy.Regexp
	tail        string
}

var (
	slot      = lazy.Compile(`(^|[ )|:?])([TV])\b`)
	jointMark = lazy.Compile(`^(.*) <([^>]+)> ([TV])$`)
)

func compile(rules []rule) []template {
	var compiled []template
	for _, r := range rules {
		t := template{kind: r.kind}
		if parts := jointMark.FindStringSubmatch(r.pattern); parts != nil {
			r.pattern, t.joint, t.tail = parts[1], lazy.Compile(`(?i) (?:`+parts[2]+`) `), parts[3]
		}
		t.head = whole(slot.ReplaceAllString(r.pattern, `$1(?P<$2>.+?)`))
		compiled = append(compiled, t)
	}
	return compiled
}

// whole compiles a pattern that must match all of a text, in any letter case.
func whole(pattern string) *lazy.Regexp { return lazy.Compile(`(?is)^(?:` + pattern + `)$`) }

// anyOf compiles a pattern that may match any whole words of a text.
func anyOf(pattern string) *lazy.Regexp { return lazy.Compile(`(?i)\b(?:` + pattern + `)\b`) }

// maxJoints is more prepositions than one step has.
const maxJoints = 24

// read returns the ways in which the template fits a clause.
func (t template) read(clause, masked string) []reading {
	if t.joint == nil {
		if r, ok := t.readHead(clause, masked); ok {
			return []reading{r}
		}
		return nil
	}
	var readings []reading
	for _, at := range t.joint.FindAllStringIndex(masked, maxJoints) {
		if r, ok := t.readHead(clause, masked[:at[0]]); ok && r.put(t.tail, clause[at[1]:]) {
			readings = append(readings, r)
		}
	}
	return readings
}

func (t template) readHead(clause, masked string) (r reading, ok bool) {
	at := t.head.FindStringSubmatchIndex(masked)
	if at == nil {
		return reading{}, false
	}
	for i, slot := range t.head.SubexpNames() {
		if start, end := at[2*i], at[2*i+1]; slot != "" && start >= 0 && !r.put(slot, clause[start:end]) {
			return reading{}, false
		}
	}
	return r, true
}

// put fills a slot, and reports whether there was more than spaces to fill it with.
func (r *reading) put(slot, text string) bool {
	if text = strings.TrimSpace(text); slot == "T" {
		r.target = text
	} else {
		r.value = text
	}
	return text != ""
}
