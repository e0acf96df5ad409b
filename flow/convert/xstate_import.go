package convert

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/spell"
)

// isMachine tells XState's JSON from Jev State's, whose states are a list, and a flow's, whose version is a number.
func isMachine(text []byte) bool {
	return gjson.GetBytes(text, "states").IsObject() && gjson.GetBytes(text, "version").Type != gjson.Number
}

// A sourceNode is a state of the machine being imported, or the machine itself.
type sourceNode struct {
	fields   map[string]gjson.Result
	key      string
	path     string // the keys from the top, joined by dots
	id       string // in the flow
	parent   *sourceNode
	children []*sourceNode
	byKey    map[string]*sourceNode
}

func (n *sourceNode) place() string {
	if n.parent == nil {
		return "The machine"
	}
	return fmt.Sprintf("State %q", n.path)
}

var stateTypes = []string{"atomic", "compound", "parallel", "final", "history"}

func (n *sourceNode) is(kind string) bool { return n.fields["type"].Str == kind }

// own returns what an export of a flow left in the node's meta.
func (n *sourceNode) own() gjson.Result { return n.fields["meta"].Get("turnout") }

// A machineReader turns a machine's configuration into a flow's states. It keeps its first error and reads on.
type machineReader struct {
	draft
	nodes []*sourceNode // the root first
	byRef map[string]*sourceNode
	// v4 is set by any key that only XState v4 has.
	v4 bool
	// exact holds the events that are named without a wildcard.
	exact map[string]bool
	err   error
}

func fromXState(path string, text []byte) ([]Imported, error) {
	if err := unmarshal(path, text, new(struct{})); err != nil {
		return nil, err
	}
	machine := gjson.ParseBytes(text)
	r := &machineReader{draft: newDraft(), byRef: map[string]*sourceNode{}, exact: map[string]bool{}}
	root := r.index(machine, nil, "", 0)
	if len(r.nodes)-1 > maxStates {
		return nil, fmt.Errorf("%s: %w", path, errTooManyStates)
	}
	r.name()

	def := flow.Definition{Name: cmp.Or(root.fields["id"].Str, nameOf(path))}
	if root.own().Exists() {
		def.Name = ""
		r.decode(root, root.own(), &def)
	}
	def.Description = cmp.Or(root.fields["description"].Str, def.Description)
	r.addData(def.Data...)
	state := r.state(root)
	if r.err != nil {
		return nil, fmt.Errorf("%s: %w", path, r.err)
	}
	r.notePrefixes()
	return r.imported(def, r.top(state)), nil
}

func (r *machineReader) fail(n *sourceNode, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("in %s, %s", cmp.Or(n.path, "the machine"), fmt.Sprintf(format, args...))
	}
}

func (r *machineReader) decode(n *sourceNode, own gjson.Result, into any) {
	if own.Exists() && json.Unmarshal([]byte(own.Raw), into) != nil {
		r.fail(n, "meta.turnout is not as an export wrote it; export the flow again, or remove it")
	}
}

func (r *machineReader) index(value gjson.Result, parent *sourceNode, key string, depth int) *sourceNode {
	n := &sourceNode{fields: value.Map(), key: key, path: key, parent: parent, byKey: map[string]*sourceNode{}}
	if depth > 1 {
		n.path = parent.path + "." + key
	}
	r.nodes = append(r.nodes, n)
	r.v4 = r.v4 || n.showsV4()
	if depth > maxNesting {
		r.fail(r.nodes[0], "states are nested more than %d deep; flatten it", maxNesting)
		return n
	}
	if kind := n.fields["type"].Str; kind != "" && !slices.Contains(stateTypes, kind) {
		r.fail(n, "%.40q is not a type of state; %s", kind, spell.Advice(kind, stateTypes))
	}
	for key, child := range n.fields["states"].ForEach {
		if len(r.nodes)-1 > maxStates {
			break
		}
		if !child.IsObject() || n.byKey[key.Str] != nil {
			r.fail(n, "the state %q is repeated or is not an object; write it once, as {}", key.String())
		}
		n.byKey[key.Str] = r.index(child, n, key.Str, depth+1)
		n.children = append(n.children, n.byKey[key.Str])
	}
	return n
}

func (n *sourceNode) showsV4() bool {
	has := func(object gjson.Result) bool { return object.Get("cond").Exists() || object.Get("internal").Exists() }
	lists := []gjson.Result{n.fields["always"], n.fields["onDone"]}
	for _, key := range []string{"on", "after"} {
		for _, list := range n.fields[key].ForEach {
			lists = append(lists, list)
		}
	}
	return n.fields["predictableActionArguments"].Exists() || n.fields["preserveActionOrder"].Exists() || n.fields["on"].IsArray() ||
		slices.ContainsFunc(lists, func(list gjson.Result) bool { return slices.ContainsFunc(list.Array(), has) })
}

