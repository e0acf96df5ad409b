package agent

import (
	"context"
	"fmt"
	"time"

	"github.com/turnout/turnout/internal/secret"
)

// A Permission says what becomes of an irreversible action.
type Permission string

// The permissions.
const (
	Refuse Permission = "refuse" // the run ends there; the default
	Ask    Permission = "ask"    // [Options.Approve] decides
	Allow  Permission = "allow"
)

// Stakes are what an earlier run's gate made of an action. Code's rules judge it
// again whatever they say.
type Stakes int

// The stakes of an action.
const (
	Unjudged Stakes = iota // the model is asked
	Harmless               // the model let this very action through, and is not asked again
	High                   // it was irreversible, or may stand in for an action that was
)

// A Risk is an action that may not be possible to take back.
type Risk struct {
	Action Action `json:"action"`
	// Why is the rule that it meets, or the model's estimate.
	Why string `json:"why"`
}

func (r Risk) String() string { return fmt.Sprintf("%s (%s)", r.Action, r.Why) }

// gate is passed by every action on its way to the environment. It marks the
// step, and ends the run if the action is refused.
func (r *run) gate(ctx context.Context, step *Step, stakes Stakes) error {
	risk, err := r.assess(ctx, step.Action, stakes)
	if err != nil {
		step.Skipped = true // an action that could not be judged is not sent
		return err
	}
	if step.Irreversible = risk != nil; risk == nil {
		return nil
	}
	allowed := r.opts.Irreversible == Allow
	asked := r.opts.Irreversible == Ask && r.opts.Approve != nil
	if asked {
		r.emit(Event{Kind: EventGate, Risk: risk, Note: "pending"})
		allowed, err = r.approve(ctx, *risk)
	}
	if step.Skipped = !allowed || err != nil; !step.Skipped {
		r.emit(Event{Kind: EventGate, Risk: risk, Note: "allowed"})
		return nil
	}
	r.emit(Event{Kind: EventGate, Risk: risk, Note: "denied"})
	if asked {
		return err
	}
	r.result.Refused = risk
	return end(Blocked, "refused to %s, which may be irreversible", risk)
}

// assess returns the risk of an action, or nil if it has none. Code's rules
// speak first; the model can add to them but never overrule them.
func (r *run) assess(ctx context.Context, action Action, stakes Stakes) (*Risk, error) {
	if !canCommit(action) {
		return nil, nil
	}
	if why := riskRule(action, r.view); why != "" {
		return &Risk{Action: action, Why: why}, nil
	}
	switch stakes {
	case High:
		return &Risk{Action: action, Why: "an earlier run did something irreversible here"}, nil
	case Harmless:
		return nil, nil
	}
	key := r.view.URL + "\n" + r.view.Dialog + "\n" + action.meaning()
	doubt, known := r.doubts[key]
	if !known {
		req, err := riskRequest(action, r.view)
		if err != nil {
			return nil, err
		}
		record, err := r.ask(ctx, req)
		if err != nil {
			return nil, err
		}
		doubt = record.Answers[0].Yes() // 0 if the model abstained
		r.doubts[key] = doubt
	}
	if doubt < r.opts.RiskThreshold {
		return nil, nil
	}
	return &Risk{Action: action, Why: fmt.Sprintf("the model puts the risk at %.0f%%", doubt*100)}, nil
}

// approve asks a person, and does not count their time against the run.
func (r *run) approve(ctx context.Context, risk Risk) (bool, error) {
	left := time.Until(r.due)
	r.clock.Stop()
	defer func() {
		r.due = time.Now().Add(left)
		r.clock.Reset(left)
	}()
	return r.opts.Approve(ctx, secret.Scrubbed(&r.secrets, risk))
}
