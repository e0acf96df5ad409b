package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/secret"
)

const (
	// maxStale is how often in a row a page may change under an action. Past it,
	// the page will never hold still.
	maxStale = 6
	// maxRebuffs is how often a policy may claim success against the checks and go on.
	maxRebuffs = 2
)

// A run is the state of one call of [Run].
type run struct {
	env     Env
	policy  Policy
	task    Task
	opts    Options
	secrets secret.Set

	start time.Time
	clock *time.Timer // ends the run when its time is up
	due   time.Time

	step       int
	view       View
	heldAtOnce bool // the checks held before anything was done, and so prove nothing
	trail      trail
	doubts     map[string]float64 // the model's answers to the risk question
	written    []string           // by the text model
	stale      int
	rebuffs    int

	providers, models []string
	result            Result
}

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

// Run works on a task until it is done, or cannot be. Falling short is a
// [Result], not an error. An error means a bad task, or that ctx, the
// environment or the model failed; the result then holds the run so far.
func Run(ctx context.Context, env Env, policy Policy, task Task, opts Options) (Result, error) {
	opts, err := opts.withDefaults()
	if err := cmp.Or(err, task.validate()); err != nil {
		return Result{Status: Errored, Reason: err.Error()}, err
	}
	r := &run{env: env, policy: policy, opts: opts, start: time.Now(), doubts: map[string]float64{}}
	r.result = Result{Values: []Value{}, Steps: []Step{}}
	r.task = task.guarded()
	r.secrets.Add(task.Hidden()...)

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	r.due = r.start.Add(opts.MaxTime)
	r.clock = time.AfterFunc(opts.MaxTime, func() { cancel(end(Timeout, "the task was not done within %s", opts.MaxTime)) })
	defer r.clock.Stop()

	r.emit(Event{Kind: EventStart, Version: EventVersion, Goal: r.task.Goal, Facts: r.task.Facts})
	err = r.loop(ctx)
	if !isEnding(err) && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return r.finish(err)
}

// loop returns only with what ended the run.
func (r *run) loop(ctx context.Context) error {
	for {
		if err := r.observe(ctx); err != nil {
			return err
		}
		if err := r.trail.visit(r.view); err != nil {
			return err
		}
		proposal, err := r.policy.Next(ctx, r.situation())
		switch {
		case err != nil:
		case proposal.Stop != "":
			err = r.stop(ctx, proposal)
		case r.step >= r.opts.MaxSteps:
			err = end(MaxSteps, "the task was not done within %d steps", r.opts.MaxSteps)
		case proposal.Undo != "":
			err = r.undoLast(ctx, proposal.Undo)
		default:
			err = r.carryOut(ctx, proposal)
		}
		if err != nil {
			return err
		}
	}
}

func (r *run) observe(ctx context.Context) error {
	view, err := r.env.Observe(ctx)
	if err != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("observing: %w", err))
	}
	if r.view.URL == "" && r.step == 0 {
		r.heldAtOnce = len(unmet(r.task.Checks, view, nil)) == 0
		for i, s := range r.task.Secrets {
			r.task.Secrets[i].Origin = Origin(cmp.Or(s.Origin, view.URL))
		}
	}
	r.view = secret.Scrubbed(&r.secrets, view)
	r.emit(Event{Kind: EventObserve, Glance: glanceAt(view)})
	if view.Wall != nil {
		return end(Blocked, "%s is turning automated visitors away. %s", view.Wall.Provider, view.Wall.Guidance)
	}
	return ctx.Err()
}

func (r *run) situation() *Situation {
	task := r.task
	task.Secrets = slices.Clone(task.Secrets)
	for i := range task.Secrets {
		task.Secrets[i].Value = ""
	}
	missing := unmet(task.Checks, r.view, r.result.Values)
	return &Situation{
		Task: task, View: r.view, History: r.result.Steps, Values: r.result.Values,
		Unmet: missing, Proven: len(missing) == 0 && !r.heldAtOnce, run: r,
	}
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

// ask is the one way from a run to its model.
func (r *run) ask(ctx context.Context, req turnout.Request) (turnout.Record, error) {
	if r.opts.Decider == nil {
		return turnout.Record{}, errors.New("the run needs a model; set Options.Decider")
	}
	if err := r.affordable(); err != nil {
		return turnout.Record{}, err
	}
	record, err := turnout.Ask(ctx, r.secrets.Decider(r.opts.Decider), req)
	if err != nil {
		return record, err
	}
	r.result.Usage = r.result.Usage.Plus(record.Usage)
	for _, answer := range record.Answers {
		if !slices.Contains(r.models, answer.Model) {
			r.providers, r.models = append(r.providers, answer.Provider), append(r.models, answer.Model)
		}
	}
	r.emit(Event{Kind: EventDecide, Decision: &record})
	return record, nil
}

func (r *run) write(ctx context.Context, field Control) (string, error) {
	if err := r.affordable(); err != nil {
		return "", err
	}
	draft, err := r.secrets.Writer(r.opts.Writer).Write(ctx, fieldPrompt(r.task, r.view, field))
	if err != nil {
		return "", fmt.Errorf("writing the text for %s: %w", field, err)
	}
	text := strings.TrimSpace(draft.Text)
	r.result.Usage, r.written = r.result.Usage.Plus(draft.Usage), append(r.written, text)
	return text, nil
}

func (r *run) affordable() error {
	if r.result.Usage.CostUSD >= r.opts.MaxCostUSD {
		return end(MaxCost, "the task was not done within $%v", r.opts.MaxCostUSD)
	}
	return nil
}
