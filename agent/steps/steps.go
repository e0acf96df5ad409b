// Package steps is the policy that follows spelled-out steps. It never plans,
// so it works with any model, the embedded one included:
//
//	task := agent.Task{Goal: "Open Settings, type Ada into Name, choose Large, then click Save"}
//	result, err := agent.Run(ctx, page, steps.New(), task, agent.Options{Decider: decider})
//
// A grammar turns the goal into instructions. Code finds each target where the
// words settle it, and the model is asked only about paraphrases. A step that
// cannot be read, or whose target is missing or ambiguous, is never guessed or
// skipped: the run ends as [agent.Stuck], naming the step and the nearest
// candidates.
package steps

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/turnout/turnout/agent"
)

// New returns the policy, which serves one run.
func New() agent.Policy { return &policy{answers: map[string]verdict{}} }

// Spelled reports whether all of a goal is steps that the policy can read.
func Spelled(goal string) bool { return !slices.ContainsFunc(parse(goal), instruction.unreadable) }

type policy struct {
	now   *agent.Situation
	todo  []instruction // the first is the one in hand
	total int           // the number of steps in the task, or 0 until it is parsed
	last  instruction   // the one finished last
	progress

	sent   *move      // proposed, and not yet seen in the history
	before agent.View // the view before the last move that was not a wait
	seen   int        // how much of the history has been reviewed

	// What earlier steps did, for later ones to build on.
	field     agent.Control   // the field last clicked or typed into
	clicked   agent.Control   // by the last action that was not a wait, if that was a click
	filled    []string        // the IDs of the fields typed into
	used      []string        // the names of the facts and secrets entered
	metBanner bool            // a cookie banner has been answered
	query     string          // the text last typed
	oldLinks  map[string]bool // the addresses that were linked to before it was
	oldErrors []string        // shown before anything was done
	fault     error           // the first error that a step made the page show

	answers map[string]verdict // the model's, by question
	sure    agent.Judgement    // of the move being planned
}

// progress is how far the instruction in hand has come.
type progress struct {
	stage    int      // of an instruction that takes several moves
	waits    int      // in this stage
	opened   []string // the IDs of the controls used to uncover its target
	trip     *trip
	since    time.Time // when it began to wait
	narrowed bool      // typing a query was enough to change the page
}

// Next implements [agent.Policy].
func (p *policy) Next(ctx context.Context, now *agent.Situation) (agent.Proposal, error) {
	p.now, p.sure = now, agent.Judgement{Confidence: 1, TopProbability: 1}
	actions, err := p.next(ctx)
	if stuck, ok := errors.AsType[*impasse](err); ok {
		return agent.Proposal{Stop: agent.Stuck, Reason: err.Error(), Candidates: stuck.candidates()}, nil
	}
	if err == nil && len(actions) == 0 {
		return agent.Proposal{Stop: agent.Done}, nil
	}
	return agent.Proposal{Actions: actions, Judgement: p.sure}, err
}

// next returns the actions to take, or none once every step is done.
func (p *policy) next(ctx context.Context) ([]agent.Action, error) {
	if p.total == 0 {
		if err := p.begin(); err != nil {
			return nil, err
		}
	}
	if err := p.review(); err != nil {
		return nil, err
	}
	for len(p.todo) > 0 {
		in := p.todo[0]
		m, err := p.plan(ctx, in)
		if isAbsent(err) {
			m, err = p.uncover(in, err)
		}
		switch {
		case err != nil:
			return nil, p.blame(in, err)
		case len(m.actions) > 0:
			if p.sent = &m; m.actions[0].Verb != agent.Wait {
				p.before, p.clicked = p.now.View, agent.Control{}
			}
			return m.actions, nil
		case m.instead != nil:
			p.rewrite(m.instead...)
		case m.finishes:
			p.advance()
		}
	}
	return nil, p.conclude()
}

// begin reads the whole task before anything is done, since a step that it
// cannot read may be one that forbids the others.
func (p *policy) begin() error {
	todo := parse(p.now.Task.Goal)
	if len(todo) == 0 {
		todo = parse(defaultTask)
	}
	if i := slices.IndexFunc(todo, instruction.unreadable); i >= 0 {
		if aCheck.MatchString(mask(todo[i].text)) {
			return cannot(uncheckable, i+1, todo[i].text)
		}
		return cannot(unreadable, i+1, todo[i].text).among(nearest(todo[i].text, p.controls(clickable), maxCandidates))
	}
	p.todo, p.total, p.seen = todo, len(todo), len(p.now.History)
	p.before, p.oldErrors = p.now.View, p.now.View.Errors
	return nil
}

func (p *policy) advance() {
	p.last, p.todo, p.progress = p.todo[0], p.todo[1:], progress{}
}

// rewrite puts other instructions in place of the one in hand.
func (p *policy) rewrite(with ...instruction) {
	p.todo, p.progress = slices.Concat(with, p.todo[1:]), progress{}
}
