package steps

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
)

// controls returns those of the view that pass a test.
func (p *policy) controls(keep func(agent.Control) bool) []agent.Control {
	kept := filter(p.now.View.Controls, keep)
	p.placeInRow(kept)
	return kept
}

// appeared returns a test for the controls that the last move brought up.
func (p *policy) appeared() func(agent.Control) bool {
	old := map[string]bool{}
	for _, c := range p.before.Controls {
		old[c.ID] = true
	}
	return func(c agent.Control) bool { return !old[c.ID] }
}

func hasRole(roles ...string) func(agent.Control) bool {
	return func(c agent.Control) bool { return slices.Contains(roles, c.Role) }
}

// can also passes a disabled control, so that it is reported rather than passed over.
func can(verbs ...agent.Verb) func(agent.Control) bool {
	return func(c agent.Control) bool {
		return c.Role != agent.RolePage && (c.Is(agent.Disabled) || slices.ContainsFunc(verbs, c.Can))
	}
}

// The sorts of control.
var (
	clickable  = can(agent.Click, agent.Tick, agent.Untick, agent.Type, agent.Select, agent.Upload)
	tickable   = can(agent.Tick, agent.Untick)
	isButton   = hasRole("button", agent.RoleClickable)
	isLink     = hasRole("link")
	isOption   = hasRole("option", "menuitem", "menuitemradio", "menuitemcheckbox", "treeitem")
	isDropdown = func(c agent.Control) bool {
		return c.Can(agent.Select) || c.Role == "combobox" || c.Role == "listbox" || c.Is(agent.Collapsed) || c.Is(agent.Expanded)
	}
	isField = func(c agent.Control) bool { return c.Can(agent.Type) || isBox(c) || isDropdown(c) }
	isBox   = func(c agent.Control) bool {
		return c.Can(agent.Tick) || c.Can(agent.Untick) || hasRole("checkbox", "radio", "switch")(c)
	}
	isTextBox = func(c agent.Control) bool {
		return hasRole("textbox", "searchbox")(c) || typeable(c) && c.Role != "slider"
	}
	typeable = func(c agent.Control) bool { return c.Can(agent.Type) && c.Role != agent.RoleDialog }
)

func isPassword(c agent.Control) bool { return typeable(c) && c.Type == "password" }

func onPageItself(c agent.Control) bool {
	return !hasRole(agent.RolePage, agent.RoleWindow, agent.RoleDialog)(c)
}

// title is what the model is shown of a control.
func title(c agent.Control) string {
	if c.Can(agent.Read) {
		return fmt.Sprintf("%.*s", optionLength, strings.TrimSpace(c.Section+" "+cmp.Or(c.Name, c.Hint)))
	}
	return fmt.Sprintf("%.*s", optionLength, cmp.Or(c.Name, c.Hint))
}

func firstNamed(controls []agent.Control, names []*lazy.Regexp) (agent.Control, bool) {
	for _, name := range names {
		if i := slices.IndexFunc(controls, func(c agent.Control) bool { return name.MatchString(cmp.Or(c.Name, c.Hint)) }); i >= 0 {
			return controls[i], true
		}
	}
	return agent.Control{}, false
}
