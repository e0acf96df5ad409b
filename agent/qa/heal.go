package qa

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/steps"
	"github.com/turnout/turnout/internal/lazy"
)

// How many times likelier than not a model must find it that a new name says
// what the old one did. Where the page itself vouches for the control, the model
// only has a veto. The embedded model rarely gives an unrelated label farOdds.
const nearOdds, farOdds = 1.0, 20.0

// garbled matches a label that no one wrote for people: a missing value, a template, a translation's key.
var garbled = lazy.Compile(`\b(?:undefined|null|NaN)\b|\[object |\{\{|\$\{|^\W*\pL{2,}(?:[._]\pL{2,})+\W*$`)

// garbling says why a new label is a fault, if it is.
func garbling(old, label string) string {
	if garbled.MatchString(label) && !garbled.MatchString(old) {
		return fmt.Sprintf("the label %q is now %q, which is a fault and no rewording", old, label)
	}
	return ""
}

// healing is what a replay knows of the ways in which it has left its route.
type healing struct {
	// oldNames has, for each renamed control's role and name, the name that the route knows it by.
	oldNames map[[2]string]string
	asked    string // the last question about a renaming
	strayed  bool   // a model has taken over the planning
	broken   string // why the leg has failed

	difference []string
	added      []string // lines of the difference that wait for what they replace
}

func (r *replay) recallNames() {
	r.oldNames = map[[2]string]string{}
	for _, m := range r.recorded.Moves {
		if m.Was != "" {
			r.oldNames[[2]string{m.Role, m.Name}] = m.Was
		}
	}
}

func (r *replay) oldName(c agent.Control) string {
	if len(r.oldNames) == 0 {
		return ""
	}
	return r.oldNames[[2]string{c.Role, r.known.conceal(title(c))}]
}

// asKnown returns the move with the name under which policies are shown its control.
func (m move) asKnown() move {
	m.Name = cmp.Or(m.Was, m.Name)
	return m
}

// underOldNames returns the situation as if no control had been renamed.
func (r *replay) underOldNames(now *agent.Situation) *agent.Situation {
	if len(r.oldNames) == 0 || r.strayed {
		return now
	}
	shown := *now
	shown.View.Controls = slices.Clone(now.View.Controls)
	for i, c := range now.View.Controls {
		shown.View.Controls[i].Name = cmp.Or(r.known.filled(r.oldName(c)), c.Name)
	}
	return &shown
}