// name gives each state its id: the one written, or else its key, or its path where keys repeat.
func (r *machineReader) name() {
	root := r.nodes[0]
	machine := cmp.Or(root.fields["id"].Str, root.fields["key"].Str, "(machine)")
	r.byRef[machine] = root
	uses, taken := map[string]int{}, map[string]bool{}
	for _, n := range r.nodes[1:] {
		written := n.fields["id"].Str
		uses[cmp.Or(written, n.key)]++
		taken[written] = true
		r.byRef[cmp.Or(written, machine+"."+n.path)] = n
	}
	claim := func(id string) string {
		id = unused(id, func(id string) bool { return taken[id] })
		taken[id] = true
		return id
	}
	for _, n := range r.nodes[1:] {
		switch n.id = n.fields["id"].Str; {
		case n.id != "":
		case uses[n.key] == 1:
			n.id = claim(n.key)
		default:
			n.id = claim(n.path)
		}
	}
	root.id = claim(strings.Trim(machine, "()"))
}

// top returns the flow's own level. That cannot be parallel or have actions or a history, so such a machine becomes a state.
func (r *machineReader) top(machine flow.State) flow.State {
	remembers := slices.ContainsFunc(machine.States, func(s flow.State) bool { return s.History != "" })
	if !machine.Parallel && !remembers && machine.Entry == nil && machine.Exit == nil {
		return machine
	}
	r.note("The machine", "it is parallel or has actions or a history, so it is the state %q. Only a final state outside that ends the conversation.", machine.ID)
	top := flow.State{Stay: machine.Stay, States: make([]flow.State, 1)}
	inside := machine.States
	machine.States, machine.Stay, machine.When = nil, flow.Stay{}, ""
	for _, child := range inside {
		if child.Final && !machine.Parallel && child.ID != machine.Initial {
			top.States = append(top.States, child)
		} else {
			machine.States = append(machine.States, child)
		}
	}
	top.States[0] = machine
	return top
}

// stateKeys lists the keys of a state that are translated, or mean nothing when it runs.
var stateKeys = strings.Fields(`id key type initial states history target description entry exit onEntry onExit on always
	after onDone invoke meta version $schema predictableActionArguments preserveActionOrder tsTypes`)

func (r *machineReader) state(n *sourceNode) flow.State {
	var s flow.State
	if n.parent != nil {
		r.decode(n, n.own(), &s)
	} else {
		r.decode(n, n.own().Get("stay"), &s.Stay)
	}
	r.noteOthers(n, n.fields, stateKeys)
	s.ID, s.When = n.id, cmp.Or(s.When, n.fields["description"].Str)
	s.Final, s.Parallel = n.is("final"), n.is("parallel") && len(n.children) > 0
	s.Entry = r.actions(n, n.fields["entry"], n.fields["onEntry"])
	s.Exit = r.actions(n, n.fields["exit"], n.fields["onExit"])
	for _, child := range n.children {
		if !child.own().Get("passing").Bool() {
			s.States = append(s.States, r.state(child))
		}
	}

	ids := r.initials(n)
	if history := n.fields["history"]; n.is("history") || history.Bool() || history.Str != "" {
		s.History, ids = cmp.Or(history.Str, "shallow"), r.resolve(n, n.fields["target"])
	}
	s.Initial, s.InitialAlso = split(ids)
	// An export names every initial state, even where its flow did not.
	if n.own().Exists() && !n.own().Get("initial").Exists() && r.isDefault(n, s, ids) {
		s.Initial, s.InitialAlso = "", nil
	}
	r.transitions(n, &s)
	return s
}

// isDefault reports whether ids is where s would lead if it named no initial state.
func (r *machineReader) isDefault(n *sourceNode, s flow.State, ids []string) bool {
	if s.History != "" {
		return n.parent != nil && (n.parent.is("parallel") || slices.Equal(ids, r.initials(n.parent)))
	}
	return len(s.States) > 0 && slices.Equal(ids, initials(&flow.State{States: s.States}))
}

// noteOthers tells of the fields that say something and are not among the translated.
func (r *machineReader) noteOthers(n *sourceNode, fields map[string]gjson.Result, translated []string) {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		value := fields[key]
		foreignMeta := key == "meta" && (len(value.Map()) != 1 || !value.Get("turnout").Exists())
		if (foreignMeta || !slices.Contains(translated, key)) && !slices.Contains([]string{"{}", "[]", "null", `""`}, value.Get("@ugly").Raw) {
			r.note(n.place(), "%q is left out.", key)
		}
	}
}
