package qa

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/steps"
)

const (
	// defaultWait is how long checks are given, as Playwright has it.
	defaultWait = 5 * time.Second
	// plannedSteps is JevOnly's budget. Spelled-out steps end by themselves, and each wait counts as one.
	plannedSteps, spelledSteps = 28, 200
	// onlyChecks is the goal of a leg with nothing to do.
	onlyChecks = "Check the page"
)

// A leg is the steps from one set of checks to the next.
type leg struct {
	steps  []string
	expect Checks
}

func (s Script) legs() []leg {
	var all []leg
	var todo []string
	for _, step := range slices.Concat([]Step{{Do: s.Task}}, s.Steps, []Step{{Expect: s.Expect}}) {
		if !isBlank(step.Do) {
			todo = append(todo, step.Do)
		}
		if !step.Expect.isZero() {
			all, todo = append(all, leg{todo, step.Expect}), nil
		}
	}
	if len(todo) > 0 {
		all = append(all, leg{steps: todo})
	}
	return all
}

// A failure is an error that is the site's doing, and so a verdict on the case.
type failure struct{ error }

func fail(format string, args ...any) error { return failure{fmt.Errorf(format, args...)} }

// walk plays one leg.
func (p *play) walk(ctx context.Context, l leg) error {
	if len(l.steps) == 0 && p.bannerHides(ctx, l.expect) {
		l.steps = []string{"reject cookies"}
	}
	r, err := p.replayOf(l)
	if err != nil {
		return err
	}
	var env agent.Env = r
	var policy agent.Policy = r
	if len(l.steps) == 0 {
		env, policy = p.page, agent.Do()
	}
	result, err := agent.Run(ctx, env, policy, p.task(l, r), p.options(l, r))
	p.read = append(p.read, result.Values...)
	p.Usage, p.URL = p.Usage.Plus(result.Usage), cmp.Or(result.View.URL, p.URL)
	if err == nil {
		err = p.judge(l, result)
	}

	p.Difference = append(p.Difference, r.finish(err == nil)...)
	if r.taken.Planned = r.planned; len(l.steps) > 0 {
		p.taken.Routes = append(p.taken.Routes, r.taken)
	}
	return err
}

// bannerHides reports whether a cookie banner keeps controls from being checked.
// Steps would answer it on their way. Answering it must not make a text go away for a check.
func (p *play) bannerHides(ctx context.Context, c Checks) bool {
	if len(c.NoText) > 0 || len(c.Controls) == 0 {
		return false
	}
	view, err := p.page.Observe(ctx) // the leg will meet the error itself
	inBanner := func(check ControlCheck) bool { return len(check.named(view, p.facts.filled(check.Name), "")) > 0 }
	return err == nil && steps.IsCookieBanner(view.Dialog) && isCovered(view) && !slices.ContainsFunc(c.Controls, inBanner)
}

func (p *play) replayOf(l leg) (*replay, error) {
	r := &replay{Env: gatedPage{p.page, p}, model: p.Decider, patience: p.wait(), files: p.files, hide: p.hide, known: p.facts.withRead(p.read)}
	r.taken.Risk = p.settings.Thresholds.Risk
	for _, step := range l.steps {
		r.taken.Steps = append(r.taken.Steps, p.hidden.Scrub(step))
	}
	r.recorded = p.recorded.take(r.taken.Steps, r.taken.Risk)
	if p.Mode == Strict {
		r.model = nil
	}
	if r.recorded == nil && len(l.steps) > 0 {
		if p.Course = Fresh; p.Mode == Strict {
			return nil, fail("there is no recording of %q; record it in a run that is not strict", r.taken.Steps[0])
		}
	}
	r.choose(p.c.Task != "" || !steps.Spelled(l.goal()), p.settings.Thresholds.Votes())
	return r, nil
}

func (l leg) goal() string { return cmp.Or(strings.Join(l.steps, "\n"), onlyChecks) }

func (p *play) task(l leg, r *replay) agent.Task {
	task := agent.Task{Goal: l.goal(), Secrets: p.bound(), Files: p.files}
	// The built-in facts would only distract a model, unless the task names them.
	task.Facts = keep(append(slices.Clone(r.known), r.written(task.Goal)...), func(f agent.Fact) bool {
		return !slices.Contains([]string{"run", "unique", "base_url"}, f.Name) || strings.Contains(task.Goal, f.Name)
	})
	for _, f := range task.Facts {
		task.Spare = append(task.Spare, f.Name)
	}
	for _, s := range task.Secrets {
		task.Spare = append(task.Spare, s.Name)
	}
	if len(p.legs) == 1 { // a case's own facts are for its form, unless another leg may be the one to type them
		task.Spare = slices.DeleteFunc(task.Spare, func(name string) bool {
			return slices.ContainsFunc(p.c.Facts, func(f Fact) bool { return f.Name == name })
		})
	}
	for _, c := range l.expect.list() {
		task.Checks = append(task.Checks, agent.Check{
			Name:  c.name(p.sight(agent.View{}, nil)),
			Holds: func(view agent.View, read []agent.Value) bool { return c.met(p.sight(view, read)) },
		})
	}
	return task
}

func (p *play) sight(view agent.View, justRead []agent.Value) sight {
	return sight{View: view, facts: p.facts, read: slices.Concat(p.read, justRead)}
}

func (p *play) options(l leg, r *replay) agent.Options {
	budget := plannedSteps
	if steps.Spelled(l.goal()) {
		budget = spelledSteps
	}
	opts := agent.Options{
		Decider: r, Writer: p.Writer, Irreversible: p.settings.Irreversible, RiskThreshold: p.settings.Thresholds.Risk,
		MaxSteps: cmp.Or(p.settings.MaxSteps, p.MaxSteps, budget), MaxTime: max(time.Until(p.due).Round(time.Millisecond), time.Millisecond), Patience: p.wait(),
		OnEvent: func(e agent.Event) {
			r.hear(e)
			p.hear(e)
			if e.Kind == agent.EventObserve {
				r.broken = cmp.Or(p.serverFault(), r.broken)
			}
		},
	}
	if p.Approve != nil {
		opts.Approve = func(ctx context.Context, risk agent.Risk) (bool, error) {
			defer func(asked time.Time) { p.due = p.due.Add(time.Since(asked)) }(time.Now())
			return p.Approve(ctx, risk)
		}
	}
	return opts
}

func (p *play) wait() time.Duration { return duration(p.settings.Wait, defaultWait) }

func duration(text string, otherwise time.Duration) time.Duration {
	d, _ := time.ParseDuration(text) // the suite has been validated
	return cmp.Or(d, otherwise)
}
