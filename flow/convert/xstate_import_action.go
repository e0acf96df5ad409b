package convert

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/flow"
)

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
