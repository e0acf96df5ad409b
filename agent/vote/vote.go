// Package vote is the policy for models that can judge a goal, such as Jev.
//
// Each step is one request of independent questions: which action to take, the
// value for each of the likeliest actions that need one, whether the last action
// failed, and whether the run is off its path, done or stuck. Code reads only
// the answers that turn out to matter.
//
//	result, err := agent.Run(ctx, page, vote.New(vote.Options{}), task, agent.Options{Decider: jev})
//
// A page may have thousands of actions. The model is shown those that best
// match the task, and groups that hold all the others; picking a group opens it.
// [Offer] returns what it would be shown.
package vote

import (
	"cmp"
	"context"
	"fmt"

	"github.com/turnout/turnout/agent"
)

const (
	// leastGoalMet is the belief in the goal below which picking "done" is
	// giving up, not finishing.
	leastGoalMet = 0.35
	// leastSupport is the probability below which a runner-up is noise.
	leastSupport = 0.02
	// graceSteps pass before "stuck" is believed: a first page often looks hopeless.
	graceSteps = 2
)

// The default thresholds. Ending a run takes more belief than undoing a step.
const (
	defaultUndoFrom = 0.7
	defaultStopFrom = 0.85
)

// Options are the probabilities from which the model's judgements are acted on.
// The zero value has the defaults.
type Options struct {
	// Failed undoes the last action; by default 0.7.
	Failed float64
	// OffPath undoes it too; by default 0.7.
	OffPath float64
	// GoalMet ends the run in success; by default 0.85.
	GoalMet float64
	// Stuck ends it in failure; by default 0.85.
	Stuck float64
}

// New returns the policy, for one run.
func New(opts Options) agent.Policy {
	return &policy{Options: Options{
		Failed:  cmp.Or(opts.Failed, defaultUndoFrom),
		OffPath: cmp.Or(opts.OffPath, defaultUndoFrom),
		GoalMet: cmp.Or(opts.GoalMet, defaultStopFrom),
		Stuck:   cmp.Or(opts.Stuck, defaultStopFrom),
	}}
}

type policy struct {
	Options
	before agent.View // what the last proposal was chosen from
}

func (p *policy) Next(ctx context.Context, now *agent.Situation) (agent.Proposal, error) {
	if now.Proven && len(now.History) > 0 && !owesAnswer(now) {
		return agent.Proposal{Stop: agent.GoalAchieved}, nil
	}
	b, err := cast(ctx, now, p.before)
	if err != nil {
		return agent.Proposal{}, err
	}
	p.before = now.View

	pick := b.Answer(askAction)
	proposal, err := p.read(ctx, b)
	proposal.Judgement = agent.Judgement{
		Confidence:     pick.Confidence,
		TopProbability: pick.Probabilities.Of(pick.Choice),
		GoalMet:        b.Answer(askGoalMet).Yes(),
		Stuck:          b.Answer(askStuck).Yes(),
	}
	return proposal, err
}

// read turns a ballot's answers into a proposal.
func (p *policy) read(ctx context.Context, b *ballot) (agent.Proposal, error) {
	pick, goalMet := b.Answer(askAction).Choice, b.Answer(askGoalMet).Yes()
	checked := len(b.now.Task.Checks) > 0 && len(b.now.Unmet) == 0
	switch {
	case pick == optionDone && (goalMet >= leastGoalMet || checked):
		return b.finish(ctx, agent.Done)
	case goalMet >= p.GoalMet && len(b.now.Unmet) == 0 && !b.picksReading():
		return b.finish(ctx, agent.GoalAchieved)
	case b.Answer(askOffPath).Yes() >= p.OffPath:
		return agent.Proposal{Undo: "it led away from the task"}, nil
	case b.Answer(askFailed).Yes() >= p.Failed:
		return agent.Proposal{Undo: "it did not do what was meant"}, nil
	case b.Answer(askStuck).Yes() >= p.Stuck && len(b.now.History) >= graceSteps:
		return b.giveUp("the model judges that the task cannot be done from here"), nil
	}

	// The pick may come to nothing, as when no value fits its field.
	for _, option := range b.Answer(askAction).Probabilities.Ranked() {
		if option.Outcome == optionNone || option.Outcome != pick && option.P < leastSupport {
			break
		}
		if actions, err := b.actions(ctx, option.Outcome); err != nil || len(actions) > 0 {
			return agent.Proposal{Actions: actions}, err
		}
	}
	if pick == optionDone {
		return b.giveUp(fmt.Sprintf("the model stopped, but puts the goal's being met at only %.0f%%", goalMet*100)), nil
	}
	if it, ok := b.menu.item(pick); ok {
		return b.giveUp("the model chose to " + it.describe() + ", but none of the values on offer fits; give one as a fact"), nil
	}
	return b.giveUp("the model finds no action here that advances the task"), nil
}

// finish stops in success, unless the task asks for a value that is still to be read.
func (b *ballot) finish(ctx context.Context, status agent.Status) (agent.Proposal, error) {
	if owesAnswer(b.now) {
		if actions, err := b.actions(ctx, optionCopy); err != nil || len(actions) > 0 {
			return agent.Proposal{Actions: actions}, err
		}
	}
	return agent.Proposal{Stop: status}, nil
}

// giveUp stops in failure, naming the actions that came nearest.
func (b *ballot) giveUp(reason string) agent.Proposal {
	const nearest = 3
	proposal := agent.Proposal{Stop: agent.Stuck, Reason: reason}
	for _, option := range b.Answer(askAction).Probabilities.Ranked() {
		if it, ok := b.menu.item(option.Outcome); ok && len(proposal.Candidates) < nearest {
			proposal.Candidates = append(proposal.Candidates, it.describe())
		}
	}
	return proposal
}

func (b *ballot) picksReading() bool {
	it, _ := b.menu.item(b.Answer(askAction).Choice)
	return it.action.Verb == agent.Copy || it.action.Verb == agent.Read
}

func owesAnswer(now *agent.Situation) bool {
	return len(now.Values) == 0 && asksForValue.MatchString(now.Task.Goal)
}
