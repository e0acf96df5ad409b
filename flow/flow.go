package flow

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow/collect"
	"github.com/turnout/turnout/flow/statechart"
	"github.com/turnout/turnout/internal/expr"
	"github.com/turnout/turnout/internal/spell"
	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/internal/yamlfile"
)

// A Flow is a checked [Definition], ready to run. It is safe for concurrent use.
type Flow struct {
	def    *Definition
	source *yamlfile.Source
	name   string

	chart *statechart.Chart
	nodes map[*statechart.State]*node // the root's stands for the flow itself
	edges map[*statechart.Transition]*edge

	scope    *expr.Scope
	fields   map[string][]collect.Field // by name, which several states may collect
	defaults map[string]any

	threshold    float64
	generate     *Generate
	instructions turnout.Content
	stayID       string
}

// A node is what the flow knows about a state of the chart.
type node struct {
	*State
	option  turnout.Option // how the state is offered as a destination
	handoff *statechart.Transition

	reply, stayReply template
	asks             []template // one for each value that it collects
	entry, exit      []action
}

// An edge is what the flow knows about a transition of the chart.
type edge struct {
	*Transition
	name    string
	option  turnout.Option
	guard   *expr.Expr
	delay   time.Duration
	reply   template
	actions []action
}

type action struct {
	*Action
	args []*expr.Expr // one for each of With
}

// Load reads a flow file, in YAML or JSON.
func Load(path string) (*Flow, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return parse(path, text)
}

// Parse is [Load] for a file's contents. Errors start with name.
func Parse(name string, data []byte) (*Flow, error) {
	text, err := textfile.Decode(name, data)
	if err != nil {
		return nil, err
	}
	return parse(name, text)
}

func parse(path string, text []byte) (*Flow, error) {
	def := new(Definition)
	source, err := yamlfile.Decode(path, text, Version, def)
	if err != nil {
		return nil, err
	}
	f, err := compile(def, source)
	if err != nil {
		return nil, err
	}
	if f.name == "" {
		f.name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	return f, nil
}

// New checks a definition and returns its flow. The caller must not change the
// definition's slices afterwards.
func New(def Definition) (*Flow, error) { return compile(&def, nil) }

// Name returns the flow's name, or failing that its file's.
func (f *Flow) Name() string { return f.name }

// Definition returns what the flow was made from. The caller must not change its slices.
func (f *Flow) Definition() Definition { return *f.def }

// Threshold returns the confidence that a move needs.
func (f *Flow) Threshold() float64 { return f.threshold }

// WithThreshold returns the same flow under another threshold, from 0 to 1.
func (f *Flow) WithThreshold(threshold float64) *Flow {
	other := *f
	other.threshold = threshold
	return &other
}

// Generates reports whether a text model writes the flow's replies.
func (f *Flow) Generates() bool { return f.generate != nil }

// WithWrittenReplies returns the same flow with its replies said as written.
func (f *Flow) WithWrittenReplies() *Flow {
	other := *f
	other.generate = nil
	return &other
}

// States returns the IDs of the states that can be active, in the order of the file.
func (f *Flow) States() []string {
	return statechart.IDs(slices.DeleteFunc(slices.Clone(f.chart.States), (*statechart.State).IsHistory))
}

// Inside reports whether the state id is one of the leaves, or holds one.
func (f *Flow) Inside(leaves []string, id string) bool {
	state := f.chart.State(id)
	return state != nil && slices.ContainsFunc(f.states(leaves), state.Contains)
}

// Transitions names every way between states, as [Turn.Transition] does.
func (f *Flow) Transitions() []string {
	var names []string
	for _, state := range append(slices.Clone(f.chart.States), f.chart.Root) {
		for _, t := range state.Transitions {
			names = append(names, f.edges[t].name)
		}
	}
	return names
}

// CheckState returns an error, with advice, if the flow has no such state.
func (f *Flow) CheckState(id string) error {
	if f.chart.State(id) == nil {
		return fmt.Errorf("state %q is not defined; %s", id, spell.Advice(id, statechart.IDs(f.chart.States)))
	}
	return nil
}

// Digest identifies how the flow behaves, its threshold aside. Comments, the
// description and the layout do not change it.
func (f *Flow) Digest() string {
	def := *f.def
	def.Version, def.Description, def.Threshold, def.Generate = 0, "", nil, f.generate
	def.CloneStates()
	for state := range def.All() {
		state.Position = nil
	}
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(def) // text, flags and whole numbers always encode
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
