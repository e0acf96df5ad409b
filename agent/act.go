package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"
)

// maxStale is how often in a row a page may change under an action. Past it, the
// page will never hold still.
const maxStale = 6

// carryOut does a proposal's actions, as one step, until one does not work.
func (r *run) carryOut(ctx context.Context, p Proposal) error {
	if len(p.Actions) == 0 {
		return errors.New("the policy proposed nothing")
	}
	r.step++
	for i, action := range p.Actions {
		step := Step{Number: r.step, AtMS: time.Since(r.start).Milliseconds(), URL: r.view.URL, Action: action, Judgement: p.Judgement}
		err := r.attempt(ctx, &step, p.Stakes)
		if errors.Is(err, ErrStale) {
			if i == 0 {
				r.step-- // nothing was sent, so it costs no step
			}
			return r.metStale(action)
		}
		if isEnding(err) && step.Skipped { // the run ended at the gate
			return err
		}
		if err != nil && !step.Skipped { // it may have been sent, so the trace must have it
			step.Problem = "it was cut off, and may or may not have taken effect"
		}
		r.stale = 0
		r.record(step)
		if err != nil || !step.Worked() {
			return err
		}
	}
	return nil
}

func (r *run) metStale(action Action) error {
	if r.stale++; r.stale > maxStale {
		return end(Stuck, "could not %s: the page kept changing under it", action)
	}
	r.emit(Event{Kind: EventNote, Note: fmt.Sprintf("did not %s: %v", action, ErrStale)})
	return nil
}

// attempt checks a step's action, passes it through the gate, and sends it.
func (r *run) attempt(ctx context.Context, step *Step, stakes Stakes) error {
	action, problem := r.bind(step.Action)
	if step.Problem = problem; problem != "" {
		return nil
	}
	if action.Verb == Copy {
		step.Verified = true
		return nil
	}
	if err := r.gate(ctx, step, stakes); err != nil || step.Skipped {
		return err
	}

	r.emit(Event{Kind: EventAct, Action: &step.Action})
	effect, err := r.env.Act(ctx, action)
	if err != nil {
		return fmt.Errorf("trying to %s: %w", step.Action, err)
	}
	step.Effect = effect
	if step.Problem != "" && step.Changed {
		step.Undone = undo(ctx, *step)
	}
	return nil
}

// record adds a step to the result, with whatever it read or downloaded.
func (r *run) record(step Step) {
	r.trail.took(step)
	r.result.Steps = append(r.result.Steps, step)
	r.result.Files = append(r.result.Files, step.Files...)
	r.emit(Event{Kind: EventVerify, Outcome: &step})
	if value, ok := r.valueOf(step); ok {
		r.result.Values = append(r.result.Values, value)
		r.emit(Event{Kind: EventCopy, Value: &value})
	}
}

// valueOf returns what a step read or copied, if anything.
func (r *run) valueOf(step Step) (Value, bool) {
	value := Value{Name: cmp.Or(step.Action.Name, fmt.Sprintf("value_%d", len(r.result.Values)+1)), URL: step.URL}
	switch {
	case step.Table != nil:
		value.Text, value.Table, value.Context = step.Table.CSV(), step.Table, step.Action.Target.String()
	case step.Action.Verb == Copy && step.Verified:
		value.Text, value.Context = step.Action.Value, step.Action.From
		if !strings.Contains(value.Context, value.Text) || r.lineWith(value.Context) == "" {
			value.Context = r.lineWith(value.Text)
		}
	default:
		return Value{}, false
	}
	return value, true
}
