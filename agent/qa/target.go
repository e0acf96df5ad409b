package qa

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
)

// longestNeighbour tells a control's name from a passage of the page.
const longestNeighbour = 60

// A target is a control by its meaning. The zero value is the page itself.
type target struct {
	Role string `json:"role,omitempty"`
	Name string `json:"name,omitempty"`
	// Was is the name that it had, and that the steps still use.
	Was string `json:"was,omitempty"`
	// To is the path that it leads or submits to, and Field what else a field goes by.
	To    string `json:"to,omitempty"`
	Field string `json:"field,omitempty"`
	// Between names the controls before and after it.
	Between []string `json:"between,omitempty" file:"inline"`

	// In, Under and Nth tell it from its namesakes, where no step's words do: the
	// start of its row, its section, and its place among those that are still alike.
	In    string `json:"in,omitempty"`
	Under string `json:"under,omitempty"`
	Nth   int    `json:"nth,omitempty"`
}

// A survey is a view, with the values that its texts are told in terms of.
type survey struct {
	agent.View
	values
}

func title(c agent.Control) string { return cmp.Or(c.Name, c.Hint) }

// describe returns the target that stands for a control.
func (s survey) describe(c agent.Control) target {
	if c.ID == "" || c.Role == agent.RolePage {
		return target{}
	}
	t := target{Role: c.Role, Name: s.conceal(title(c)), To: s.path(c.URL)}
	if c.Can(agent.Type) || c.Can(agent.Select) {
		t.Field = s.conceal(fieldName(c))
	}
	if i := slices.IndexFunc(s.Controls, func(other agent.Control) bool { return other.ID == c.ID }); i >= 0 {
		t.Between = []string{s.conceal(s.nameAt(i - 1)), s.conceal(s.nameAt(i + 1))}
	}
	return t
}

// fieldName returns the last part of a field's hint, which is its name in the form if it has one.
func fieldName(c agent.Control) string {
	parts := strings.Split(c.Hint, ", ")
	return parts[len(parts)-1]
}

func (s survey) nameAt(i int) string {
	if i < 0 || i >= len(s.Controls) || s.Controls[i].Role == agent.RolePage || len(title(s.Controls[i])) > longestNeighbour {
		return ""
	}
	return title(s.Controls[i])
}

// pinpoint is describe, with enough to find the control again unaided.
func (s survey) pinpoint(c agent.Control, verb agent.Verb) target {
	t := s.describe(c)
	if t.Role == "" {
		return t
	}
	cells := strings.Split(c.Context, " | ")
	for n := range cells {
		t.In = s.conceal(strings.Join(cells[:n+1], " | "))
		if strings.ContainsFunc(t.In, unicode.IsLetter) && len(s.alike(t, verb)) == 1 {
			return t
		}
	}
	if len(s.alike(t, verb)) > 1 {
		t.Under = s.conceal(c.Section)
	}
	if alike := s.alike(t, verb); len(alike) > 1 {
		t.Nth = 1 + slices.IndexFunc(alike, func(other agent.Control) bool { return other.ID == c.ID })
	}
	return t
}

// find returns the one control that a pinpointed target means.
func (s survey) find(t target, verb agent.Verb) (agent.Control, bool) {
	if t.Role == "" {
		return s.Page()
	}
	switch alike := s.alike(t, verb); {
	case t.Nth > 0 && t.Nth <= len(alike) && len(alike) > 1:
		return alike[t.Nth-1], true
	case t.Nth == 0 && len(alike) == 1:
		return alike[0], true
	}
	return agent.Control{}, false
}

// alike returns the controls that answer to a target best.
func (s survey) alike(t target, verb agent.Verb) []agent.Control {
	name := s.filled(t.Name)
	usable := keep(s.Controls, func(c agent.Control) bool { return takes(c, verb) && s.inRow(t, c) })
	found := keep(usable, func(c agent.Control) bool { return sameText(title(c), name) })
	if len(found) == 0 { // "Cart (2)" is the cart still
		found = keep(usable, func(c agent.Control) bool { return sameButNumbers(title(c), name) && s.leadsJustThere(t, c) })
	}
	for _, better := range []func(agent.Control) bool{
		func(c agent.Control) bool { return c.Role == t.Role },
		func(c agent.Control) bool { return s.samePath(t.To, s.path(c.URL)) },
		func(c agent.Control) bool { return t.Under == "" || sameText(c.Section, s.filled(t.Under)) },
	} {
		if best := keep(found, better); len(best) > 0 {
			found = best
		}
	}
	return found
}

