package steps

import (
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
)

// review takes account of what came of the last move. One that met a stale
// target left no history, and is simply planned again.
func (p *policy) review() error {
	m, taken := p.sent, p.now.History[p.seen:]
	p.sent, p.seen = nil, len(p.now.History)
	if m == nil {
		return nil
	}
	in := p.todo[0]
	for _, step := range taken {
		harmless := m.quiet || len(p.todo) == 1 && p.now.Proven
		switch {
		case step.Worked(), m.optional, harmless && step.Problem == "" && !step.Skipped:
			p.remember(step.Action)
		case step.Problem != "" && !step.Changed && p.bannerInTheWay():
			p.stage, p.todo = 0, slices.Insert(p.todo, 0, in.as(clearBanner, reading{}))
			return nil
		default:
			return p.blame(in, cannot("%s", step))
		}
	}
	if len(taken) < len(m.actions) {
		return nil
	}
	if m.then != nil {
		m.then()
	}
	if p.trip == nil { // a broken link on the way to a page is only a dead end
		p.noteErrors(in, taken[len(taken)-1])
	}
	if p.fault != nil && len(p.now.Task.Checks) == 0 {
		return p.fault
	}
	if m.finishes {
		p.advance()
	}
	return nil
}

// remember keeps what later steps may refer to without naming it.
func (p *policy) remember(a agent.Action) {
	if a.Verb == agent.Click {
		p.clicked = a.Target
	}
	if a.Target.Can(agent.Type) {
		p.field = a.Target
	}
	if a.Verb == agent.Type {
		p.used = append(p.used, a.Name)
		p.filled, p.query, p.oldLinks = append(p.filled, a.Target.ID), a.Value, map[string]bool{}
		for _, c := range p.before.Controls {
			p.oldLinks[c.URL] = true
		}
	}
}

// noteErrors records an error that a step brought up. A form may complain while
// it is half filled, so entering a value is judged only at the end.
func (p *policy) noteErrors(in instruction, step agent.Step) {
	known := p.before.Errors
	switch {
	case step.Submitted:
		known = nil // the same complaint again is a new refusal
	case slices.Contains([]agent.Verb{agent.Type, agent.Select, agent.Tick, agent.Untick}, step.Action.Verb):
		return
	}
	p.noteErrorsBeyond(known, in)
}

func (p *policy) noteErrorsBeyond(known []string, in instruction) {
	if fresh := without(p.now.View.Errors, known); len(fresh) > 0 && p.fault == nil {
		p.fault = p.blame(in, cannot("the page shows an error: %s", strings.Join(fresh, "; ")))
	}
}

// conclude says whether carrying out every step amounts to success. Checks that
// have come true outrank an error on the page, which may be what they expect.
func (p *policy) conclude() error {
	if p.now.Proven {
		return nil
	}
	p.noteErrorsBeyond(p.oldErrors, p.last)
	return p.fault
}

// lastStep returns what came of the last action. There must have been one.
func (p *policy) lastStep() agent.Step { return p.now.History[p.seen-1] }
