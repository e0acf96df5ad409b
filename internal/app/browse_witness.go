package app

import (
	"cmp"
	"context"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/secret"
	"github.com/turnout/turnout/provider"
)

// maxConsoleEvents is jev-browser's limit; a page that logs more repeats itself.
const maxConsoleEvents = 200

// A witness stands beside one run, and notes what an [Outcome] has and an
// [agent.Result] lacks.
type witness struct {
	tab    *Tab
	job    Job
	policy agent.Policy
	writer turnout.Writer

	step     int
	last     agent.Proposal
	drafts   int // calls of the writer
	warnings []Warning
	console  []ConsoleEvent
	dropped  int
}

// Next implements [agent.Policy].
func (w *witness) Next(ctx context.Context, now *agent.Situation) (_ agent.Proposal, err error) {
	w.last, err = w.policy.Next(ctx, now)
	for _, a := range w.last.Actions {
		if typesPassword(a) && w.tab.hide(a.Value) && w.job.OnPassword != nil {
			w.job.OnPassword(a.Value)
		}
	}
	return w.last, err
}

// Write implements [turnout.Writer].
func (w *witness) Write(ctx context.Context, prompt turnout.Prompt) (turnout.Draft, error) {
	draft, err := w.writer.Write(ctx, prompt)
	if w.drafts += draft.Usage.Calls; err != nil {
		w.warnings = append(w.warnings, Warning{Code: "typing_generator_error", Step: w.step + 1, Message: err.Error()})
	}
	return draft, err
}

func (w *witness) hear(e agent.Event) {
	switch w.step = e.Step; e.Kind {
	case agent.EventStart:
		w.tab.hidden.Add(w.job.Task.Hidden()...)
	case agent.EventObserve, agent.EventEnd:
		w.readConsole()
	}
	if w.job.Options.OnEvent != nil {
		w.job.Options.OnEvent(secret.Scrubbed(&w.tab.hidden, e))
	}
}

func (w *witness) readConsole() {
	events, dropped := w.tab.page.Console()
	kept := min(len(events), maxConsoleEvents-len(w.console))
	for _, e := range events[:kept] {
		w.console = append(w.console, ConsoleEvent{Step: w.step, Type: string(e.Type), Text: e.Text, Page: e.Page})
	}
	w.dropped += dropped + len(events) - kept
}

func (w *witness) outcome(r agent.Result, p *provider.Provider) *Outcome {
	decisions := r.Usage.Calls - w.drafts
	o := &Outcome{
		Status: r.Status, Success: r.Success, Reason: r.Reason, Candidates: r.Candidates, Unmet: r.Unmet, Refused: r.Refused,
		Answer: r.Answer, Values: append([]agent.Value{}, r.Values...), Downloads: r.Files,
		FinalURL: r.View.URL, FinalTitle: r.View.Title, BotProtection: r.View.Wall,
		Steps: w.steps(r), Console: append([]ConsoleEvent{}, w.console...), ConsoleDropped: w.dropped,
		Usage: Usage{
			JevCalls: decisions, JudgmentCalls: decisions, Calls: r.Usage.Calls,
			InputTokens: r.Usage.InputTokens, OutputTokens: r.Usage.OutputTokens, CostUSD: r.Usage.CostUSD,
		},
		ElapsedMS: r.ElapsedMS, Provider: cmp.Or(r.Provider, p.Name()), Model: r.Model,
		Degraded: len(w.warnings) > 0, Warnings: []Warning{},
	}
	o.JevProvider = jevName(o.Provider)
	o.JudgmentProvider = o.JevProvider
	if r.Status == agent.Errored {
		o.Error = r.Reason
	}
	for _, step := range r.Steps {
		o.PasswordFilled = o.PasswordFilled || typesPassword(step.Action) && step.Worked()
	}
	if w.writer != nil {
		host, model := p.WriterName()
		o.TypingProvider, o.TypingModel = new(jevName(host)), &model
		for _, warning := range w.warnings {
			warning.Provider, warning.Model = jevName(host), model
			o.Warnings = append(o.Warnings, warning)
		}
	}
	return o
}

// steps returns the run's actions, and then the refusal or the stop that ended it.
func (w *witness) steps(r agent.Result) []Step {
	steps := []Step{}
	for _, s := range r.Steps {
		step := Step{
			Number: s.Number, AtMS: s.AtMS, URL: s.URL, Proposed: actionID(s.Action), Detail: s.Action.String(), Outcome: s.Outcome(),
			Judgement: s.Judgement, Worked: s.Worked(), Irreversible: s.Irreversible, Undone: s.Undone, Mistake: s.Mistake, Problem: s.Problem,
		}
		if !s.Skipped {
			step.Executed = new(step.Proposed)
		}
		steps = append(steps, step)
	}
	last := Step{Number: w.step, AtMS: r.ElapsedMS, URL: r.View.URL, Judgement: w.last.Judgement, Worked: r.Success}
	switch {
	case r.Refused != nil:
		last.Proposed, last.Detail, last.Outcome, last.Irreversible = actionID(r.Refused.Action), r.Refused.Action.String(), "refused, and not sent", true
	case w.last.Stop == agent.Stuck:
		last.Number, last.Proposed, last.Detail, last.Outcome = w.step+1, "none", "stop", r.Reason
	case w.last.Stop != "":
		last.Number, last.Proposed, last.Detail, last.Outcome = w.step+1, "done", "stop", cmp.Or(r.Reason, "the task is done")
	default:
		return steps
	}
	return append(steps, last)
}

func typesPassword(a agent.Action) bool { return a.Verb == agent.Type && a.Target.Type == "password" }

func actionID(a agent.Action) string { return strings.TrimSuffix(string(a.Verb)+"_"+a.Target.ID, "_") }

// jevName returns what jev-browser calls a provider.
func jevName(provider string) string {
	switch {
	case provider == "jev":
		return "typesafe"
	case strings.Contains(provider, "://"):
		return "compatible"
	}
	return provider
}