func (s survey) inRow(t target, c agent.Control) bool {
	return t.In == "" || strings.HasPrefix(strings.ToLower(c.Context)+" | ", strings.ToLower(s.filled(t.In))+" | ")
}

// kin returns the controls that a target may have been renamed to. The near ones
// have its name in the form, its address as a link, or both its neighbours; the
// far ones its form's address, or one neighbour.
func (s survey) kin(t target, verb agent.Verb) (near, far []agent.Control) {
	before, after := "", ""
	if len(t.Between) == 2 {
		before, after = s.filled(t.Between[0]), s.filled(t.Between[1])
	}
	for i, c := range s.Controls {
		if !takes(c, verb) || !s.inRow(t, c) || sameButNumbers(title(c), before) || sameButNumbers(title(c), after) {
			continue
		}
		follows, precedes := sameButNumbers(before, s.nameAt(i-1)), sameButNumbers(after, s.nameAt(i+1))
		beside := follows && before != "" || precedes && after != ""
		there := c.Role == t.Role && s.leadsJustThere(t, c)
		switch {
		case c.Role == t.Role && t.To != "" && !s.samePath(t.To, s.path(c.URL)):
		case t.Field != "" && s.filled(t.Field) == fieldName(c), there && (c.Role == "link" || beside), beside && follows && precedes:
			near = append(near, c)
		case there || beside:
			far = append(far, c)
		}
	}
	return near, far
}

// takes reports whether an action may be done to a control. A drop needs no verb.
func takes(c agent.Control, verb agent.Verb) bool {
	switch verb {
	case agent.Tick, agent.Untick:
		return c.Can(agent.Tick) || c.Can(agent.Untick)
	case agent.Type, agent.Select, agent.Read:
		return c.Can(verb)
	case "":
		return c.Role != agent.RolePage
	}
	return len(c.Verbs) > 0 && c.Role != agent.RolePage && (c.Can(verb) || !c.Can(agent.Read))
}

var (
	// changeable is a part of a path that is most likely an ID, and not a placeholder.
	changeable = lazy.Compile(`\{[^{}]*\}|[^/?#{}]*\d[^/?#{}]*`)
	number     = lazy.Compile(`\d[\d.,]*`)
)

// path returns where an address leads, with * for its IDs and its query. These
// differ from run to run, and may hold tokens.
func (s survey) path(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return ""
	}
	path := u.Path
	if agent.Origin(address) != agent.Origin(s.URL) {
		path = "//" + u.Hostname() + path
	}
	if u.RawQuery != "" {
		path += "?*"
	}
	if route, _, _ := strings.Cut(u.Fragment, "?"); strings.HasPrefix(route, "/") || strings.HasPrefix(route, "!") {
		path += "#" + route
	}
	return withoutIDs(s.conceal(path))
}

func withoutIDs(path string) string {
	return changeable.ReplaceAllStringFunc(path, func(part string) string {
		if part[0] == '{' {
			return part
		}
		return "*"
	})
}

func (s survey) samePath(a, b string) bool {
	plain := func(path string) string { return withoutIDs(strings.ReplaceAll(s.filled(path), "*", "0")) }
	return strings.EqualFold(plain(a), plain(b))
}

// leadsJustThere reports whether a control has the target's address, and no ID leaves that in doubt.
func (s survey) leadsJustThere(t target, c agent.Control) bool {
	return t.To != "" && !strings.Contains(t.To, "*") && strings.EqualFold(s.filled(t.To), s.filled(s.path(c.URL)))
}

func sameButNumbers(a, b string) bool {
	return sameText(number.ReplaceAllString(a, "0"), number.ReplaceAllString(b, "0"))
}

func keep[T any](all []T, wanted func(T) bool) []T {
	var kept []T
	for _, item := range all {
		if wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
