package agent_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
)

var (
	page   = agent.Control{ID: "page", Role: agent.RolePage, Verbs: []agent.Verb{agent.Wait}}
	next   = agent.Control{ID: "next", Role: "button", Name: "Next", Verbs: []agent.Verb{agent.Click}}
	erase  = agent.Control{ID: "erase", Role: "button", Name: "Delete account", Verbs: []agent.Verb{agent.Click}}
	field  = agent.Control{ID: "field", Role: "textbox", Name: "Name", Verbs: []agent.Verb{agent.Type}, Origin: "https://shop.test"}
	framed = agent.Control{ID: "framed", Role: "textbox", Name: "Name", Verbs: []agent.Verb{agent.Type}, Origin: "https://ads.test"}
)

func click(c agent.Control) agent.Action { return agent.Action{Verb: agent.Click, Target: c} }

// A stage is an environment that shows text, and does to it what react says.
type stage struct {
	text  string
	wall  *agent.Wall
	react func(a agent.Action) (agent.Effect, error)
	sent  []agent.Action
}

func (s *stage) Observe(context.Context) (agent.View, error) {
	return agent.View{URL: "https://shop.test:443/a", Text: s.text, Wall: s.wall, Controls: []agent.Control{page, next, erase, field, framed}}, nil
}

func (s *stage) Act(_ context.Context, a agent.Action) (agent.Effect, error) {
	if a.Verb == agent.Wait {
		time.Sleep(time.Second)
	} else {
		s.sent = append(s.sent, a)
	}
	if s.react != nil {
		return s.react(a)
	}
	s.text += a.Value + "."
	return agent.Effect{Changed: true}, nil
}

// A judge answers every noul with one probability, and keeps what it was asked.
type judge struct {
	yes   float64
	asked []turnout.Request
}

func (j *judge) Decide(_ context.Context, req turnout.Request) (turnout.Response, error) {
	j.asked = append(j.asked, req)
	answer := turnout.Answer{Question: req.Questions[0].ID, Provider: "judge", Model: "1", Probabilities: turnout.Distribution{{Outcome: turnout.True, P: j.yes}, {Outcome: turnout.False, P: 1 - j.yes}}}
	return turnout.Response{Answers: []turnout.Answer{answer}, Usage: turnout.Usage{Calls: 1, CostUSD: 0.01}}, nil
}

// script proposes each thing in turn, and the last for ever.
func script(proposals ...agent.Proposal) agent.Policy {
	return agent.PolicyFunc(func(context.Context, *agent.Situation) (agent.Proposal, error) {
		proposal := proposals[0]
		if len(proposals) > 1 {
			proposals = proposals[1:]
		}
		return proposal, nil
	})
}

func do(actions ...agent.Action) agent.Proposal { return agent.Proposal{Actions: actions} }

var done = agent.Proposal{Stop: agent.Done}

// play runs a task in a bubble, where waiting takes no time.
func play(t *testing.T, env agent.Env, policy agent.Policy, task agent.Task, opts agent.Options) (result agent.Result) {
	t.Helper()
	if task.Goal == "" {
		task.Goal = "Greet Ada"
	}
	if opts.Decider == nil {
		opts.Decider = new(judge)
	}
	synctest.Test(t, func(t *testing.T) {
		var err error
		if result, err = agent.Run(t.Context(), env, policy, task, opts); err != nil {
			t.Fatal(err)
		}
	})
	return result
}

func TestEveryCheckMustHold(t *testing.T) {
	checks := []agent.Check{agent.URLContains("shop.test"), agent.TextContains("Saved   well")}
	result := play(t, &stage{}, script(done), agent.Task{Checks: checks}, agent.Options{})
	if result.Success || result.Status != agent.Stuck || !slices.Equal(result.Unmet, []string{`the text "Saved   well"`}) {
		t.Errorf("got %+v", result)
	}

	late := &stage{}
	late.react = func(agent.Action) (agent.Effect, error) {
		late.text = "Saved\nwell"
		return agent.Effect{Changed: true}, nil
	}
	if result := play(t, late, script(done), agent.Task{Checks: checks}, agent.Options{}); !result.Success {
		t.Errorf("a check that comes true a moment later: got %+v", result)
	}
}

func TestTheGate(t *testing.T) {
	answer := func(yes bool) func(context.Context, agent.Risk) (bool, error) {
		return func(context.Context, agent.Risk) (bool, error) {
			time.Sleep(time.Hour) // far past the run's own time
			return yes, nil
		}
	}
	tests := []struct {
		name   string
		target agent.Control
		opts   agent.Options
		want   agent.Status
	}{
		{"lets a harmless action by", next, agent.Options{}, agent.Done},
		{"refuses by rule, whatever the model thinks", erase, agent.Options{}, agent.Blocked},
		{"refuses on the model's word", next, agent.Options{Decider: &judge{yes: 0.6}}, agent.Blocked},
		{"refuses with nobody to ask", erase, agent.Options{Irreversible: agent.Ask}, agent.Blocked},
		{"does not ask unless told to", erase, agent.Options{Approve: answer(true)}, agent.Blocked},
		{"asks", erase, agent.Options{Irreversible: agent.Ask, Approve: answer(true)}, agent.Done},
		{"claims no success after a no", erase, agent.Options{Irreversible: agent.Ask, Approve: answer(false)}, agent.Blocked},
		{"allows", erase, agent.Options{Irreversible: agent.Allow}, agent.Done},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			env := &stage{}
			result := play(t, env, script(do(click(tt.target)), done), agent.Task{}, tt.opts)
			if result.Status != tt.want || (len(env.sent) == 1) != result.Success {
				t.Errorf("got %s (%s) after sending %v", result.Status, result.Reason, env.sent)
			}
		})
	}
}

