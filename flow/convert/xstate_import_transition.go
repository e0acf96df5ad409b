package convert

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/flow"
)

// transitions fills in s's lists.
func (r *machineReader) transitions(n *sourceNode, s *flow.State) {
	if s.Stay.Handoff != nil {
		handoff := *s.Stay.Handoff
		s.Stay.Handoff = nil // unless the machine still has its event
		for _, list := range n.fields["on"].ForEach {
			for _, value := range list.Array() {
				if value.Get("meta.turnout.list").Str == "handoff" {
					handoff.Target, _ = split(r.resolve(n, value.Get("target")))
					s.Stay.Handoff = &handoff
				}
			}
		}
	}
	r.events(n, s)
	for _, value := range n.fields["always"].Array() {
		t := r.transition(n, value).Transition
		if waiting := onceKnown(s, ""); t.If == waiting {
			t.If = ""
		} else if guard, ok := strings.CutPrefix(t.If, waiting+" && ("); ok && waiting != "" {
			t.If = strings.TrimSuffix(guard, ")")
		}
		s.Always = append(s.Always, t)
	}
	r.delays(n, s)
	r.completion(n, s)
	for _, invoke := range n.fields["invoke"].Array() {
		name := cmp.Or(invoke.Get("src").Str, invoke.Get("src.type").Str, invoke.Get("id").Str, invoke.Str, "invoke")
		s.Entry = append(s.Entry, flow.Action{Name: name})
		s.On = slices.Concat(r.under(n, "done."+name, invoke.Get("onDone")), r.under(n, "error."+name, invoke.Get("onError")), s.On)
		r.note(n.place(), "the invoke is the entry action %q; answer it with the event done.%[1]s or error.%[1]s.", name)
		r.noteOthers(n, invoke.Map(), []string{"src", "id", "onDone", "onError"})
	}
}

// under translates the transitions that one event takes.
func (r *machineReader) under(n *sourceNode, event string, list gjson.Result) (all []flow.Transition) {
	for _, value := range list.Array() {
		t := r.transition(n, value).Transition
		t.Event = []string{event}
		all = append(all, t)
	}
	return all
}

func (r *machineReader) events(n *sourceNode, s *flow.State) {
	exported := map[int]flow.Transition{}
	for key, list := range n.fields["on"].ForEach {
		event := key.Str
		if n.fields["on"].IsArray() {
			event = list.Get("event").Str
		}
		if covers(ownPrefix+doneState, event) {
			event = strings.TrimPrefix(event, ownPrefix)
		}
		values := list.Array()
		if len(values) == 0 { // null forbids the event
			values = []gjson.Result{gjson.Parse("{}")}
		}
		for _, value := range values {
			t := r.transition(n, value)
			switch {
			case t.List == "handoff":
			case t.List == "to":
				s.To = append(s.To, t.Transition)
			case t.List == "on" && slices.ContainsFunc(t.Event, func(d string) bool { return covers(d, stemOf(event)) }):
				exported[t.Index] = t.Transition
			case event == "":
				s.Always = append(s.Always, t.Transition)
			default:
				t.Event, r.exact[event] = []string{event}, !strings.HasSuffix(event, "*")
				s.On = append(s.On, t.Transition)
			}
		}
	}
	// XState tries the most exact name first, and a flow the first that matches.
	slices.SortStableFunc(s.On, func(a, b flow.Transition) int { return exactness(b.Event[0]) - exactness(a.Event[0]) })
	for _, i := range slices.Sorted(maps.Keys(exported)) {
		s.On = append(s.On, exported[i])
	}
}

// exactness ranks a.b above a.b.*, that above a, and * last.
func exactness(event string) int {
	if strings.HasSuffix(event, "*") {
		return 2*strings.Count(event, ".") - 1
	}
	return 2 * (strings.Count(event, ".") + 1)
}

// notePrefixes tells of the machine's events that one of its shorter names now matches too.
func (r *machineReader) notePrefixes() {
	for _, event := range slices.Sorted(maps.Keys(r.exact)) {
		for i, c := range event {
			if c == '.' && r.exact[event] && r.exact[event[:i]] {
				r.note("The machine", "a transition on %q also takes %q, unless a nearer one does; rename one if that is wrong.", event[:i], event)
			}
		}
	}
}

func (r *machineReader) delays(n *sourceNode, s *flow.State) {
	var timers []transitionMeta
	for key, list := range n.fields["after"].ForEach {
		if n.fields["after"].IsArray() {
			key = list.Get("delay")
		}
		delay, err := time.ParseDuration(key.String() + "ms")
		if err != nil {
			event := "after." + key.String()
			s.On = append(r.under(n, event, list), s.On...)
			r.note(n.place(), "the delay %q has no length here, so its transition waits for the event %q.", key.String(), event)
			continue
		}
		for _, value := range list.Array() {
			t := r.transition(n, value)
			if written, err := time.ParseDuration(t.Delay); err != nil || written.Milliseconds() != delay.Milliseconds() {
				t.Delay = max(delay, time.Millisecond).String()
			}
			timers = append(timers, t)
		}
	}
	slices.SortStableFunc(timers, func(a, b transitionMeta) int { return a.Index - b.Index })
	for _, t := range timers {
		s.After = append(s.After, t.Transition)
	}
}

