package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/steps"
	"github.com/turnout/turnout/agent/vote"
	"github.com/turnout/turnout/internal/secret"
	"github.com/turnout/turnout/internal/tracing"
	"github.com/turnout/turnout/provider"
	"github.com/turnout/turnout/writer"
)

// readingTime is allowed for taking in the final page, even of a run whose time is up.
const readingTime = 10 * time.Second

// Formats are those in which a page can be read.
var Formats = []string{"text", "markdown", "html", "aria"}

// DefaultMaxChars returns how much of a page is returned in a format, as jev-browser has it.
func DefaultMaxChars(format string) int {
	return map[string]int{"text": 8_000, "markdown": 16_000, "html": 1_000_000, "aria": 16_000}[format]
}

// A Job is a task for a page, and what to bring back.
type Job struct {
	Task   agent.Task
	Expect Expectations
	// Actions, if set, are taken as they are. Otherwise Policy names who chooses:
	// auto, which is the default, vote or steps.
	Actions []agent.Action
	Policy  string
	Votes   vote.Options
	// Options get their models from the provider.
	Options agent.Options
	// OnPassword, if set, is told of a value that is about to be typed into a
	// password field, and was no secret until then. The events so far may hold it.
	OnPassword func(password string)

	// Format is that of the final page; without one, the page is not read.
	Format     string
	MaxChars   int
	Screenshot bool
}

// Expectations are texts that the final page, its address and the answer must contain.
type Expectations struct{ Text, URL, Answer []string }

func (e Expectations) checks() (checks []agent.Check) {
	for _, text := range e.Text {
		checks = append(checks, agent.TextContains(text))
	}
	for _, text := range e.URL {
		checks = append(checks, agent.URLContains(text))
	}
	for _, text := range e.Answer {
		checks = append(checks, agent.AnswerContains(text))
	}
	return checks
}

// Check finds a job's mistakes, so that none costs a page's load.
func (j Job) Check() error {
	isBlank := func(text string) bool { return strings.TrimSpace(text) == "" }
	switch {
	case j.Format != "" && !slices.Contains(Formats, j.Format):
		return fmt.Errorf("there is no format %q; use text, markdown, html or aria", j.Format)
	case j.policy() == nil:
		return fmt.Errorf("there is no policy %q; use auto, vote or steps", j.Policy)
	case slices.ContainsFunc(slices.Concat(j.Expect.Text, j.Expect.URL, j.Expect.Answer), isBlank):
		return errors.New("an expectation is empty, and so would prove nothing")
	}
	return nil
}

func (j Job) policy() agent.Policy {
	switch {
	case len(j.Actions) > 0:
		return agent.Do(j.Actions...)
	case j.Policy == "" || j.Policy == "auto":
		return agent.Either(vote.New(j.Votes), steps.New())
	case j.Policy == "vote":
		return vote.New(j.Votes)
	case j.Policy == "steps":
		return steps.New()
	}
	return nil
}

// CheckTyping fails if a text model is set up wrongly. Having none is fine.
func CheckTyping(p *provider.Provider) error {
	if _, err := p.Writer(); err != nil && !errors.Is(err, writer.ErrNotConfigured) {
		return fmt.Errorf("the typing model: %w", err)
	}
	return nil
}

// Run does a job on the tab. There is always an outcome; with an error, it
// holds the run so far.
func (t *Tab) Run(ctx context.Context, p *provider.Provider, job Job) (*Outcome, error) {
	if err := job.Check(); err != nil {
		return Failure(err), err
	}
	task, opts := job.Task, job.Options
	task.Checks = append(job.Expect.checks(), task.Checks...)
	w := &witness{tab: t, job: job, policy: job.policy()}
	opts.Decider, opts.OnEvent = p, tracing.Steps(ctx, w.hear)
	if host, _ := p.WriterName(); host != "" && !opts.NoTyping {
		w.writer, _ = p.Writer() // it has a name, so it is there
		opts.Writer = w
	}

	result, err := agent.Run(ctx, t, w, task, opts)
	outcome := secret.Scrubbed(&t.hidden, w.outcome(result, p))
	if outcome.View = result.View; err == nil {
		t.bringBack(ctx, job, outcome)
	}
	return outcome, t.hidden.Error(err)
}

// bringBack adds the final page to an outcome. A page that cannot be read is
// noted, and does not undo what the run achieved.
func (t *Tab) bringBack(ctx context.Context, job Job, o *Outcome) {
	ctx, cancel := context.WithTimeout(ctx, readingTime)
	defer cancel()
	var err error
	if job.Format != "" {
		o.Format, o.MaxChars = job.Format, cmp.Or(job.MaxChars, DefaultMaxChars(job.Format))
		if o.Page, err = t.Content(ctx, o.Format, 0, o.MaxChars); err != nil {
			o.ExtractionProblems = append(o.ExtractionProblems, "the page could not be read: "+err.Error())
		}
	}
	if job.Screenshot {
		if o.Screenshot, err = t.Screenshot(ctx); err != nil {
			o.ExtractionProblems = append(o.ExtractionProblems, "there is no screenshot: "+err.Error())
		}
	}
}

// An Observation is a page as the agent would be offered it.
type Observation struct {
	URL    string      `json:"url"`
	Title  string      `json:"title"`
	Dialog string      `json:"dialog,omitempty"`
	Errors []string    `json:"errors,omitempty"`
	Wall   *agent.Wall `json:"bot_protection,omitempty"`
	vote.Offering
	// Controls are all that the page has, offered outright or not.
	Controls []agent.Control `json:"controls"`
}

// Offer observes the page, and ranks its actions against a task, which may be empty.
func (t *Tab) Offer(ctx context.Context, task agent.Task) (Observation, error) {
	view, err := t.Observe(ctx)
	if err != nil {
		return Observation{}, err
	}
	return Observation{
		URL: view.URL, Title: view.Title, Dialog: view.Dialog, Errors: view.Errors, Wall: view.Wall,
		Offering: vote.Offer(task, view), Controls: view.Controls,
	}, nil
}