func TestTheRiskQuestionIsAskedOnceAndFailsClosed(t *testing.T) {
	model := new(judge)
	play(t, &stage{}, script(do(click(next)), do(click(next)), done), agent.Task{}, agent.Options{Decider: model})
	if len(model.asked) != 1 {
		t.Errorf("asked %d times", len(model.asked))
	}

	env, down := &stage{}, errors.New("down")
	broken := turnout.DeciderFunc(func(context.Context, turnout.Request) (turnout.Response, error) { return turnout.Response{}, down })
	result, err := agent.Run(t.Context(), env, script(do(click(next))), agent.Task{Goal: "x"}, agent.Options{Decider: broken})
	if !errors.Is(err, down) || result.Status != agent.Errored || len(env.sent) > 0 {
		t.Errorf("got %v, %s after sending %v", err, result.Status, env.sent)
	}
}

func TestAFieldReceivesOnlyWhatWasSupplied(t *testing.T) {
	task := agent.Task{Facts: []agent.Fact{{Name: "city", Value: "Oslo"}}, Secrets: []agent.Secret{{Name: "key", Value: "s3cr3t"}}, Files: []string{"cv.pdf"}}
	for _, tt := range []struct {
		action agent.Action
		sent   string
	}{
		{agent.Action{Verb: agent.Type, Target: field, Value: "Ada"}, "Ada"},
		{agent.Action{Verb: agent.Type, Target: field, Value: "Oslo"}, "Oslo"},
		{agent.Action{Verb: agent.Type, Target: field, Value: "B-77"}, "B-77"},
		{agent.Action{Verb: agent.Type, Target: field, Secret: "key"}, "s3cr3t"},
		{agent.Action{Verb: agent.Upload, Target: field, Value: "cv.pdf"}, "cv.pdf"},
		{agent.Action{Verb: agent.Type, Target: field, Value: "invented"}, ""},
		{agent.Action{Verb: agent.Type, Target: framed, Secret: "key"}, ""},
		{agent.Action{Verb: agent.Upload, Target: field, Value: "/etc/passwd"}, ""},
	} {
		env := &stage{text: "Order B-77"}
		result := play(t, env, agent.Do(tt.action), task, agent.Options{})
		if result.Success != (tt.sent != "") || result.Success != (len(env.sent) == 1) || result.Success && env.sent[0].Value != tt.sent {
			t.Errorf("%s: sent %v; %s", tt.action, env.sent, result.Reason)
		}
	}
}

func TestSecretsAppearNowhere(t *testing.T) {
	const value = "hunter2!&x"
	for name, task := range map[string]agent.Task{
		"a secret":                {Goal: "Sign in", Secrets: []agent.Secret{{Name: "password", Value: value}}},
		"a fact named like one":   {Goal: "Sign in", Facts: []agent.Fact{{Name: "password", Value: value}}},
		"quoted in the goal":      {Goal: `Sign in with the password "` + value + `", then go on`},
		"bare in the goal":        {Goal: "Sign in with password " + value + "."},
		"typed into the password": {Goal: "Type " + value + " into the Password field"},
	} {
		var seen []any
		model, env := new(judge), &stage{}
		policy := agent.PolicyFunc(func(ctx context.Context, now *agent.Situation) (agent.Proposal, error) {
			seen = append(seen, now.View, now.History, fmt.Sprint(now.Task.Goal, now.Task.Facts, now.Task.Secrets))
			if len(now.History) > 0 {
				return done, nil
			}
			_, err := now.Ask(ctx, turnout.Request{State: turnout.Text(value), Questions: []turnout.Question{{ID: "q", Kind: turnout.Noul, Instructions: turnout.Text(value)}}})
			return do(agent.Action{Verb: agent.Type, Target: field, Secret: "password"}), err
		})
		result := play(t, env, policy, task, agent.Options{Decider: model, OnEvent: func(e agent.Event) { seen = append(seen, e) }})

		text, err := json.Marshal([]any{seen, result, result.View, model.asked})
		if err != nil || strings.Contains(string(text), "hunter") {
			t.Errorf("%s: %v: %s", name, err, text)
		}
		if env.text != value+"." {
			t.Errorf("%s: the field got %q", name, env.text)
		}
	}
}