// completion translates onDone.
func (r *machineReader) completion(n *sourceNode, s *flow.State) {
	done := r.under(n, doneState+"."+n.id, n.fields["onDone"])
	if done == nil {
		return
	}
	// The event of a state called a would also match that of a.b, so that one is swallowed first.
	var longer []string
	for pending := slices.Clone(n.children); len(pending) > 0; pending = pending[1:] {
		if inner := pending[0]; len(inner.children) > 0 && strings.HasPrefix(inner.id, n.id+".") {
			longer = append(longer, doneState+"."+inner.id)
		}
		pending = append(pending, pending[0].children...)
	}
	if longer != nil {
		done = slices.Insert(done, 0, flow.Transition{Event: longer})
	}
	s.On = append(done, s.On...)
}

var transitionKeys = strings.Fields("target guard cond in actions reenter internal meta event delay")

func (r *machineReader) transition(n *sourceNode, value gjson.Result) (t transitionMeta) {
	fields := map[string]gjson.Result{"target": value}
	if value.IsObject() {
		fields = value.Map()
	}
	r.noteOthers(n, fields, transitionKeys)
	r.decode(n, fields["meta"].Get("turnout"), &t)
	t.If, t.Do = r.guard(n, fields), r.actions(n, fields["actions"])
	target := fields["target"]
	if target.Type == gjson.String && target.Str == "" {
		return t
	}
	ids := r.resolve(n, target)
	t.Target, t.Also = split(ids)

	leaves := fields["reenter"].Bool()
	if internal := fields["internal"]; internal.Exists() {
		leaves = !internal.Bool()
	} else if r.v4 {
		leaves = leaves || !strings.HasPrefix(cmp.Or(target.Get("0").Str, target.Str), ".")
	}
	inside := len(ids) > 0 && !slices.ContainsFunc(target.Array(), func(ref gjson.Result) bool { return !n.holds(r.find(n, ref.String())) })
	switch {
	case t.Target == r.nodes[0].id:
		t.Target, t.Also = split(r.restart(r.nodes[0]))
	case !inside || n.parent == nil && t.List != "":
	case leaves && n.parent != nil:
		t.Internal = t.Internal && (n.is("parallel") || slices.Contains(ids, n.id)) // where it has no effect
	case n.is("parallel"):
		r.note(n.place(), "a transition to %q leaves this parallel state and enters it again, which in XState it does not.", t.Target)
	case t.Target == n.id:
		t.Target, t.Also = split(r.restart(n))
		t.Internal = t.Target != ""
	default:
		t.Internal = true
	}
	return t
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

func (r *machineReader) guard(n *sourceNode, fields map[string]gjson.Result) string {
	var terms []string
	for _, key := range []string{"guard", "cond", "in"} {
		guard := fields[key]
		if guard.Type == gjson.Null {
			continue
		}
		name, expr := cmp.Or(guard.Str, guard.Get("type").Str), guard.Get("params.expr").Str
		switch {
		case name == celGuard && expr == "true" && guard.Get("params.signal").Bool():
		case name == celGuard && expr != "":
			terms = append(terms, expr)
		case key == "in" && strings.HasPrefix(name, "#"):
			id, _ := split(r.resolve(n, guard))
			terms = append(terms, isActive(id))
		case name != "" && len(guard.Map()) <= 1 && key != "in":
			terms = append(terms, r.standIn(n.place(), strconv.Quote(name), name))
		default:
			terms = append(terms, r.standIn(n.place(), guard.Get("@ugly").Raw, name))
		}
	}
	if len(terms) > 1 {
		return "(" + strings.Join(terms, ") && (") + ")"
	}
	return strings.Join(terms, "")
}

func (r *machineReader) actions(n *sourceNode, lists ...gjson.Result) (actions []flow.Action) {
	for _, list := range lists {
		for _, value := range list.Array() {
			name := cmp.Or(value.Str, value.Get("type").Str)
			event := cmp.Or(value.Get("params.event").Str, value.Get("params.event.type").Str, value.Get("event").Str, value.Get("event.type").Str)
			switch {
			case name == raiseAction && event != "" && !value.Get("delay").Exists() && !value.Get("params.delay").Exists():
				actions = append(actions, flow.Action{Raise: event})
			case name == "" || strings.HasPrefix(name, ownPrefix):
				r.note(n.place(), "the action %s is left out.", value.Get("@ugly").Raw)
			default:
				actions = append(actions, flow.Action{Name: name, With: r.arguments(value)})
				r.noteOthers(n, value.Map(), []string{"type", "params"})
			}
		}
	}
	return actions
}

// arguments translates an action's params, which are CEL in an export of a flow and otherwise constants.
func (r *machineReader) arguments(action gjson.Result) (with []flow.Argument) {
	for name, value := range action.Get("params").ForEach {
		arg := flow.Argument{Name: cmp.Or(name.String(), "params"), Value: value.Get("@ugly").Raw}
		if value.Type == gjson.String {
			if arg.Value = value.Str; !r.nodes[0].own().Exists() {
				arg.Value = strconv.Quote(value.Str)
			}
		}
		with = append(with, arg)
	}
	return with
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
