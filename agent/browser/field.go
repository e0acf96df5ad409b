package browser

import (
	"context"

	"github.com/turnout/turnout/agent"
)

// A field is a control's state, as field.js reports it.
type field struct {
	// Kind is an input's type, or "select", "lines" (an editor) or "stepper" (an ARIA slider).
	Kind  string `json:"kind"`
	Value string `json:"value"`
	// Shown is the value and the text around it.
	Shown    string `json:"shown"`
	Editable bool   `json:"editable"`
	Disabled bool   `json:"disabled"`
	Secret   bool   `json:"secret"`
	DropZone bool   `json:"dropZone"`
	// Boxes marks a code that is typed a character to a box.
	Boxes  bool `json:"boxes"`
	Ticked bool `json:"ticked"`
	// Rival is the radio button of the same group that is on.
	Rival string `json:"rival"`
	// Expanded is "true" or "false" for what opens or stays pressed, and otherwise empty.
	Expanded string   `json:"expanded"`
	Locale   string   `json:"locale"`
	Choices  []string `json:"choices"`
	Chosen   []int    `json:"chosen"`
	Multiple bool     `json:"multiple"`
}

func inspect(ctx context.Context, n node) (field, error) {
	return evaluate[field](ctx, n.frame, "turnout.inspect", n.id)
}

// fill replaces what a field holds, and reads it back.
func (p *Page) fill(ctx context.Context, n node, value string) (effect agent.Effect, err error) {
	before, err := inspect(ctx, n)
	if before.Secret {
		p.KeepSecret(value)
	}
	switch {
	case err != nil || before.Disabled:
		return problem("it is disabled"), err
	case before.Kind == "select":
		return p.choose(ctx, n, value)
	case before.Kind == "stepper":
		effect, err = p.nudge(ctx, n, before, value)
	case !before.Editable:
		return problem("it does not take text"), nil
	case before.Kind == "range" || before.Kind == "color" || dateLayouts[before.Kind] != "":
		effect, err = p.pick(ctx, n, before, value)
	default:
		effect, err = p.write(ctx, n, before, value)
	}
	effect.Undo = func(ctx context.Context) error { return restored(p.fill(ctx, n, before.Value)) }
	return effect, err
}

// readBack completes an effect with whether the field now holds what it should.
func readBack(ctx context.Context, n node, before field, effect agent.Effect, want string, same func(want, held string) bool) (agent.Effect, error) {
	after, err := inspect(ctx, n)
	if gone(err) {
		return effect, nil
	}
	effect.Changed = effect.Changed || after.Value != before.Value
	switch effect.Verified = err == nil && same(want, after.Value); {
	case effect.Verified:
	case after.Secret || n.tab.page.secrets.Scrub(want) != want: // part of a secret would not be masked
		effect.Problem = "the field did not keep it"
	default:
		effect.Problem = "the field holds “" + shorten(n.tab.page.secrets.Scrub(after.Value)) + "” instead"
	}
	return effect, err
}
