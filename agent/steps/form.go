package steps

import (
	"cmp"
	"slices"

	"github.com/turnout/turnout/agent"
)

// submit presses the button that sends the form in hand.
func (p *policy) submit() (move, error) {
	c, err := p.match(p.controls(isButton), exactly, "submit")
	buttons := p.controls(func(c agent.Control) bool { return c.Is(agent.Submits) && !c.Can(agent.Type) })
	if own := filter(buttons, func(c agent.Control) bool { return c.Form == p.field.Form }); len(own) > 0 && c.Form != p.field.Form {
		buttons, err = own, cmp.Or[error](err, cannot("that button is another form's"))
	}
	if err != nil && len(buttons) > 0 {
		c, err = p.single("the form's button", phrase{name: p.field.Submit}, buttons)
	}
	return finish(clickOn(c)), err
}

// fillForm enters every fact and secret in the field of its name. Text fields
// that words settle are filled in one move, and each other value is a step of its own.
func (p *policy) fillForm(in instruction) (move, error) {
	supplies := p.supplies()[:len(p.now.Task.Secrets)+len(p.now.Task.Facts)]
	if len(supplies) == 0 {
		return move{}, cannot("the task has no facts to fill it from")
	}
	var typed []agent.Action
	var others []instruction
	for _, action := range supplies {
		c, err := p.match(p.controls(isField), exactly, action.Name)
		switch {
		case isAbsent(err) && (slices.Contains(slices.Concat(p.used, p.now.Task.Spare), action.Name) || p.neededLater(action.Name)):
		case err == nil && typeable(c) && !isDropdown(c):
			action.Target = c
			typed = append(typed, action)
		default:
			others = append(others, in.as(set, reading{target: action.Name, value: "{" + action.Name + "}"}))
		}
	}
	if len(typed) == 0 && len(others) == 0 {
		return move{}, &impasse{why: "no field here is named after a fact", absent: "form"}
	}
	if len(typed) == 0 {
		return instead(others...), nil
	}
	return move{actions: typed, finishes: true, then: func() { p.todo = slices.Insert(p.todo, 1, others...) }}, nil
}

// neededLater reports whether a later step may be what a value is for.
func (p *policy) neededLater(name string) bool {
	return slices.ContainsFunc(p.todo[1:], func(in instruction) bool {
		return in.kind == fillForm || in.kind == signIn || hasAll(words(in.first().value), words(name))
	})
}
