package agent

import (
	"context"
)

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
