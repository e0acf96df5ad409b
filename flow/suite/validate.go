package suite

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/statechart"
	"github.com/turnout/turnout/internal/spell"
	"github.com/turnout/turnout/internal/yamlfile"
)

// Validate refuses a case that f cannot play, or that cannot fail.
func Validate(f *flow.Flow, cases []Case) error {
	v := newValidator(f, nil)
	for i := range cases {
		if err := v.validate(&cases[i]); err != nil {
			return fmt.Errorf("case %q: %w", cases[i].Name, err)
		}
	}
	return nil
}

// A validator knows the names that a flow has. A case that misspells one would
// test nothing, and might pass.
type validator struct {
	*yamlfile.Source
	flow            *flow.Flow
	values, actions set
	events          set // the stems of the descriptors
}

func newValidator(f *flow.Flow, source *yamlfile.Source) validator {
	v := validator{Source: source, flow: f, values: set{}, actions: set{}, events: set{}}
	for _, name := range f.Names() {
		v.values[name] = true
	}
	def := f.Definition()
	v.learn(def.Root())
	for state := range def.All() {
		v.learn(state)
	}
	return v
}

func (v validator) learn(s *flow.State) {
	actions := slices.Concat(s.Entry, s.Exit)
	for _, t := range slices.Concat(s.To, s.On, s.Always, s.After) {
		actions = append(actions, t.Do...)
		for _, event := range t.Event {
			v.events[statechart.Stem(event)] = true
		}
	}
	for _, action := range actions {
		if action.Name != "" {
			v.actions[action.Name] = true
		}
	}
}

func (v validator) validate(c *Case) error {
	if len(c.Turns) == 0 {
		return v.Errorf(c, `the case has no messages; list them under "turns"`)
	}
	if !slices.ContainsFunc(c.Turns, Step.checksAnything) {
		return v.Errorf(c, `the case checks nothing; give a turn "state", "moved" or "reply_contains"`)
	}
	err := v.start(c)
	for i := range c.Stubs {
		stub := &c.Stubs[i]
		err = cmp.Or(err, v.known(stub, "action", v.actions, stub.Action), v.event(stub, stub.event(), &stub.Data))
	}
	for i := range c.Turns {
		err = cmp.Or(err, v.input(&c.Turns[i]), v.checks(&c.Turns[i]))
	}
	return err
}

func (v validator) start(c *Case) error {
	if c.Start != "" {
		if err := v.flow.CheckState(c.Start); err != nil {
			return v.Errorf(&c.Start, "%w", err)
		}
	}
	now, err := c.clock()
	if err != nil {
		return v.Errorf(&c.Now, "%w", err)
	}
	if err := v.known(&c.Data, "value", v.values, keys(c.Data)...); err != nil || len(c.Data) == 0 {
		return err
	}
	if _, _, err := v.flow.Begin(flow.Start{State: c.Start, Data: c.Data, Now: now}); err != nil {
		return v.Errorf(&c.Data, "%w", err)
	}
	return nil
}

func (v validator) input(s *Step) error {
	switch {
	case s.Say != "" && s.Event+s.Wait != "", s.Event != "" && s.Wait != "":
		return v.Errorf(s, `a turn has only one of "say", "event" and "wait"; make each a turn of its own`)
	case s.Event != "":
		return v.event(&s.Event, s.Event, &s.Data)
	case len(s.Data) > 0:
		return v.Errorf(&s.Data, `a turn's "data" goes with an "event"; add one, or move the data up to the case`)
	case s.Wait != "":
		if _, err := s.delay(); err != nil {
			return v.Errorf(&s.Wait, "%w", err)
		}
	default:
		if err := flow.CheckMessage(s.Say); err != nil {
			return v.Errorf(s, `"say" holds a %w`, err)
		}
	}
	return nil
}

func (v validator) event(place any, name string, data *map[string]any) error {
	heard := v.events[""] || v.events[name]
	for i, r := range name {
		heard = heard || r == '.' && v.events[name[:i]]
	}
	if !heard {
		return v.known(place, "transition on the event", v.events, name)
	}
	return v.known(data, "value", v.values, keys(*data)...)
}

func (v validator) checks(s *Step) error {
	for _, id := range s.State {
		if err := v.flow.CheckState(id); err != nil {
			return v.Errorf(&s.State, "%w", err)
		}
	}
	if slices.Contains(s.ReplyContains, "") {
		return v.Errorf(&s.ReplyContains, "every reply contains the empty text; give some words")
	}
	if _, err := regexp.Compile(s.ReplyMatches); err != nil {
		return v.Errorf(&s.ReplyMatches, "%w; correct the pattern", err)
	}
	return cmp.Or(v.known(&s.Values, "value", v.values, keys(s.Values)...), v.known(&s.Actions, "action", v.actions, s.Actions...))
}

// known refuses the first of names that is not among all, the flow's names of that kind.
func (v validator) known(place any, kind string, all set, names ...string) error {
	for _, name := range names {
		switch {
		case len(all) == 0:
			return v.Errorf(place, "the flow has no %s %q, nor any other; add it to the flow, or remove it here", kind, name)
		case !all[name]:
			return v.Errorf(place, "the flow has no %s %q; %s", kind, name, spell.Advice(name, keys(all)))
		}
	}
	return nil
}

func keys[M ~map[string]V, V any](m M) []string { return slices.Sorted(maps.Keys(m)) }
