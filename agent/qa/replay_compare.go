package qa

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
)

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
		due, more := r.due()
		renamed := more && m.Verb == due.Verb && m.Was != "" && m.Was == due.asKnown().Name
		if renamed || r.planned && !r.strayed { // it was the due move, on a control that has changed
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
