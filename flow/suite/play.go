package suite

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
)

// A report on thousands of cases over hundreds of states cannot hold every
// option of every turn, and nobody reads past these.
const (
	keptProbabilities = 10
	shownOptions      = 4
	shownExamples     = 2
)

// A Result is how one case went.
type Result struct {
	Name   string   `json:"name"`
	Tags   []string `json:"tags,omitempty"`
	File   string   `json:"file,omitempty"`
	Line   int      `json:"line,omitempty"`
	Digest string   `json:"digest"`

	Passed bool `json:"passed"`
	// Failures lists the checks that did not hold, each with its turn's number.
	Failures []string `json:"failures,omitempty"`
	// Error is the fault that kept the case from being judged.
	Error string `json:"error,omitempty"`
	// Change is set by [Report.Compare].
	Change Change `json:"change,omitempty"`

	// State, Moved and Confidence are those of the final turn.
	State      []string `json:"state"`
	Moved      bool     `json:"moved"`
	Confidence float64  `json:"confidence"`

	Seconds float64 `json:"seconds"`
	// Opening is the start of the conversation, if it did more than enter one state.
	Opening *flow.Turn `json:"opening,omitempty"`
	Turns   []Played   `json:"turns,omitzero"`

	fault error
}

// Played is a step's turn, joined with those of the stubs and timers that followed
// it. It keeps the ten likeliest probabilities, likeliest first, and not the
// decision's record.
type Played struct {
	flow.Turn
	// Wait is the time that the step let pass.
	Wait string `json:"wait,omitempty"`
	// Expected is the states that the case asked for; for a turn that had to
	// stay, those that it began in.
	Expected []string `json:"expected,omitempty"`
	// Astray reports that the conversation is not where the case expected.
	Astray   bool     `json:"astray,omitempty"`
	Failures []string `json:"failures,omitempty"`
	// Hosted reports that a hosted model answered some question of the turn, and
	// HostedUSD is what the decision cost, without any reply that was written.
	Hosted    bool    `json:"hosted,omitempty"`
	HostedUSD float64 `json:"hosted_usd,omitempty"`
	// Options are the likeliest and the expected. A case that passed has them
	// only under [Options.ExplainAll].
	Options []Weighed `json:"options,omitempty"`
}

// Weighed is an option, its criteria and the probability that it got.
type Weighed struct {
	// Question is set if the turn asked more than one.
	Question    string  `json:"question,omitempty"`
	ID          string  `json:"id"`
	Probability float64 `json:"probability"`
	When        string  `json:"when,omitempty"`
	// Examples are a few of the ExampleCount that the option has.
	Examples     []string `json:"examples,omitempty"`
	ExampleCount int      `json:"example_count,omitempty"`
}

// A manner is how a case is played.
type manner struct {
	explainAll bool
	// untilAstray spares the questions that follow a wrong turn. Without it the trace is whole.
	untilAstray bool
}

func unplayed(c Case) Result {
	return Result{Name: c.Name, Tags: c.Tags, File: c.File, Line: c.Line, Digest: c.digest(), Turns: []Played{}}
}

// play runs one case.
func play(ctx context.Context, f *flow.Flow, models flow.Models, c Case, how manner) Result {
	start := time.Now()
	r := unplayed(c)
	p := &Player{Flow: f, Models: models}
	var turns []flow.Turn
	if turns, r.fault = p.Begin(ctx, c); r.fault == nil {
		if opening := Join(turns); len(opening.Entered) > 1 || len(opening.Transitions)+len(opening.Actions) > 0 {
			r.Opening = &opening
		}
	}
	for i := 0; i < len(c.Turns) && r.fault == nil; i++ {
		if how.untilAstray && i > 0 && r.Turns[i-1].Astray {
			break
		}
		if p.conv.Done {
			r.Failures = append(r.Failures, fmt.Sprintf("turn %d: the conversation had already ended in %s", i+1, list(p.conv.State)))
			break
		}
		if turns, r.fault = p.Take(ctx, c.Turns[i]); r.fault == nil {
			r.add(f, c.Turns[i], Join(turns))
		}
	}
	if r.fault != nil {
		r.Error = r.fault.Error()
	}
	r.State = p.conv.State
	r.Passed = r.fault == nil && len(r.Failures) == 0
	for i := range r.Turns {
		r.Turns[i].condense(how.explainAll || !r.Passed)
	}
	r.Seconds = time.Since(start).Seconds()
	return r
}

func (r *Result) add(f *flow.Flow, step Step, turn flow.Turn) {
	played := Played{Turn: turn, Wait: step.Wait, Expected: step.State, Astray: step.routeFailure(f, turn) != "", Failures: step.failures(f, turn)}
	if len(step.State) == 0 && step.Moved != nil && !*step.Moved {
		played.Expected = turn.From
	}
	if d := turn.Decision; d != nil && slices.ContainsFunc(d.Answers, func(a turnout.Answer) bool { return !turnout.IsEmbedded(a.Provider) }) {
		played.Hosted, played.HostedUSD = true, d.Usage.CostUSD
	}
	r.Turns = append(r.Turns, played)
	r.Moved, r.Confidence = turn.Moved, turn.Confidence
	for _, failure := range played.Failures {
		r.Failures = append(r.Failures, fmt.Sprintf("turn %d: %s", len(r.Turns), failure))
	}
}

// condense trades the decision's record for what a reader of the report needs from it.
func (p *Played) condense(explain bool) {
	if explain && p.Decision != nil {
		for i, question := range p.Decision.Request.Questions {
			p.explain(question, p.Decision.Answers[i])
		}
	}
	ranked := p.Probabilities.Ranked()
	p.Probabilities, p.Decision = slices.Clone(ranked[:min(len(ranked), keptProbabilities)]), nil
}

func (p *Played) explain(question turnout.Question, answer turnout.Answer) {
	for rank, outcome := range answer.Probabilities.Ranked() {
		if rank < shownOptions || outcome.Outcome == question.None || slices.Contains(p.Expected, outcome.Outcome) {
			weighed := weigh(question, outcome)
			if len(p.Decision.Answers) > 1 {
				weighed.Question = question.ID
			}
			p.Options = append(p.Options, weighed)
		}
	}
}

func weigh(question turnout.Question, outcome turnout.Probability) Weighed {
	option := question.Options[slices.IndexFunc(question.Options, func(o turnout.Option) bool { return o.ID == outcome.Outcome })]
	weighed := Weighed{ID: option.ID, Probability: outcome.P, Examples: option.Examples.Sample(shownExamples), ExampleCount: option.Examples.Len()}
	if option.ID != question.None { // whose description is ours, not the user's
		weighed.When = option.Description.String()
	}
	return weighed
}
