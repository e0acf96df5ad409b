package flow

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/statechart"
	"github.com/turnout/turnout/internal/yamlfile"
)

// maxIDLength keeps out a message that was mistaken for a state's name.
const maxIDLength = 200

// A StateError is a mistake in the definition of one state. It reads as Err does.
type StateError struct {
	State string
	Err   error
}

func (e *StateError) Error() string { return e.Err.Error() }

func (e *StateError) Unwrap() error { return e.Err }

// compile builds the chart that def describes, and stops at the first thing
// that could not run. What would run but looks unintended is for [Flow.Check].
func compile(def *Definition, source *yamlfile.Source) (*Flow, error) {
	f := &Flow{
		def:       def,
		source:    source,
		name:      def.Name,
		chart:     statechart.New(),
		nodes:     make(map[*statechart.State]*node, len(def.States)+1),
		edges:     map[*statechart.Transition]edge{},
		threshold: *cmp.Or(def.Threshold, new(DefaultThreshold)),
		generate:  def.Generate,
	}
	if !(f.threshold >= 0 && f.threshold <= 1) {
		return nil, source.Errorf(&def.Threshold, "the threshold is %v; it must be from 0 to 1, such as %v", f.threshold, DefaultThreshold)
	}
	if len(def.States) == 0 {
		return nil, source.Errorf(&def.States, `the flow has no states; add one under "states"`)
	}
	for i := range def.States {
		if err := f.addState(&def.States[i]); err != nil {
			return nil, &StateError{def.States[i].ID, err}
		}
	}

	root := f.chart.Root
	f.nodes[root] = &node{State: &State{To: def.To, Stay: def.Stay}}
	if err := f.connect(root); err != nil {
		return nil, err
	}
	for _, state := range root.Children {
		if err := f.connect(state); err != nil {
			return nil, &StateError{state.ID, err}
		}
	}

	var err error
	if root.Initial, err = f.resolve(cmp.Or(def.Initial, def.States[0].ID), &def.Initial); err != nil {
		return nil, err
	}
	f.stayID = "stay"
	for f.chart.State(f.stayID) != nil {
		f.stayID += "_here"
	}
	f.instructions, err = routingInstructions(def.Instructions, f.stayID)
	return f, err
}

func (f *Flow) addState(def *State) error {
	switch {
	case strings.TrimSpace(def.ID) == "" || len(def.ID) > maxIDLength || strings.ContainsFunc(def.ID, unicode.IsControl):
		return f.source.Errorf(def, "%.60q cannot name a state; use one line of at most %d characters", def.ID, maxIDLength)
	case f.chart.State(def.ID) != nil:
		return f.source.Errorf(def, "state %q is defined twice; rename one", def.ID)
	case def.Final && (len(def.To) > 0 || def.Stay.Handoff != nil):
		return f.source.Errorf(&def.Final, `state %q is final, so it cannot lead anywhere; remove "final" or its destinations`, def.ID)
	}
	state := f.chart.Add(def.ID)
	state.Final = def.Final
	f.nodes[state] = &node{
		State:  def,
		option: turnout.Option{ID: def.ID, Name: def.Label, Description: criterion(def.When), Examples: examples(def.Examples)},
	}
	return nil
}

// connect adds the transitions and the hand-off that leave source.
func (f *Flow) connect(source *statechart.State) error {
	node := f.nodes[source]
	listed := make(map[*statechart.State]bool, len(node.To))
	for i := range node.To {
		def := &node.To[i]
		target, err := f.resolve(def.Target, def)
		if err != nil {
			return err
		}
		if listed[target] {
			return f.source.Errorf(def, "%q is listed twice as a destination; merge the two", def.Target)
		}
		listed[target] = true
		f.edges[source.Connect(target)] = edge{Transition: def, option: f.nodes[target].optionVia(def)}
	}

	if def := node.Stay.Handoff; def != nil {
		at := f.placeOf(&def.After, &def.Target)
		if def.After < 1 {
			return f.source.Errorf(at, `a hand-off needs "after", the number of stays in a row, of 1 or more`)
		}
		target, err := f.resolve(def.Target, f.placeOf(&def.Target, at))
		if err != nil {
			return err
		}
		node.handoff = &statechart.Transition{Source: source, Target: target}
	}
	return nil
}

// placeOf returns field if the file sets it, and otherwise fallback.
func (f *Flow) placeOf(field, fallback any) any {
	if f.source.Line(field) == 0 {
		return fallback
	}
	return field
}

// resolve returns the state called id, which the file mentions at the given place.
func (f *Flow) resolve(id string, place any) (*statechart.State, error) {
	if id == "" {
		return nil, f.source.Errorf(place, `"target" is missing; name the state to move to`)
	}
	if err := f.CheckState(id); err != nil {
		return nil, f.source.Errorf(place, "%w", err)
	}
	return f.chart.State(id), nil
}

// optionVia returns how the state is offered on the way t.
func (n *node) optionVia(t *Transition) turnout.Option {
	option := n.option
	switch when := criterion(t.When); {
	case !when.IsZero():
		option.Description, option.Examples = when, examples(t.Examples)
	case len(t.Examples) > 0:
		option.Examples = examples(t.Examples, n.Examples)
	}
	return option
}

func criterion(when string) turnout.Content { return turnout.Text(strings.TrimSpace(when)) }

func examples(lists ...[]string) turnout.Examples {
	blank := func(text string) bool { return strings.TrimSpace(text) == "" }
	return turnout.NewExamples(slices.DeleteFunc(slices.Concat(lists...), blank)...)
}
