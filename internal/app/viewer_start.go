package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strings"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/tracing"
	"github.com/turnout/turnout/provider"
)

// maxWatched is more runs than a person can follow, and as many as a laptop keeps smooth.
const maxWatched = 4

// Start begins a run, and returns before its page has loaded.
func (v *Viewer) Start(ctx context.Context, spec store.BrowserSpec) (store.BrowserRun, error) {
	job, err := jobOf(spec)
	if err != nil {
		return store.BrowserRun{}, fault.Invalid(err)
	}
	p, err := v.providers.Get(ctx, spec.Provider)
	if err != nil {
		return store.BrowserRun{}, err
	}
	if err := CheckTyping(p); err != nil {
		return store.BrowserRun{}, fault.Invalid(err)
	}
	if err := v.db.Ping(ctx); err != nil { // or saving would wait for it
		return store.BrowserRun{}, err
	}
	hidden := job.Task.Hidden()
	if u, _ := url.Parse(spec.URL); u.User != nil { // jobOf has parsed it
		password, _ := u.User.Password()
		hidden = append(hidden, password)
	}
	run := store.BrowserRun{ID: store.NewID(), Source: store.FromViewer, Status: store.Running, CreatedAt: store.Now(), Spec: &spec}
	withhold(&run, hidden)

	life, leave, err := v.watched.join(run.ID, struct{}{}, func(others []struct{}) error {
		if len(others) >= maxWatched {
			return fault.Conflict("%d runs are under way, which is the most; stop one, or wait for it", maxWatched)
		}
		return nil
	})
	if err != nil {
		return store.BrowserRun{}, err
	}
	s, err := v.raise(run)
	if err != nil {
		leave()
		return store.BrowserRun{}, err
	}
	go func() {
		defer leave()
		if err := v.play(tracing.Continue(life, ctx), s, spec.URL, hidden, p, job); err != nil {
			slog.ErrorContext(life, "the end of a browser run was not stored", "run", run.ID, "error", err)
		}
	}()
	return run, nil
}

// jobOf checks a spec, and returns what it asks for.
func jobOf(spec store.BrowserSpec) (Job, error) {
	t := spec.Thresholds
	job := Job{
		Task: agent.Task{Goal: spec.Task, Facts: spec.Facts}, Expect: Expectations(spec.Expect), Policy: spec.Policy,
		Votes: t.Votes(),
		Options: agent.Options{
			Irreversible: cmp.Or(spec.Irreversible, agent.Ask), RiskThreshold: t.Risk,
			MaxSteps: spec.MaxSteps, MaxTime: time.Duration(spec.MaxSeconds * float64(time.Second)), MaxCostUSD: spec.MaxCostUSD,
		},
	}
	for _, s := range spec.Secrets {
		if s.Value == "" {
			return job, fmt.Errorf("the secret %.80q has no value; type it again, as it is never kept", s.Name)
		}
		job.Task.Secrets = append(job.Task.Secrets, agent.Secret{Name: s.Name, Value: s.Value, Origin: cmp.Or(s.Origin, agent.Origin(spec.URL))})
	}
	switch {
	case agent.CheckURL(spec.URL) != nil: // whose error would quote what may hold a secret
		return job, errors.New("the start is not a web address; write it like https://example.com/")
	case strings.TrimSpace(spec.Task) == "":
		return job, errors.New("the task is empty; say what to do")
	}
	return job, cmp.Or(t.Check(), job.Check())
}

// play does a job on a stage, and stores how it ended.
func (v *Viewer) play(life context.Context, s *stage, address string, hidden []string, p *provider.Provider, job Job) error {
	v.demo.serveIfMeant(address)
	visit := Visit{URL: address}
	for _, value := range hidden { // so that even the first picture is masked
		visit.Secrets = append(visit.Secrets, agent.Secret{Value: value})
	}
	tab, early := v.chromium.Open(life, visit)
	if early != nil {
		return v.conclude(&s.run, errors.Join(blame(life, early), v.strike(s)))
	}
	defer tab.Close()

	job.Options.OnEvent, job.Options.Approve, job.OnPassword = s.present(life, tab.page), s.gate.wait, s.forget
	first, _ := tab.Observe(life) // the run meets any fault again
	outcome, early := tab.Run(life, p, job)
	early = errors.Join(blame(life, early), v.strike(s))
	s.run.Suggested = suggest(first, outcome)
	return v.conclude(&s.run, early)
}
