package steps

import (
	"cmp"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
)

var (
	// listJoint separates names that share a verb: "Red, Green and Blue".
	listJoint = lazy.Compile(`(?i),? and |, `)
	// pathJoint separates a menu from its item: "File > Save".
	pathJoint = lazy.Compile(`->|[>→»›]`)
)

// rejoin makes one step of two if the words between them are part of a name: "Save and close".
func (p *policy) rejoin(pool []agent.Control) bool {
	if len(p.todo) < 2 || p.todo[1].joint == "" {
		return false
	}
	in := p.todo[0]
	joined := understand(in.text + p.todo[1].joint + p.todo[1].text)
	if joined.kind != in.kind {
		return false
	}
	r := joined.readings[len(joined.readings)-1]
	c, err := p.match(pool, byName, cmp.Or(r.target, r.value))
	if verb, _, _ := strings.Cut(p.todo[1].text, " "); isAbsent(err) || !hasAll(words(c.Name), words(verb)) {
		return false
	}
	in.text, in.readings = joined.text, []reading{r}
	p.todo = slices.Replace(p.todo, 0, 2, in)
	return true
}

// unlist makes a step of each name in a list or a path, unless the whole list is one name.
// At least the first must be on the page.
func (p *policy) unlist(in instruction, pool []agent.Control, list string, each func(name string) reading) bool {
	names := cutAt(list, pathJoint)
	isPath := len(names) > 1
	if !isPath {
		names = cutAt(list, listJoint)
	}
	if len(names) < 2 {
		return false
	}
	if p.present(pool, verbatim, list) {
		return false
	}
	if !p.present(pool, exactly, names[0]) {
		return false
	}
	var steps []instruction
	for i, name := range names {
		if isPath && i+1 < len(names) {
			steps = append(steps, in.as(unfold, reading{name, names[i+1]}))
		} else {
			step := in.as(in.kind, each(name))
			step.listed = i > 0 && !isPath
			steps = append(steps, step)
		}
	}
	p.rewrite(steps...)
	return true
}
