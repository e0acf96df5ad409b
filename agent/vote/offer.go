package vote

import (
	"github.com/turnout/turnout/agent"
)

// An Offering is what the model is shown of a view.
type Offering struct {
	// Options are the actions that best match the task, the best first.
	Options []Option `json:"options"`
	// Groups hold every other action, in reading order.
	Groups []Group `json:"groups"`
}

// An Option is an action that may be picked.
type Option struct {
	ID          string `json:"id"`
	Description string `json:"description"`
	// NeedsValue reports that the action is not complete without a value or, for a drag, a destination.
	NeedsValue bool `json:"needs_value,omitempty"`
	// Action is zero for filling a form, which is several.
	Action agent.Action `json:"-"`
}

// A Group is a run of options that the model sees only if it picks the group.
type Group struct {
	ID          string   `json:"id"`
	Description string   `json:"description"`
	Options     []Option `json:"-"`
}

// Offer returns what the model would be shown at the start of a task.
func Offer(task agent.Task, view agent.View) Offering {
	m := actionMenu(&agent.Situation{Task: task, View: view}, func(agent.Action) bool { return true })
	offering := Offering{Options: options(m.shown), Groups: []Group{}}
	for _, g := range m.groups {
		offering.Groups = append(offering.Groups, Group{ID: g.id, Description: g.describe(), Options: options(g.items)})
	}
	return offering
}

func options(items []item) []Option {
	options := make([]Option, len(items))
	for i, it := range items {
		options[i] = Option{ID: it.id, Description: it.describe(), NeedsValue: it.needsValue, Action: it.action}
	}
	return options
}
