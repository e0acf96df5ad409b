package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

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

// bind returns the action as the environment gets it, or else why it may not be
// done. Whatever the policy, nothing is entered that the task did not supply.
func (r *run) bind(a Action) (bound Action, problem string) {
	switch {
	case a.Secret != "":
		return r.bindSecret(a)
	case a.Verb == Type && r.opts.NoTyping:
		return a, "typing is turned off"
	case a.Verb == Upload && !slices.Contains(r.task.Files, a.Value):
		return a, "that file was not given with the task"
	case a.Verb == Copy && r.lineWith(a.Value) == "":
		return a, "the page does not show that text"
	case (a.Verb == Type || a.Verb == Accept || a.Verb == Go) && !r.supplied(a.Value):
		return a, "that text is not from the task, a fact or a page"
	}
	if a.Verb == Type && a.Target.Type == "password" {
		r.secrets.Add(a.Value)
	}
	return a, ""
}

func (r *run) bindSecret(a Action) (bound Action, problem string) {
	i := slices.IndexFunc(r.task.Secrets, func(s Secret) bool { return s.Name == a.Secret })
	if i < 0 || a.Verb != Type {
		return a, "there is no such secret to type"
	}
	secret := r.task.Secrets[i]
	if origin := cmp.Or(a.Target.Origin, Origin(r.view.URL)); origin != secret.Origin {
		return a, fmt.Sprintf("the secret is for %s, and this field is on %s", secret.Origin, origin)
	}
	a.Value = secret.Value
	return a, ""
}

func (r *run) supplied(text string) bool {
	var facts []string
	for _, fact := range r.task.Facts {
		facts = append(facts, "{"+fact.Name+"}", fact.Value)
	}
	return strings.Contains(r.task.Goal, text) || strings.Contains(strings.NewReplacer(facts...).Replace(r.task.Goal), text) ||
		slices.Contains(r.written, text) ||
		slices.ContainsFunc(r.task.Facts, func(f Fact) bool { return strings.Contains(f.Value, text) }) ||
		slices.ContainsFunc(r.result.Values, func(v Value) bool { return strings.Contains(v.Text, text) }) ||
		r.lineWith(text) != ""
}

// lineWith returns the place in the view where text stands, or "".
func (r *run) lineWith(text string) string {
	if text == "" {
		return ""
	}
	for _, source := range []string{r.view.Text, r.view.Dialog, r.view.Title, r.view.URL} {
		if before, after, found := strings.Cut(source, text); found {
			rest, _, _ := strings.Cut(after, "\n")
			return before[strings.LastIndex(before, "\n")+1:] + text + rest
		}
	}
	if c, found := r.view.find(func(c Control) bool { return strings.Contains(c.Value, text) || strings.Contains(c.Name, text) }); found {
		return c.String()
	}
	return ""
}

// record adds a step to the result, with whatever it read or downloaded.
func (r *run) record(step Step) {
	r.trail.took(step)
	r.result.Steps = append(r.result.Steps, step)
	r.result.Files = append(r.result.Files, step.Files...)
	r.emit(Event{Kind: EventVerify, Outcome: &step})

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
		return
	}
	r.result.Values = append(r.result.Values, value)
	r.emit(Event{Kind: EventCopy, Value: &value})
}

// undoLast takes back the actions of the last step, as far as they can be, and
// withdraws them.
func (r *run) undoLast(ctx context.Context, why string) error {
	r.step++
	steps := r.result.Steps
	for i := len(steps) - 1; i >= 0 && steps[i].Number == steps[len(steps)-1].Number && steps[i].Mistake == ""; i-- {
		step := &steps[i]
		step.Mistake, step.Undone = why, step.Undone || undo(ctx, *step)
		r.trail.withdraw(*step)
		r.emit(Event{Kind: EventUndo, Outcome: step})
		if step.Irreversible && !step.Skipped {
			return end(Stuck, "after the irreversible step to %s, %s; a person should look", step.Action, why)
		}
	}
	return nil
}

// undo reports whether the step was taken back. Going back from a submission
// would only look like that, so it is not tried.
func undo(ctx context.Context, step Step) bool {
	return step.Undo != nil && !step.Submitted && !step.Irreversible && step.Undo(ctx) == nil
}
