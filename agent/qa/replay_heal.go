package qa

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/steps"
	"github.com/turnout/turnout/internal/lazy"
)

// How many times likelier than not a model must find it that a new name says
// what the old one did. Where the page itself vouches for the control, the model
// only has a veto. The embedded model rarely gives an unrelated label farOdds.
const nearOdds, farOdds = 1.0, 20.0

// garbled matches a label that no one wrote for people.
var garbled = lazy.Compile(missingValue + `|` + unfilledTemplate + `|` + translationKey)

const (
	missingValue     = `\b(?:undefined|null|NaN)\b|\[object `
	unfilledTemplate = `\{\{|\$\{`
	translationKey   = `^\W*\pL{2,}(?:[._]\pL{2,})+\W*$`
)

// garbling says why a new label is a fault, if it is.
func garbling(old, name string) string {
	if garbled.MatchString(name) && !garbled.MatchString(old) {
		return fmt.Sprintf("the label %q is now %q, which is a fault and no rewording", old, name)
	}
	return ""
}

// healing is what a replay knows of the ways in which it has left its route.
type healing struct {
	// oldNames has, for each renamed control, the name that the route knows it by.
	oldNames map[label]string
	asked    string // the last question about a renaming
	strayed  bool   // a model has taken over the planning
	broken   string // why the leg has failed

	difference []string // as [Attempt.Difference] has it
	added      []string // lines of the difference that wait for what they replace
}

// A label is a control's role and name, as a recording writes them.
type label struct{ role, name string }

func (r *replay) labelOf(c agent.Control) label { return label{c.Role, r.known.conceal(title(c))} }

func (r *replay) recallNames() {
	r.oldNames = map[label]string{}
	for _, m := range r.recorded.Moves {
		if m.Was != "" {
			r.oldNames[label{m.Role, m.Name}] = m.Was
		}
	}
}

func (r *replay) oldName(c agent.Control) string {
	if len(r.oldNames) == 0 {
		return ""
	}
	return r.oldNames[r.labelOf(c)]
}

// asKnown returns the move with the name under which policies are shown its control.
func (m move) asKnown() move {
	m.Name = cmp.Or(m.Was, m.Name)
	return m
}

// underOldNames returns a view as if no control had been renamed.
func (r *replay) underOldNames(view agent.View) agent.View {
	view.Controls = slices.Clone(view.Controls)
	for i, c := range view.Controls {
		if old := r.oldName(c); old != "" && !r.strayed {
			view.Controls[i].Name = r.known.filled(old)
		}
	}
	return view
}

// findRenamed looks for the control that is due under another name, and gives it
// its old one in r.view. Code lists those that stand in its place, and the model
// says whether one means the same.
func (r *replay) findRenamed(ctx context.Context, now *agent.Situation) error {
	due, ok := r.due()
	if !ok || r.inSight || r.strayed || r.broken != "" || r.model == nil || due.Name == "" {
		return nil
	}
	candidates, vouched := r.standIns(due)
	if vouched && len(candidates) == 1 {
		if r.broken = garbling(due.Name, title(candidates[0])); r.broken != "" {
			return nil
		}
	}
	var names []string
	for _, c := range candidates {
		if !slices.Contains(names, title(c)) {
			names = append(names, title(c))
		}
	}
	question := fmt.Sprint(r.next, names)
	if question == r.asked {
		return nil
	}
	r.asked = question

	old, odds := due.asKnown().Name, farOdds
	if vouched {
		odds = nearOdds
	}
	name, err := steps.Renamed(ctx, now, r.known.filled(old), names, odds)
	for _, c := range candidates {
		if name != "" && title(c) == name {
			r.rename(c, old)
		}
	}
	return err
}

// standIns returns the new controls that the due one may have become, and whether
// the page itself vouches for them. Their neighbours may have been renamed too.
func (r *replay) standIns(due move) (_ []agent.Control, vouched bool) {
	s := survey{r.view, r.known}
	isNew := func(c agent.Control) bool {
		return !slices.ContainsFunc(r.recorded.Moves, func(m move) bool { return m.Role == c.Role && sameButNumbers(s.filled(m.asKnown().Name), title(c)) })
	}
	near, far := s.kin(due.target, due.Verb)
	if near = keep(near, isNew); len(near) > 0 {
		return near, true
	}
	return keep(far, isNew), false
}

// rename has a control, and its namesakes, go by an old name from now on.
func (r *replay) rename(c agent.Control, old string) {
	r.oldNames[r.labelOf(c)] = old
	for i, other := range r.view.Controls {
		if other.Role == c.Role && title(other) == title(c) {
			r.view.Controls[i].Name = r.known.filled(old)
		}
	}
}

// leadsAstray reports whether a name is that of a control which cannot stand in
// for the one that is due, as it leads elsewhere. To a model, the link "Orders"
// is much like the button "Place order".
func (r *replay) leadsAstray(name string) bool {
	due, ok := r.due()
	s := survey{r.view, r.known}
	named := keep(s.Controls, func(c agent.Control) bool { return title(c) == name })
	return ok && due.Role != "" && len(named) > 0 && !slices.ContainsFunc(named, func(c agent.Control) bool { return s.samePath(due.To, s.path(c.URL)) })
}
