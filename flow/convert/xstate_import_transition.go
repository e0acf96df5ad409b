package convert

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/statechart"
)

// transitions fills in s's lists.
func (r *machineReader) transitions(n *sourceNode, s *flow.State) {
	if s.Stay.Handoff != nil {
		handoff := *s.Stay.Handoff
		s.Stay.Handoff = nil // unless the machine still has its event
		for _, list := range n.fields["on"].ForEach {
			for _, value := range list.Array() {
				if value.Get("meta.turnout.list").Str == listHandoff {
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
		if statechart.Matches(ownPrefix+statechart.DoneState, event) {
			event = strings.TrimPrefix(event, ownPrefix)
		}
		values := list.Array()
		if len(values) == 0 { // null forbids the event
			values = []gjson.Result{gjson.Parse("{}")}
		}
		for _, value := range values {
			t := r.transition(n, value)
			switch {
			case t.List == listHandoff:
			case t.List == listTo:
				s.To = append(s.To, t.Transition)
			case t.List == listOn && slices.ContainsFunc(t.Event, func(d string) bool { return statechart.Matches(d, statechart.Stem(event)) }):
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
	done := r.under(n, statechart.DoneState+"."+n.id, n.fields["onDone"])
	if done == nil {
		return
	}
	// The event of a state called a would also match that of a.b, so that one is swallowed first.
	var longer []string
	for pending := slices.Clone(n.children); len(pending) > 0; pending = pending[1:] {
		if inner := pending[0]; len(inner.children) > 0 && strings.HasPrefix(inner.id, n.id+".") {
			longer = append(longer, statechart.DoneState+"."+inner.id)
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
