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
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/agent"
)

// New returns the policy, which serves one run.
func New() agent.Policy { return &policy{answers: map[string]verdict{}} }

// Spelled reports whether all of a goal is steps that the policy can read.
func Spelled(goal string) bool { return !slices.ContainsFunc(parse(goal), instruction.unreadable) }

func (in instruction) unreadable() bool { return in.kind == unknown }

type policy struct {
	now   *agent.Situation
	todo  []instruction // the first is the one in hand
	total int           // the number of steps in the task, or 0 until it is parsed
	last  instruction   // the one finished last
	progress

	sent   *move      // proposed, and not yet seen in the history
	before agent.View // the view before the last move that was not a wait
	seen   int        // how much of the history has been reviewed

	field     agent.Control // the field last clicked or typed into
	clicked   agent.Control // by the last action that was not a wait, if that was a click
	filled    []string      // the IDs of the fields typed into
	used      []string      // the names of the facts and secrets entered
	metBanner bool          // a cookie banner has been answered
	query     string        // the text last typed, and the links that were there before it
	oldLinks  map[string]bool
	oldErrors []string // shown before anything was done
	fault     error    // the first error that a step made the page show

	answers map[string]verdict // the model's, by question
	sure    agent.Judgement    // of the move being planned
}

// progress is how far the instruction in hand has come.
type progress struct {
	stage    int // of an instruction that takes several moves
	waits    int
	opened   []string // the IDs of the controls used to uncover its target
	trip     *trip
	since    time.Time // when it began to wait
	narrowed bool      // typing a query was enough to change the page
}

// A move is what to do next about an instruction. With no actions, there is
// nothing to send: the instruction already holds, or has been rewritten.
type move struct {
	actions []agent.Action
	// finishes marks the move that completes the instruction.
	finishes bool
	// quiet allows the actions to change nothing, and optional even to fail.
	quiet, optional bool
	// then is called once the actions have been carried out.
	then func()
	// instead, if set, are the simpler instructions that this one comes to.
	instead []instruction
}

func instead(with ...instruction) move { return move{instead: with} }

func finish(actions ...agent.Action) move { return move{actions: actions, finishes: true} }

// An impasse is why an instruction cannot be carried out.
type impasse struct {
	why  string
	near []agent.Control
	// absent is the phrase that matched nothing, if that is the cause. Its target
	// may yet be uncovered, or appear.
	absent string
}

func (i *impasse) Error() string { return i.why }

func cannot(format string, args ...any) *impasse { return &impasse{why: fmt.Sprintf(format, args...)} }

// isImpasse tells a step that cannot be done from a fault, such as the model's.
func isImpasse(err error) bool {
	_, ok := errors.AsType[*impasse](err)
	return ok
}

func isAbsent(err error) bool {
	i, ok := errors.AsType[*impasse](err)
	return ok && i.absent != ""
}

// Next implements [agent.Policy].
func (p *policy) Next(ctx context.Context, now *agent.Situation) (agent.Proposal, error) {
	p.now, p.sure = now, agent.Judgement{Confidence: 1, TopProbability: 1}
	actions, err := p.next(ctx)
	if stuck, ok := errors.AsType[*impasse](err); ok {
		return agent.Proposal{Stop: agent.Stuck, Reason: err.Error(), Candidates: describeAll(stuck.near)}, nil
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
		stuck := cannot(unreadable, i+1, todo[i].text)
		stuck.near = nearest(todo[i].text, p.controls(clickable), maxCandidates)
		return stuck
	}
	p.todo, p.total, p.seen = todo, len(todo), len(p.now.History)
	p.before, p.oldErrors = p.now.View, p.now.View.Errors
	return nil
}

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

func (p *policy) advance() {
	p.last, p.todo, p.progress = p.todo[0], p.todo[1:], progress{}
}

// rewrite puts other instructions in place of the one in hand.
func (p *policy) rewrite(with ...instruction) {
	p.todo, p.progress = slices.Concat(with, p.todo[1:]), progress{}
}

// proceed returns a move that takes the instruction in hand to its next stage.
func (p *policy) proceed(actions ...agent.Action) move {
	return move{actions: actions, then: func() { p.stage, p.waits = p.stage+1, 0 }}
}

func (p *policy) blame(in instruction, err error) error {
	return fmt.Errorf("could not do step %d of %d, “%s”: %w", in.number, p.total, in.text, err)
}

// plan returns the next move towards an instruction.
func (p *policy) plan(ctx context.Context, in instruction) (move, error) {
	switch in.kind {
	case click, doubleClick, rightClick, hover, open, visit, download:
		return p.point(ctx, in)
	case unfold:
		return p.unfold(ctx, in)
	case command:
		return p.command(in)
	case enter, set:
		return p.enter(ctx, in)
	case choose:
		return p.choose(ctx, in)
	case tick, untick, toggle:
		return p.tick(ctx, in)
	case empty:
		return p.empty(ctx, in)
	case upload:
		return p.upload(ctx, in)
	case press:
		return p.press(ctx, in)
	case drag:
		return p.drag(ctx, in)
	case scroll:
		return p.scroll(ctx, in)
	case back:
		return finish(p.onPage(agent.Back, "")), nil
	case reload:
		return move{actions: []agent.Action{p.onPage(agent.Go, p.now.View.URL)}, finishes: true, quiet: true}, nil
	case switchTab, closeTab:
		return p.window(ctx, in)
	case accept, dismiss:
		return p.answer(in)
	case clearBanner:
		return p.clearBanner()
	case wait, expect:
		return p.await(in)
	case search:
		return p.search(ctx, in)
	case signIn:
		return p.signIn(in)
	case fillForm:
		return p.fillForm(in)
	case submit:
		return p.submit()
	case read:
		return p.read(ctx, in)
	default:
		return p.seek(ctx, in)
	}
}

func (p *policy) onPage(verb agent.Verb, value string) agent.Action {
	page, _ := p.now.View.Page()
	return agent.Action{Verb: verb, Target: page, Value: value}
}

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

func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range all {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func without(all, unwanted []string) []string {
	return filter(all, func(s string) bool { return !slices.Contains(unwanted, s) })
}
