package app

import (
	"fmt"
	"slices"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/vote"
)

// Choices returns the single actions that a caller may pick in a view: those
// that best match some words, and then the rest in reading order.
func Choices(view agent.View, words string) []vote.Option {
	offering := vote.Offer(agent.Task{Goal: words, Files: []string{""}}, view) // the caller names the file later
	all := offering.Options
	for _, group := range offering.Groups {
		all = append(all, group.Options...)
	}
	return slices.DeleteFunc(all, func(o vote.Option) bool {
		return o.Action.Verb == "" || o.Action.Verb == agent.Copy || o.Action.Verb == agent.Go
	})
}

// A Pick is one of the [Choices], with what it needs.
type Pick struct {
	Option string
	// Value is the text, choice or key; for a drag, a direction or the option to
	// drop on. Nil is no value, as the empty one clears a field.
	Value *string
	// Secret names the secret to type, and File is the path to upload.
	Secret, File string
}

// In returns the task and the actions of a [Job] that takes the pick in a view.
func (p Pick) In(view agent.View) (agent.Task, []agent.Action, error) {
	choices := Choices(view, "")
	find := func(id string) int { return slices.IndexFunc(choices, func(o vote.Option) bool { return o.ID == id }) }
	at := find(p.Option)
	if at < 0 {
		return agent.Task{}, nil, fmt.Errorf("the page has no option %q now; list its options again", p.Option)
	}
	option, task := choices[at], agent.Task{Goal: "Take the chosen action"}
	action := option.Action
	switch {
	case action.Verb == agent.Upload && p.File == "":
		return agent.Task{}, nil, fmt.Errorf("%s needs a file", p.Option)
	case action.Verb == agent.Upload:
		action.Value, task.Files = p.File, []string{p.File}
	case !option.NeedsValue && (p.Value != nil || p.Secret != ""):
		return agent.Task{}, nil, fmt.Errorf("%s takes no value: it is to %s", p.Option, option.Description)
	case !option.NeedsValue:
	case p.Secret != "":
		action.Secret = p.Secret
	case p.Value == nil:
		return agent.Task{}, nil, fmt.Errorf("%s needs a value: it is to %s", p.Option, option.Description)
	case action.Verb == agent.Drag && find(*p.Value) >= 0:
		action.Onto = choices[find(*p.Value)].Action.Target
	default:
		action.Value = *p.Value
		task.Facts = []agent.Fact{{Name: "value", Value: *p.Value}}
	}
	return task, []agent.Action{action}, nil
}
