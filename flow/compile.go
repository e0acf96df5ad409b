package flow

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/collect"
	"github.com/turnout/turnout/flow/statechart"
	"github.com/turnout/turnout/internal/expr"
	"github.com/turnout/turnout/internal/yamlfile"
)

const (
	// maxIDLength keeps out a message that was mistaken for a state's name.
	maxIDLength = 200
	// maxDepth is far deeper than anyone can follow a chart.
	maxDepth = 50
)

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
		nodes:     map[*statechart.State]*node{},
		edges:     map[*statechart.Transition]*edge{},
		scope:     &expr.Scope{Types: map[string]expr.Type{}},
		fields:    map[string][]collect.Field{},
		defaults:  map[string]any{},
		threshold: *cmp.Or(def.Threshold, new(DefaultThreshold)),
		generate:  def.Generate,
	}
	if !(f.threshold >= 0 && f.threshold <= 1) {
		return nil, source.Errorf(&def.Threshold, "the threshold is %v; it must be from 0 to 1, such as %v", f.threshold, DefaultThreshold)
	}
	if len(def.States) == 0 {
		return nil, source.Errorf(&def.States, `the flow has no states; add one under "states"`)
	}
	for _, phase := range []func() error{f.addAllStates, f.declareNames, f.connectAll, f.refusePrematurePicks, f.refuseLoops} {
		if err := phase(); err != nil {
			return nil, err
		}
	}
	f.stayID = "stay"
	for f.chart.State(f.stayID) != nil {
		f.stayID += "_here"
	}
	var err error
	f.instructions, err = routingInstructions(def.Instructions, f.stayID)
	return f, err
}

func (f *Flow) addAllStates() error {
	f.nodes[f.chart.Root] = &node{State: f.def.Root()}
	return f.addStates(f.chart.Root, f.def.States, 1)
}

func (f *Flow) addStates(parent *statechart.State, defs []State, depth int) error {
	for i := range defs {
		def := &defs[i]
		kind, err := f.kindOf(def, parent, depth)
		if err != nil {
			return &StateError{def.ID, err}
		}
		state := f.chart.Add(parent, def.ID, kind)
		f.nodes[state] = &node{
			State:  def,
			option: turnout.Option{ID: def.ID, Name: def.Label, Description: criterion(def.When), Examples: examples(def.Examples)},
		}
		if err := f.addStates(state, def.States, depth+1); err != nil {
			return err
		}
		if state.IsLeaf() && len(def.States) > 0 {
			return &StateError{def.ID, f.source.Errorf(def, "%q holds only a history; add a state for it to remember", def.ID)}
		}
	}
	return nil
}

// kindOf returns the kind of state that def describes, if it describes one.
func (f *Flow) kindOf(def *State, parent *statechart.State, depth int) (statechart.Kind, error) {
	leads := len(def.To)+len(def.On)+len(def.Always)+len(def.After)+len(def.States)+len(def.Collect) > 0 || def.Stay.Handoff != nil || def.Parallel
	history := map[string]statechart.Kind{"shallow": statechart.ShallowHistory, "deep": statechart.DeepHistory}[def.History]
	switch {
	case strings.TrimSpace(def.ID) == "" || len(def.ID) > maxIDLength || strings.ContainsFunc(def.ID, unicode.IsControl):
		return 0, f.source.Errorf(def, "%.60q cannot name a state; use one line of at most %d bytes", def.ID, maxIDLength)
	case f.chart.State(def.ID) != nil:
		return 0, f.source.Errorf(def, "state %q is defined twice; rename one", def.ID)
	case depth > maxDepth:
		return 0, f.source.Errorf(def, "state %q is nested more than %d deep", def.ID, maxDepth)
	case def.Final && leads:
		return 0, f.source.Errorf(&def.Final, `state %q is final, so it cannot lead anywhere or hold anything; remove "final" or the rest`, def.ID)
	case def.Final && parent.Kind == statechart.Parallel:
		return 0, f.source.Errorf(&def.Final, "%q is a region, so it cannot be final; put a final state inside it", def.ID)
	case def.History != "" && history == 0:
		return 0, f.source.Errorf(&def.History, `"history" must be shallow or deep`)
	case def.History != "" && (leads || def.Final || def.Reply != "" || len(def.Entry)+len(def.Exit) > 0 || parent.Parent == nil):
		return 0, f.source.Errorf(&def.History, `history %q must stand inside the state that it remembers, with only criteria and "initial"`, def.ID)
	case def.Final:
		return statechart.Final, nil
	case def.Parallel:
		return statechart.Parallel, nil
	}
	return history, nil
}

func (f *Flow) connectAll() error {
	root := f.chart.Root
	if err := cmp.Or(f.connect(root), f.setInitial(root, &f.def.Initial, f.def.InitialAlso)); err != nil {
		return err
	}
	for _, state := range f.chart.States {
		node := f.nodes[state]
		if err := cmp.Or(f.connect(state), f.setInitial(state, &node.Initial, node.InitialAlso), f.furnish(node)); err != nil {
			return &StateError{state.ID, err}
		}
	}
	var err error
	f.nodes[root].stayReply, err = f.template(&f.def.Stay.Reply)
	return err
}

func (f *Flow) setInitial(state *statechart.State, initial *string, also []string) (err error) {
	if state.Initial, err = f.resolveAll(*initial, also, initial); err != nil {
		return err
	}
	within := state
	if state.IsHistory() {
		within = state.Parent
	}
	for _, target := range state.Initial {
		if !within.Contains(target.Parent) || state.Kind == statechart.Parallel || state.IsHistory() && target.IsHistory() {
			return f.source.Errorf(initial, "%q cannot start in %q; name a state inside it, and none for a parallel state", state.ID, target.ID)
		}
	}
	return nil
}

// furnish compiles what a state says and does.
func (f *Flow) furnish(n *node) (err error) {
	var errs [4]error
	n.reply, errs[0] = f.template(&n.Reply)
	n.stayReply, errs[1] = f.template(&n.Stay.Reply)
	n.entry, errs[2] = f.actions(n.Entry)
	n.exit, errs[3] = f.actions(n.Exit)
	n.asks = make([]template, len(n.Collect))
	for i := range n.Collect {
		ask := &n.Collect[i].Ask
		if *ask == "" {
			ask = new(defaultAsk(n.Collect[i]))
		}
		if n.asks[i], err = f.template(ask); err != nil {
			return err
		}
	}
	return cmp.Or(errs[:]...)
}

func (f *Flow) actions(defs []Action) ([]action, error) {
	actions := make([]action, len(defs))
	for i := range defs {
		def := &defs[i]
		if (def.Name == "") == (def.Raise == "") || def.Raise != "" && len(def.With) > 0 {
			return nil, f.source.Errorf(def, `an action has either a "name", with any arguments, or an event to "raise"`)
		}
		actions[i].Action = def
		for j := range def.With {
			value, err := f.scope.Compile(def.With[j].Value)
			if err != nil {
				return nil, f.source.Errorf(&def.With[j], "%w", err)
			}
			actions[i].args = append(actions[i].args, value)
		}
	}
	return actions, nil
}

func criterion(when string) turnout.Content { return turnout.Text(strings.TrimSpace(when)) }

func examples(lists ...[]string) turnout.Examples {
	blank := func(text string) bool { return strings.TrimSpace(text) == "" }
	return turnout.NewExamples(slices.DeleteFunc(slices.Concat(lists...), blank)...)
}
