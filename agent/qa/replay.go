package qa

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/steps"
	"github.com/turnout/turnout/agent/vote"
)

const (
	// spelledPatience is how long a spelled-out step's control is waited for before
	// the page counts as changed. The steps then go on to wait for it themselves.
	spelledPatience = 2 * time.Second
	lookAgainAfter  = 40 * time.Millisecond
)

// A replay leads one leg along its recorded route, if it has one, and writes
// down the route that it takes. It stands on three sides of the agent's loop: as
// the environment it waits for the next recorded control, as the policy it
// proposes, and as the model it answers from memory.
//
// Spelled-out steps are read again on every run, and the route only holds them
// to account. Were it followed blindly, "open the first result" would open
// whatever had once been first.
type replay struct {
	agent.Env
	model    turnout.Decider // nil in a strict run
	patience time.Duration
	files    []string
	known    values
	hide     func(password string)

	recorded *route
	next     int        // the recorded move that is due
	waited   bool       // for that move's control, in vain
	view     agent.View // the last, as policies are shown it
	inSight  bool       // that control is in the last view
	healing

	spelled, planner agent.Policy
	planned          bool
	proposed         []proposed // and not yet carried out
	taken            route
	guess            *meaning // the model's last, which counts only if it is acted on
}

// A proposed move may be the same as a recorded one.
type proposed struct {
	move
	recorded int // its index, or -1
}

// choose sets up the policies. A leg with no route is planned if it may be.
func (r *replay) choose(mayPlan bool, votes vote.Options) {
	r.spelled, r.planner, r.planned = steps.New(), vote.New(votes), mayPlan
	if r.recorded != nil {
		r.planned = r.recorded.Planned
		r.recallNames()
	}
	if !r.planned {
		r.patience = min(r.patience, spelledPatience)
	}
}

// due returns the recorded move that should come next.
func (r *replay) due() (move, bool) {
	if r.recorded == nil || r.next == len(r.recorded.Moves) {
		return move{}, false
	}
	return r.recorded.Moves[r.next], true
}

// Observe implements [agent.Env].
func (r *replay) Observe(ctx context.Context) (agent.View, error) {
	for deadline := time.Now().Add(r.patience); ; r.waited = time.Now().After(deadline) {
		view, err := r.Env.Observe(ctx)
		due, ok := r.due()
		if r.inSight = false; err != nil || !ok || due.Verb == agent.Copy && !r.planned {
			return view, err
		}
		if r.inSight = r.sees(survey{view, r.known}, due); r.inSight || r.waited || r.strayed && r.planned {
			return view, nil
		}
		time.Sleep(lookAgainAfter)
	}
}

func (r *replay) sees(s survey, due move) bool {
	if r.planned {
		_, ok := s.redo(due, r.files)
		return ok
	}
	return due.Role == "" || slices.ContainsFunc(s.Controls, func(c agent.Control) bool {
		return takes(c, due.Verb) && sameButNumbers(title(c), s.filled(due.Name)) &&
			(due.Verb != agent.Select || len(c.Choices) == 0 || slices.Contains(c.Choices, s.filled(due.Value)))
	})
}

// Next implements [agent.Policy].
func (r *replay) Next(ctx context.Context, now *agent.Situation) (agent.Proposal, error) {
	r.proposed, r.view = nil, r.underOldNames(now.View)
	if err := r.findRenamed(ctx, now); err != nil {
		return agent.Proposal{}, err
	}
	if r.broken != "" {
		return stuck("%s", r.broken), nil
	}
	shown := *now
	shown.View = r.view
	p, err := r.propose(ctx, &shown)
	if err != nil {
		return p, err
	}
	for i := range p.Actions {
		a := &p.Actions[i]
		for _, c := range []*agent.Control{&a.Target, &a.Onto} { // the gate and the log get each control as it really is
			if actual, ok := now.View.Control(c.ID); ok {
				*c = actual
			}
		}
		if a.Verb == agent.Type && a.Target.Type == "password" {
			r.hide(a.Value)
		}
	}
	r.proposed = r.match(survey{now.View, r.known}, p.Actions)
	return r.vet(p), nil
}

// match returns the moves that actions stand for, each with its place in what is left of the route.
func (r *replay) match(s survey, actions []agent.Action) (moves []proposed) {
	from := r.next
	for _, a := range actions {
		if a.Verb == agent.Wait {
			continue
		}
		m := proposed{move: s.note(a, r.planned), recorded: -1}
		if m.Was = r.oldName(a.Target); r.recorded != nil {
			if at := slices.IndexFunc(r.recorded.Moves[from:], func(old move) bool { return s.same(old, m.move) }); at >= 0 {
				m.recorded, from = from+at, from+at+1
			}
		}
		moves = append(moves, m)
	}
	return moves
}

func stuck(format string, args ...any) agent.Proposal {
	return agent.Proposal{Stop: agent.Stuck, Reason: fmt.Sprintf(format, args...)}
}

func (r *replay) propose(ctx context.Context, now *agent.Situation) (agent.Proposal, error) {
	if !r.planned {
		return r.spelled.Next(ctx, now)
	}
	due, more := r.due()
	if r.recorded != nil && !r.strayed {
		if !more {
			return agent.Proposal{Stop: agent.Done}, nil
		}
		if a, ok := (survey{now.View, r.known}).redo(due.asKnown(), r.files); ok {
			return agent.Proposal{Actions: []agent.Action{a}, Judgement: agent.Judgement{Confidence: 1, TopProbability: 1}}, nil
		}
		if r.strayed = true; r.model == nil {
			return stuck("the page has changed, so that it cannot %s as recorded", due), nil
		}
	}
	p, err := r.planner.Next(ctx, now)
	switch {
	case !errors.Is(err, agent.ErrCannotJudge):
		return p, err
	case r.recorded != nil:
		return stuck("the page has changed, so that it cannot %s as recorded, and this model cannot plan another way; use a hosted provider", due), nil
	}
	r.planned = false
	return r.spelled.Next(ctx, now)
}

// hear follows what becomes of the proposals.
func (r *replay) hear(e agent.Event) {
	switch e.Kind {
	case agent.EventDecide:
		r.learn(*e.Decision)
	case agent.EventCopy:
		r.known = r.known.withRead([]agent.Value{*e.Value})
	case agent.EventUndo:
		if last := len(r.taken.Moves) - 1; e.Outcome.Undone && e.Outcome.Problem == "" && (e.Outcome.Changed || e.Outcome.Verified) && last >= 0 {
			r.taken.Moves = r.taken.Moves[:last]
		}
	case agent.EventVerify:
		if e.Outcome.Action.Verb != agent.Wait && len(r.proposed) > 0 {
			r.took(r.proposed[0], *e.Outcome)
			r.proposed = r.proposed[1:]
		}
	}
}

func (r *replay) took(m proposed, step agent.Step) {
	m.Irreversible, m.Idle = step.Irreversible, !step.Worked()
	if r.recorded != nil {
		r.compare(m, step)
	}
	if step.Skipped || r.planned && m.Idle {
		return
	}
	if r.guess != nil && r.guess.Name == m.Name {
		r.remember(*r.guess)
	}
	r.guess, r.taken.Moves = nil, append(r.taken.Moves, m.move)
}
