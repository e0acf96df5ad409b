package qa

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
)

// note returns the move that stands for an action. For a planned one, it has all
// that [survey.redo] needs; a spelled-out one is found again by its step's words.
func (s survey) note(a agent.Action, planned bool) move {
	m := move{Verb: a.Verb, Secret: a.Secret}
	describe := func(c agent.Control, verb agent.Verb) target {
		if planned {
			return s.pinpoint(c, verb)
		}
		return s.describe(c)
	}
	if m.target = describe(a.Target, a.Verb); a.Onto.ID != "" {
		m.Onto = new(describe(a.Onto, ""))
	}
	switch given, named := s.lookup(a.Name); {
	case a.Verb == agent.Copy || a.Verb == agent.Read:
		m.As = a.Name
	case a.Verb == agent.Upload:
		m.Value = filepath.Base(a.Value)
	case a.Verb == agent.Go && !planned:
		m.Value = s.path(a.Value)
	case named && given == a.Value:
		m.Value = "{" + a.Name + "}"
	default:
		m.Value = s.conceal(a.Value)
	}
	if a.Verb == agent.Copy && planned {
		var inText bool
		m.From, inText = s.sourceOf(a.Value, a.From)
		if fields := keep(s.Controls, func(c agent.Control) bool { return c.Value == a.Value }); !inText && len(fields) > 0 {
			m.target = s.pinpoint(fields[0], "")
		}
	}
	return m
}

// redo returns the action that a planned move now means, if the page has what it needs.
func (s survey) redo(m move, files []string) (a agent.Action, ok bool) {
	a = agent.Action{Verb: m.Verb, Value: s.filled(m.Value), Secret: m.Secret, Name: m.As}
	switch {
	case m.Verb == agent.Copy && m.Role == "":
		a.Value, a.From, ok = s.read(m.From)
		return a, ok
	case m.Verb == agent.Copy:
		field, ok := s.find(m.target, "")
		a.Value = field.Value
		return a, ok && a.Value != ""
	case m.Verb == agent.Upload:
		if i := slices.IndexFunc(files, func(path string) bool { return filepath.Base(path) == m.Value }); i >= 0 {
			a.Value = files[i]
		}
	}
	if a.Target, ok = s.find(m.target, m.Verb); ok && m.Onto != nil {
		a.Onto, ok = s.find(*m.Onto, "")
	}
	return a, ok && (m.Verb != agent.Select || len(a.Target.Choices) == 0 || slices.Contains(a.Target.Choices, a.Value))
}

// same reports whether two moves do the same thing to the same control, so that
// the gate's verdict on one holds for the other. What is typed commits nothing.
func (s survey) same(a, b move) bool {
	alike := func(a, b target) bool {
		return a.Role == b.Role && sameButNumbers(s.filled(a.Name), s.filled(b.Name)) && s.samePath(a.To, b.To)
	}
	return a.Verb == b.Verb && alike(a.target, b.target) && alike(*cmp.Or(a.Onto, &target{}), *cmp.Or(b.Onto, &target{})) &&
		(a.Verb == agent.Type || sameButNumbers(s.filled(a.Value), s.filled(b.Value)))
}

// String describes the move as [agent.Action] would, with names in place of values.
func (m move) String() string {
	control := func(t target) agent.Control {
		return agent.Control{ID: t.Role, Role: cmp.Or(t.Role, agent.RolePage), Name: t.Name, Context: t.In}
	}
	a := agent.Action{Verb: m.Verb, Target: control(m.target), Value: cmp.Or(m.Value, m.As), Secret: m.Secret}
	if m.Onto != nil {
		a.Onto = control(*m.Onto)
	}
	return strings.TrimSuffix(a.String()+" to "+m.To, " to ")
}
