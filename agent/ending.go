package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/internal/secret"
)

// maxRebuffs is how often a policy may claim success against the checks and go on.
const maxRebuffs = 2

// An ending is an error that ends a run in good order.
type ending struct {
	status Status
	reason string
}

func (e *ending) Error() string { return e.reason }

func end(status Status, format string, args ...any) error {
	return &ending{status: status, reason: fmt.Sprintf(format, args...)}
}

func isEnding(err error) bool {
	_, orderly := errors.AsType[*ending](err)
	return orderly
}

// stop ends the run as the policy proposes, unless it claims a success that the
// checks deny and may still go on.
func (r *run) stop(ctx context.Context, p Proposal) error {
	if p.Stop != Done && p.Stop != GoalAchieved {
		r.result.Candidates = p.Candidates
		return end(Stuck, "%s", cmp.Or(p.Reason, "there is no way forward"))
	}
	missing, err := r.awaitChecks(ctx)
	skipped := slices.IndexFunc(r.result.Steps, func(s Step) bool { return s.Skipped })
	switch {
	case err != nil:
		return err
	case len(missing) > 0 && r.rebuffs < maxRebuffs:
		r.rebuffs++
		r.emit(Event{Kind: EventNote, Note: "not done yet: expected " + strings.Join(missing, " and ")})
		return nil
	case len(missing) > 0:
		return end(Stuck, "expected %s", strings.Join(missing, " and "))
	case skipped >= 0 && r.heldAtOnce:
		return end(Blocked, "it was not allowed to %s, and no check shows the task done without that", r.result.Steps[skipped].Action)
	}
	return end(p.Stop, "")
}

// awaitChecks gives the checks some time to come true, once, and returns those that did not.
func (r *run) awaitChecks(ctx context.Context) ([]string, error) {
	for deadline := time.Now().Add(r.opts.Patience); ; {
		missing := unmet(r.task.Checks, r.view, r.result.Values)
		page, ok := r.view.Page()
		if len(missing) == 0 || r.rebuffs > 0 || !ok || !page.Can(Wait) || time.Now().After(deadline) {
			return missing, nil
		}
		if _, err := r.env.Act(ctx, Action{Verb: Wait, Target: page}); err != nil && !errors.Is(err, ErrStale) {
			return nil, err
		}
		if err := r.observe(ctx); err != nil {
			return nil, err
		}
	}
}

// finish turns what ended the loop into the result.
func (r *run) finish(err error) (Result, error) {
	result := r.result
	if e, orderly := errors.AsType[*ending](err); orderly {
		result.Status, result.Reason, err = e.status, e.reason, nil
	} else {
		result.Status, result.Reason = Errored, err.Error()
	}
	result.Success = result.Status == Done || result.Status == GoalAchieved
	result.Unmet = unmet(r.task.Checks, r.view, result.Values)
	var texts []string
	for _, value := range result.Values {
		texts = append(texts, value.Text)
	}
	result.Answer = strings.Join(texts, "; ")
	result.Provider, result.Model = strings.Join(r.providers, ","), strings.Join(r.models, ",")
	result.ElapsedMS = time.Since(r.start).Milliseconds()

	result = secret.Scrubbed(&r.secrets, result)
	r.emit(Event{Kind: EventEnd, Result: &result})
	result.View = r.view
	return result, r.secrets.Error(err)
}
