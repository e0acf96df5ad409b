package agent

import (
	"context"
	"errors"
	"slices"

	"github.com/turnout/turnout"
)

// A Policy chooses what to do next. It may keep state, and so serves one run.
type Policy interface {
	Next(ctx context.Context, now *Situation) (Proposal, error)
}

// PolicyFunc lets a function serve as a [Policy].
type PolicyFunc func(ctx context.Context, now *Situation) (Proposal, error)

// Next calls f.
func (f PolicyFunc) Next(ctx context.Context, now *Situation) (Proposal, error) { return f(ctx, now) }

// A Situation is what a policy chooses from. It must not be changed.
type Situation struct {
	// Task has the names of its secrets, without their values.
	Task Task
	View View
	// History holds what came of every action so far. An action that met a stale
	// target was never sent and is not in it: the policy is simply asked again.
	History []Step
	// Values have been read from pages, and may be typed like facts.
	Values []Value
	// Unmet names the checks that do not hold in this view.
	Unmet []string
	// Proven reports that every check holds, though not all did at the start.
	Proven bool

	run *run
}

// Ask puts a request to the run's model: without secrets, within the budget, and on record.
func (s *Situation) Ask(ctx context.Context, req turnout.Request) (turnout.Record, error) {
	return s.run.ask(ctx, req)
}

// CanWrite reports whether the run has a text model.
func (s *Situation) CanWrite() bool { return s.run.opts.Writer != nil }

// Write asks the run's text model for a field's value. It is the last resort,
// for when no fact, span of the task or text from a page fits.
func (s *Situation) Write(ctx context.Context, field Control) (string, error) {
	return s.run.write(ctx, field)
}

// Allows reports whether an action is still on offer. The loop withdraws one
// that was undone, skipped, or has failed or led nowhere in this same view.
func (s *Situation) Allows(a Action) bool {
	if a.Verb == Type && a.Secret == "" && s.run.opts.NoTyping {
		return false
	}
	return s.run.trail.allows(a)
}

// A Proposal is a policy's choice: to act, to undo, or to stop.
type Proposal struct {
	// Actions are done in order, as one step, until one fails. Filling a form takes several.
	Actions []Action
	// Stakes is what is already known of the actions' risk.
	Stakes Stakes
	// Undo, if set, says why the last step was a mistake. The loop undoes it if
	// it can, and withdraws it.
	Undo string
	// Stop, if set, ends the run as [Done], [GoalAchieved] or [Stuck]. Success is
	// still subject to the checks. If they fail, the policy is asked again, twice at most.
	Stop Status
	// Reason explains a stop, and Candidates are the nearest things to what could not be found.
	Reason     string
	Candidates []string

	Judgement
}

// A Judgement is how sure a policy was. Each is from 0 to 1, and 0 if not judged.
type Judgement struct {
	Confidence     float64 `json:"confidence"`
	TopProbability float64 `json:"top_probability"`
	GoalMet        float64 `json:"goal_done"`
	Stuck          float64 `json:"stuck"`
}

// ErrCannotJudge is returned by a policy whose model abstains from what the policy needs.
var ErrCannotJudge = errors.New("the model cannot judge goals")

// Either returns a policy that follows first, or second from the moment that
// first returns [ErrCannotJudge].
func Either(first, second Policy) Policy {
	fellBack := false
	return PolicyFunc(func(ctx context.Context, now *Situation) (Proposal, error) {
		if !fellBack {
			proposal, err := first.Next(ctx, now)
			if fellBack = errors.Is(err, ErrCannotJudge); !fellBack {
				return proposal, err
			}
		}
		return second.Next(ctx, now)
	})
}

// Do returns a policy that takes the given actions, for a caller that has chosen
// them from an earlier view. They pass the gate like any others.
func Do(actions ...Action) Policy {
	return PolicyFunc(func(_ context.Context, now *Situation) (Proposal, error) {
		if i := slices.IndexFunc(now.History, func(s Step) bool { return !s.Worked() }); i >= 0 {
			return Proposal{Stop: Stuck, Reason: now.History[i].String()}, nil
		}
		if len(now.History) == len(actions) {
			return Proposal{Stop: Done}, nil
		}
		next := actions[len(now.History)]
		if next.Target.ID != "" {
			current, present := now.View.Control(next.Target.ID)
			if !present {
				return Proposal{Stop: Stuck, Reason: "could not " + next.String() + ": " + ErrStale.Error()}, nil
			}
			next.Target = current
		}
		return Proposal{Actions: []Action{next}, Judgement: Judgement{Confidence: 1, TopProbability: 1}}, nil
	})
}
