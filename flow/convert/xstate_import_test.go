package convert_test

import "testing"

func TestXStateImports(t *testing.T) {
	const (
		self    = `"initial": "p", "states": {"p": {"entry": "in", "exit": "out", "initial": "a", "on": {"AGAIN": "p", "B": ".b", "LEAVE": {"target": ".b", "reenter": true}}, "states": {"a": {"entry": "a"}, "b": {}}}}`
		guarded = `"states": {"a": {"on": {"GO": [{"target": "b", "guard": {"type": "is paid"}}, "c"]}}, "b": {}, "c": {}}`
	)
	for _, c := range []chartCase{
		{name: "v5 stays in the source", chart: self, events: "B AGAIN LEAVE", states: "b", actions: "in a a out in"},
		{name: "v4 leaves it unless there is a dot", chart: `"predictableActionArguments": true, ` + self, events: "AGAIN B", states: "b", actions: "in a out in a"},
		{name: "a named guard is closed", chart: guarded, events: "GO", states: "c", notes: []string{`datum "is_paid"`}},
		{name: "until the application opens it", chart: guarded, data: map[string]any{"is_paid": true}, events: "GO", states: "b", notes: []string{"is paid"}},
		{name: "v4's cond and empty event", states: "b", notes: []string{`datum "ready"`}, chart: `
			"states": {"a": {"on": {"": [{"target": "c", "cond": "ready"}, {"target": "b"}]}}, "b": {}, "c": {}}`},
		{name: "exact names outrank wildcards", events: "x.y x.z other", states: "a", actions: "exact prefix any", chart: `
			"states": {"a": {"on": {"*": {"actions": "any"}, "x.*": {"actions": "prefix"}, "x.y": {"actions": [{"type": "exact", "params": {"n": 1, "s": "it's"}}]}}}}`},
		{name: "a name that now matches more", states: "a", notes: []string{`"x" also takes "x.y"`}, chart: `"states": {"a": {"on": {"x": {}, "x.y": {}}}}`},
		{name: "repeated keys in a parallel machine", events: "GO", states: "left.on right.idle", notes: []string{`the state "m"`}, chart: `
			"id": "m", "type": "parallel", "states": {
			"left": {"initial": "idle", "states": {"idle": {"on": {"GO": "#m.left.on"}}, "on": {}}},
			"right": {"initial": "idle", "states": {"idle": {}, "on": {}}}}`},
		{name: "onDone is for its own state alone", events: "GO", states: "f", chart: `
			"states": {"a": {"onDone": "x", "states": {"x": {"states": {"s": {"on": {"GO": "f"}}, "f": {"type": "final"}}}}}, "x": {}}`},
		{name: "history, delays, raise and onDone", events: "+1500ms OUT BACK GO", states: "Done now", chart: `
			"states": {"p": {"onDone": "Done now", "on": {"OUT": "away"}, "states": {
			"a": {"after": {"1500": "b"}}, "b": {"on": {"GO": {"actions": {"type": "xstate.raise", "event": {"type": "END"}}}, "END": "f"}},
			"f": {"type": "final"}, "h": {"type": "history"}}}, "away": {"on": {"BACK": "p.h"}}, "Done now": {"type": "final"}}`},
		{name: "invoke, and what is left", events: "error.load", states: "failed", actions: "load",
			notes: []string{`"context"`, `"tags"`, "xstate.assign", `"after.SOON"`, "done.load or error.load"}, chart: `
			"context": {"n": 0}, "states": {"a": {"tags": ["busy"], "entry": {"type": "xstate.assign"}, "after": {"SOON": "failed"},
			"invoke": {"src": "load", "onDone": "a", "onError": "failed"}}, "failed": {}}`},
	} {
		c.run(t, "machine.json", "{"+c.chart+"}")
	}
}
