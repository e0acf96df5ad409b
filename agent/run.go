package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/turnout/turnout/internal/secret"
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
	observed   bool // the run has had its first view
	heldAtOnce bool // the checks held before anything was done, and so prove nothing
	trail      trail
	doubts     map[string]float64 // the model's answers to the risk question
	written    []string           // by the text model
	stale      int                // actions in a row that met a stale target
	rebuffs    int                // claims of success that the checks denied

	providers, models []string
	result            Result
}

// Run works on a task until it is done, or cannot be. Falling short is a
// [Result], not an error. An error means a bad task, or that ctx, the
// environment or the model failed; the result then holds the run so far.
func Run(ctx context.Context, env Env, policy Policy, task Task, opts Options) (Result, error) {
	opts, err := opts.withDefaults()
	if err := cmp.Or(err, task.validate()); err != nil {
		return Result{Status: Errored, Reason: err.Error()}, err
	}
	r := &run{env: env, policy: policy, opts: opts, start: time.Now(), trail: newTrail(), doubts: map[string]float64{}}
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
	if !r.observed {
		r.observed = true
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
