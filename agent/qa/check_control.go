package qa

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/clip"
)

const (
	present = "present"
	absent  = "absent"
)

// states are what a control may be expected to be.
var states = map[string]func(agent.Control) bool{
	present:      func(agent.Control) bool { return true },
	absent:       func(agent.Control) bool { return false },
	"checked":    is(agent.Checked),
	"unchecked":  func(c agent.Control) bool { return !c.Is(agent.Checked) && canBeChosen(c) },
	"selected":   isChosen,
	"unselected": func(c agent.Control) bool { return !isChosen(c) },
	"enabled":    func(c agent.Control) bool { return !c.Is(agent.Disabled) },
	"disabled":   is(agent.Disabled),
	"expanded":   is(agent.Expanded),
	"collapsed":  is(agent.Collapsed),
	"focused":    is(agent.Focused),
	"required":   is(agent.Required),
	"invalid":    is(agent.Invalid),
	"valid":      func(c agent.Control) bool { return !c.Is(agent.Invalid) },
}

func is(state agent.State) func(agent.Control) bool {
	return func(c agent.Control) bool { return c.Is(state) }
}

func isChosen(c agent.Control) bool { return c.Is(agent.Selected) || c.Is(agent.Checked) }

func canBeChosen(c agent.Control) bool { return c.Role != "link" && !c.Can(agent.Type) }

func (c ControlCheck) state() string {
	return cmp.Or(strings.ToLower(strings.TrimSpace(c.Is)), present)
}

// check judges the controls by their very name. No model and no recording has a say in which they are.
func (c ControlCheck) check() check {
	format, texts := "%[1]s", []string{c.Name, c.In, ""}
	if c.In != "" {
		format += " in %[2]s"
	}
	if c.Is != "" || c.Value == nil {
		format += " to be " + c.state()
	}
	if c.Value != nil {
		format, texts[2] = format+" to hold %[3]s", *c.Value
	}
	wrong := func(found []agent.Control, value string) int {
		return slices.IndexFunc(found, func(control agent.Control) bool {
			return !states[c.state()](control) || c.Value != nil && clip.OneLine(control.Value) != clip.OneLine(value)
		})
	}
	return check{
		format: format, texts: texts,
		holds: func(s sight, texts []string) bool {
			found := c.named(s.View, texts[0], texts[1])
			return wrong(found, texts[2]) < 0 && (len(found) > 0 || c.state() == absent && !isCovered(s.View) && s.Loading == "")
		},
		instead: func(s sight, texts []string) string {
			found := c.named(s.View, texts[0], texts[1])
			if i := wrong(found, texts[2]); i >= 0 {
				return describeState(found[i])
			}
			switch {
			case isCovered(s.View) && c.state() == absent:
				return "a dialog hides the page's controls: " + clip.Quote(s.Dialog, quotedLine)
			case isCovered(s.View):
				return "no control of the dialog has that name, and the dialog hides the page's controls: " + clip.Quote(s.Dialog, quotedLine)
			case s.Loading != "":
				return s.stillLoading()
			}
			return "no control has that name"
		},
	}
}

// isCovered reports whether a dialog keeps all the page's own controls from view.
func isCovered(view agent.View) bool {
	return view.Dialog != "" && !slices.ContainsFunc(view.Controls, func(c agent.Control) bool {
		return !c.Is(agent.InDialog) && !slices.Contains([]string{agent.RolePage, agent.RoleWindow, agent.RoleDialog}, c.Role)
	})
}

// named returns the controls that a check is about. A list's chosen option counts as one.
func (c ControlCheck) named(view agent.View, name, place string) []agent.Control {
	var found []agent.Control
	for _, control := range view.Controls {
		if len(control.Choices) > 0 && sameText(control.Value, name) && strings.HasSuffix(c.state(), "selected") {
			control.Name, control.States = control.Value, []agent.State{agent.Selected}
		}
		where := strings.ToLower(clip.OneLine(control.Context + " " + control.Section))
		if control.Role != agent.RolePage && control.Role != agent.RoleWindow && !control.Can(agent.Read) &&
			sameText(cmp.Or(control.Name, control.Hint), name) && strings.Contains(where, strings.ToLower(clip.OneLine(place))) {
			found = append(found, control)
		}
	}
	// A link may share its name with the box or the tab that is meant.
	if chosen := slices.DeleteFunc(slices.Clone(found), func(c agent.Control) bool { return c.Role == "link" && !isChosen(c) }); len(chosen) > 0 {
		return chosen
	}
	return found
}

// sameText compares names without the marks that forms put after a label.
func sameText(a, b string) bool {
	bare := func(text string) string { return cmp.Or(strings.TrimRight(clip.OneLine(text), " *:"), text) }
	return strings.EqualFold(bare(a), bare(b))
}

func describeState(c agent.Control) string {
	var parts []string
	for _, state := range c.States {
		if _, checkable := states[string(state)]; checkable {
			parts = append(parts, "is "+string(state))
		}
	}
	if c.Value != "" || c.Can(agent.Type) {
		parts = append(parts, "holds "+clip.Quote(c.Value, quotedLine))
	}
	return fmt.Sprintf("%s %s", c, cmp.Or(strings.Join(parts, " and "), "is there, in no particular state"))
}