// findRenamed looks for the control that is due under another name. Code lists
// those that stand in its place, and the model says whether one means the same.
func (r *replay) findRenamed(ctx context.Context, now *agent.Situation) error {
	due, ok := r.due()
	if !ok || r.inSight || r.strayed || r.broken != "" || r.model == nil || due.Name == "" {
		return nil
	}
	s := survey{r.underOldNames(now).View, r.known} // its neighbours may have been renamed too
	isNew := func(c agent.Control) bool {
		return !slices.ContainsFunc(r.recorded.Moves, func(m move) bool { return m.Role == c.Role && sameButNumbers(s.filled(m.asKnown().Name), title(c)) })
	}
	near, far := s.kin(due.target, due.Verb)
	kin, odds := keep(near, isNew), nearOdds
	if len(kin) == 0 {
		kin, odds = keep(far, isNew), farOdds
	}
	if len(kin) == 1 && odds == nearOdds {
		if r.broken = garbling(due.Name, title(kin[0])); r.broken != "" {
			return nil
		}
	}
	var names []string
	for _, c := range kin {
		if !slices.Contains(names, title(c)) {
			names = append(names, title(c))
		}
	}
	question := fmt.Sprint(r.next, names)
	if question == r.asked {
		return nil
	}
	r.asked = question
	name, err := steps.Renamed(ctx, now, s.filled(due.asKnown().Name), names, odds)
	for _, c := range kin {
		if name != "" && title(c) == name {
			r.oldNames[[2]string{c.Role, s.conceal(name)}] = due.asKnown().Name
		}
	}
	return err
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

// vet holds a proposal against the route. It tells the gate what is known of
// the risk, and stops what healing must not do.
func (r *replay) vet(p agent.Proposal) agent.Proposal {
	if r.recorded == nil {
		return p
	}
	due, more := r.due()
	if finished := p.Stop == agent.Done || p.Stop == agent.GoalAchieved; finished && more && r.model == nil {
		return stuck("the page has changed: it did not %s as recorded", due)
	}
	irreversible := func(m move) bool { return m.Irreversible }
	p.Stakes = agent.Harmless
	for i, m := range r.proposed {
		switch {
		case r.model == nil && m.recorded != r.next+i && more:
			return stuck("the page has changed: it would %s, where the recording has: %s", m, due)
		case r.model == nil && m.recorded != r.next+i:
			return stuck("the page has changed: it would %s, which is not in the recording", m)
		case m.recorded >= 0:
			if irreversible(r.recorded.Moves[m.recorded]) {
				p.Stakes = agent.High
			}
		case more && garbling(due.Name, m.Name) != "":
			return stuck("%s", garbling(due.Name, m.Name))
		case r.planned && slices.ContainsFunc(keep(r.taken.Moves, irreversible), func(done move) bool { return done.String() == m.String() }):
			return stuck("the page has changed, and the model would %s a second time, which is irreversible", m)
		case slices.ContainsFunc(r.recorded.Moves[r.next:], irreversible): // any new action may be that one in other words
			p.Stakes = agent.High
		case p.Stakes == agent.Harmless:
			p.Stakes = agent.Unjudged
		}
	}
	return p
}

// compare moves along the route, and notes how a step differs from it.
func (r *replay) compare(m proposed, step agent.Step) {
	if m.recorded < 0 {
		r.added = append(r.added, "+ "+m.String())
		if r.planned && !r.strayed { // it was the due move, on a control that has changed
			r.advance(r.next+1, r.next+1)
		}
	} else {
		r.advance(m.recorded, m.recorded+1)
	}
	// A control that is there and has stopped working is a fault, not a change to find a way round.
	pressed := m.Verb == agent.Click || m.Verb == agent.Press
	if !step.Worked() && (r.planned && !r.strayed || pressed && step.Problem == "" && m.recorded >= 0 && !r.recorded.Moves[m.recorded].Idle) {
		r.broken = step.String() + ", though it worked when it was recorded"
	}
}

// advance makes next the due move, having left out those before skipped.
func (r *replay) advance(skipped, next int) {
	for _, m := range r.recorded.Moves[r.next:skipped] {
		r.difference = append(r.difference, "- "+m.String())
	}
	r.difference, r.added = append(r.difference, r.added...), nil
	r.next, r.waited = next, false
}

// finish returns how the leg differed from its route. One that failed had no chance to take the rest.
func (r *replay) finish(passed bool) []string {
	if r.recorded == nil {
		return nil
	}
	end := len(r.recorded.Moves)
	if !passed {
		end = min(end, r.next+min(len(r.added), 1))
	}
	r.advance(end, end)
	return r.difference
}

// written returns, as facts, the texts of a planned route that a text model wrote, which the loop would otherwise refuse.
func (r *replay) written(goal string) values {
	var facts values
	for i := 0; r.recorded != nil && r.planned && i < len(r.recorded.Moves); i++ {
		m := r.recorded.Moves[i]
		text, err := r.known.expand(m.Value, nil)
		given := strings.Contains(goal, text) || slices.ContainsFunc(r.known, func(f agent.Fact) bool { return f.Value == text })
		if (m.Verb == agent.Type || m.Verb == agent.Accept) && err == nil && !given {
			facts = facts.with(fmt.Sprintf("written_%d", i+1), text)
		}
	}
	return facts
}
