package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/turnout/turnout/flow"
)

// Mermaid returns a flow as one file, flow.mmd, holding a Mermaid state diagram.
// The definition must be one that [flow.New] accepts.
func Mermaid(def flow.Definition) (Exported, error) {
	d := &diagram{outline: outlineOf(def), names: map[string]string{"": "any"}}
	states := slices.Collect(def.All())
	for i, s := range states {
		d.names[s.ID] = fmt.Sprint("s", i+1)
	}
	d.line(0, "stateDiagram-v2")
	d.children(d.root, 1)
	if root := d.root; len(root.To)+len(root.On)+len(root.Always)+len(root.After) > 0 || root.Stay.Handoff != nil {
		d.line(1, `state "(any state)" as any`)
		d.arrows(root)
	}
	for _, s := range states {
		d.arrows(s)
	}
	return Exported{
		Files: []File{{"flow.mmd", d.text.String()}},
		Notes: []string{"A diagram leaves out criteria, replies, data and the arguments of actions, and cannot be imported."},
	}, nil
}

type diagram struct {
	outline
	// names holds Mermaid's name for each state, as an id may be any text.
	names map[string]string
	text  strings.Builder
}

func (d *diagram) line(depth int, format string, args ...any) {
	fmt.Fprintf(&d.text, strings.Repeat("  ", depth)+format+"\n", args...)
}

func (d *diagram) children(parent *flow.State, depth int) {
	for i := range parent.States {
		s := &parent.States[i]
		if parent.Parallel && i > 0 {
			d.line(depth, "--")
		}
		d.line(depth, `state "%s" as %s`, mermaidText(caption(s)), d.names[s.ID])
		if len(s.States) > 0 {
			d.line(depth, "state %s {", d.names[s.ID])
			d.children(s, depth+1)
			d.line(depth, "}")
		}
		if s.Final {
			d.line(depth, "%s --> [*]", d.names[s.ID])
		}
	}
	if !parent.Parallel && len(parent.States) > 0 {
		// Naming a deeper state here would move it, so the arrow stops at the child that holds it.
		first := d.byID[initials(parent)[0]]
		for first != nil && d.parent[first] != parent {
			first = d.parent[first]
		}
		d.line(depth, "[*] --> %s", d.names[cmp.Or(first, &parent.States[0]).ID])
	}
}

func caption(s *flow.State) string {
	parts := []string{cmp.Or(s.Label, s.ID)}
	if s.History != "" {
		parts = append(parts, "("+s.History+" history)")
	}
	for _, field := range s.Collect {
		parts = append(parts, "(collect "+field.Name+")")
	}
	if len(s.Entry) > 0 {
		parts = append(parts, "(entry "+actionNames(s.Entry)+")")
	}
	if len(s.Exit) > 0 {
		parts = append(parts, "(exit "+actionNames(s.Exit)+")")
	}
	return strings.Join(parts, " ")
}

func actionNames(actions []flow.Action) string {
	names := make([]string, len(actions))
	for i, action := range actions {
		names[i] = cmp.Or(action.Name, "raise "+action.Raise)
	}
	return strings.Join(names, ", ")
}

func (d *diagram) arrows(s *flow.State) {
	for _, t := range s.To {
		d.arrow(s, "", t)
	}
	for _, t := range s.On {
		d.arrow(s, "on "+strings.Join(t.Event, ", "), t)
	}
	for _, t := range s.Always {
		d.arrow(s, "always", t)
	}
	for _, t := range s.After {
		d.arrow(s, "after "+t.Delay, t)
	}
	if handoff := s.Stay.Handoff; handoff != nil {
		d.arrow(s, "hand-off", flow.Transition{Target: handoff.Target})
	}
	if s.History != "" && s.Initial != "" {
		d.arrow(s, "by default", flow.Transition{Target: s.Initial, Also: s.InitialAlso})
	}
}

func (d *diagram) arrow(s *flow.State, label string, t flow.Transition) {
	if t.If != "" {
		label += " [" + t.If + "]"
	}
	if len(t.Do) > 0 {
		label += " / " + actionNames(t.Do)
	}
	if label != "" {
		label = ": " + mermaidText(label)
	}
	for _, id := range append([]string{cmp.Or(t.Target, s.ID)}, t.Also...) {
		d.line(1, "%s --> %s%s", d.names[s.ID], d.names[id], label)
	}
}

// mermaidText writes as an entity whatever Mermaid could read as syntax, HTML or Markdown.
func mermaidText(text string) string {
	var out strings.Builder
	runes := []rune(strings.Join(strings.Fields(text), " "))
	word := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		// Mermaid takes "direction TB" for a command wherever it stands.
		command := r == ' ' && strings.EqualFold(string(runes[max(0, i-len("direction")):i]), "direction")
		if word(i) || strings.ContainsRune(" .,()/?!'=-", r) && !command || r == '_' && word(i-1) && word(i+1) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}