func TestUndo(t *testing.T) {
	for name, submitted := range map[string]bool{"takes an action back": false, "never claims to take back a submission": true} {
		undone, env := false, &stage{}
		env.react = func(agent.Action) (agent.Effect, error) {
			return agent.Effect{Changed: true, Submitted: submitted, Undo: func(context.Context) error { undone = true; return nil }}, nil
		}
		var offered bool
		moves := script(do(click(next)), agent.Proposal{Undo: "it led away"}, agent.Proposal{Stop: agent.Stuck})
		result := play(t, env, agent.PolicyFunc(func(ctx context.Context, now *agent.Situation) (agent.Proposal, error) {
			offered = now.Allows(click(next))
			return moves.Next(ctx, now)
		}), agent.Task{}, agent.Options{})
		if step := result.Steps[0]; undone == submitted || step.Undone != undone || step.Worked() || offered {
			t.Errorf("%s: got %s; still offered: %v", name, step, offered)
		}
	}
}

func TestARunEnds(t *testing.T) {
	always := func(effect agent.Effect, err error) *stage {
		return &stage{react: func(agent.Action) (agent.Effect, error) { return effect, err }}
	}
	wait := agent.Action{Verb: agent.Wait, Target: page}
	tests := []struct {
		name   string
		env    *stage
		action agent.Action
		opts   agent.Options
		want   agent.Status
		steps  int
	}{
		{"after its steps", &stage{}, click(next), agent.Options{MaxSteps: 3}, agent.MaxSteps, 3},
		{"after its time", &stage{}, wait, agent.Options{MaxTime: 2500 * time.Millisecond}, agent.Timeout, 3},
		{"in a circle", always(agent.Effect{Changed: true}, nil), click(next), agent.Options{}, agent.Stuck, 9},
		{"on a page that never holds still", always(agent.Effect{}, agent.ErrStale), click(next), agent.Options{MaxSteps: 1}, agent.Stuck, 0},
		{"at a bot wall", &stage{wall: &agent.Wall{Provider: "Cloudflare"}}, click(next), agent.Options{}, agent.Blocked, 0},
	}
	for _, tt := range tests {
		if result := play(t, tt.env, script(do(tt.action)), agent.Task{}, tt.opts); result.Status != tt.want || len(result.Steps) != tt.steps || result.Reason == "" {
			t.Errorf("%s: got %s after %d steps: %s", tt.name, result.Status, len(result.Steps), result.Reason)
		}
	}

	other := next
	other.Name = "Onward"
	result := play(t, &stage{}, script(do(click(next)), do(click(other))), agent.Task{}, agent.Options{MaxCostUSD: 0.01})
	if result.Status != agent.MaxCost || result.Usage.Calls != 1 {
		t.Errorf("after its money: got %s after %+v", result.Status, result.Usage)
	}
}

func TestValuesSayWhereTheyWereRead(t *testing.T) {
	env := &stage{text: "Order 7\nTotal | $42.00\nThanks"}
	env.react = func(agent.Action) (agent.Effect, error) {
		return agent.Effect{Verified: true, Table: &agent.Table{Columns: []string{"Sum"}, Rows: [][]string{{"=1+1"}, {"-3"}}}}, nil
	}
	policy := agent.Do(agent.Action{Verb: agent.Copy, Value: "$42.00", Name: "total"}, agent.Action{Verb: agent.Read, Target: next})
	result := play(t, env, policy, agent.Task{Checks: []agent.Check{agent.AnswerContains("42")}}, agent.Options{})
	want := agent.Value{Name: "total", Text: "$42.00", URL: "https://shop.test:443/a", Context: "Total | $42.00"}
	if !result.Success || result.Values[0] != want || result.Answer != "$42.00; Sum\n'=1+1\n-3\n" {
		t.Errorf("got %+v", result)
	}
	if result := play(t, env, agent.Do(agent.Action{Verb: agent.Copy, Value: "$43"}), agent.Task{}, agent.Options{}); result.Success || result.Answer != "" {
		t.Errorf("copied what the page does not show: %+v", result)
	}
}

// A hanging environment takes an action and never reports on it. Like the browser, it returns why its context ended.
type hanging struct{ stage }

func (*hanging) Act(ctx context.Context, _ agent.Action) (agent.Effect, error) {
	<-ctx.Done()
	return agent.Effect{}, context.Cause(ctx)
}

func TestAnActionThatTimeCutsOffIsOnRecord(t *testing.T) {
	result := play(t, new(hanging), script(do(click(erase))), agent.Task{}, agent.Options{Irreversible: agent.Allow})
	if result.Status != agent.Timeout || len(result.Steps) != 1 || !strings.Contains(result.Steps[0].Problem, "may or may not") {
		t.Errorf("got %s after %v", result.Status, result.Steps)
	}
}

func TestAQuestionWithNoDeciderIsAnError(t *testing.T) {
	env := new(stage)
	_, err := agent.Run(t.Context(), env, agent.Do(click(next)), agent.Task{Goal: "Go on"}, agent.Options{})
	if err == nil || !strings.Contains(err.Error(), "Options.Decider") || len(env.sent) > 0 {
		t.Errorf("got %v after %v", err, env.sent)
	}
}
