package vote_test

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/vote"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/provider"
)

// A site is one view, on which every action works and can be undone.
type site struct {
	view agent.View
	sent []string
}

func (s *site) Observe(context.Context) (agent.View, error) { return s.view, nil }

func (s *site) Act(_ context.Context, a agent.Action) (agent.Effect, error) {
	s.sent = append(s.sent, a.String())
	s.view.Text += "\n" + strconv.Itoa(len(s.sent))
	return agent.Effect{Changed: true, Undo: func(context.Context) error { s.sent = append(s.sent, "undo"); return nil }}, nil
}

func form() *site {
	field := func(name string, verb agent.Verb, choices ...string) agent.Control {
		return agent.Control{ID: name, Role: "field", Name: name, Form: "f", Verbs: []agent.Verb{verb}, Choices: choices}
	}
	return &site{view: agent.View{URL: "https://shop.test/", Text: "Order B-77\nTotal\n$42.00 with tax", Controls: []agent.Control{
		field("Name", agent.Type), field("City", agent.Type), field("Size", agent.Select, "Small", "Large"),
		{ID: "save", Role: "button", Name: "Save", Verbs: []agent.Verb{agent.Click}},
	}}}
}

func links(n int) *site {
	s := &site{view: agent.View{URL: "https://docs.test/", Title: "Index"}}
	var text strings.Builder
	for i := range n {
		name := fmt.Sprintf("entry%05d (an item in the general index of this manual)", i)
		fmt.Fprintln(&text, name)
		s.view.Controls = append(s.view.Controls, agent.Control{ID: fmt.Sprint("e", i), Role: "link", Name: name, Section: "Index", URL: fmt.Sprint("https://docs.test/", i), Verbs: []agent.Verb{agent.Click}})
	}
	s.view.Text = text.String()
	return s
}

// A model answers one question with the probability of yes, or with text that
// the option to pick contains. Otherwise it says no, or "none".
type model func(q fakehost.Question, step int) any

// run plays a task over the real client and the strict fake host.
func run(t *testing.T, s *site, task agent.Task, opts agent.Options, m model) (agent.Result, []fakehost.Call) {
	t.Helper()
	host := fakehost.New(t)
	host.Answer(func(q fakehost.Question) []float64 {
		var state struct{ History []string }
		_ = json.Unmarshal([]byte(q.State), &state)
		switch want := m(q, len(state.History)).(type) {
		case float64:
			return []float64{want, 1 - want}
		case string:
			if i := slices.IndexFunc(q.Criteria, func(c string) bool { return strings.Contains(c, want) }); i >= 0 {
				return q.Pick(q.Outcomes[i], 0.99)
			}
		}
		return q.Pick(q.Outcomes[len(q.Outcomes)-1], 0.99)
	})
	jev, err := provider.Open(t.Context(), provider.Config{Provider: "jev", Getenv: host.Getenv})
	if err != nil {
		t.Fatal(err)
	}
	defer jev.Close()
	opts.Decider = jev
	result, err := agent.Run(t.Context(), s, vote.New(vote.Options{}), task, opts)
	if err != nil {
		t.Fatal(err)
	}
	isRisk := func(c fakehost.Call) bool { return strings.Contains(c.Body, `"irreversible"`) }
	return result, slices.DeleteFunc(host.Calls(), isRisk)
}

// plan picks the given actions in turn and then stops, with the given answers to other questions.
func plan(answers map[string]any, actions ...string) model {
	return func(q fakehost.Question, step int) any {
		switch {
		case q.ID == "action" && step < len(actions):
			return actions[step]
		case q.ID == "action":
			return "Stop:"
		case q.ID == "goal_done" && step >= len(actions) && answers[q.ID] == nil:
			return 0.6
		}
		return answers[q.ID]
	}
}

var values = map[string]any{
	"value_for_type_Name": "“Ada Byron”", "value_for_type_City": "town:", "value_for_select_Size": "Large", "value_for_copy": "“$42.00” in",
}

func TestAStepIsOneRequest(t *testing.T) {
	s := form()
	task := agent.Task{Goal: "Order a large one for Ada Byron and note the total", Facts: []agent.Fact{{Name: "town", Value: "Oslo"}}}
	result, calls := run(t, s, task, agent.Options{}, plan(values, "into field “Name”", "into field “City”", "in field “Size”", "Save", "copy a value"))
	want := []string{"type “Ada Byron” into field “Name”", "type “Oslo” into field “City”", "select “Large” in field “Size”", "click button “Save”"}
	if !result.Success || !slices.Equal(s.sent, want) || result.Answer != "$42.00" || result.Values[0].Context != "$42.00 with tax" {
		t.Errorf("sent %q, with %+v", s.sent, result)
	}
	if len(calls) != 6 {
		t.Errorf("five steps and the stop took %d requests", len(calls))
	}
}

func TestAFormIsFilledInOneStep(t *testing.T) {
	s := form()
	task := agent.Task{Goal: "Sign up Ada Byron", Facts: []agent.Fact{{Name: "town", Value: "Oslo"}}}
	result, calls := run(t, s, task, agent.Options{}, plan(values, "fill in the fields"))
	if len(s.sent) != 3 || result.Steps[2].Number != 1 || len(calls) != 2 {
		t.Errorf("sent %q in %d requests", s.sent, len(calls))
	}
}

func TestAValueThatIsAskedForIsReadBeforeStopping(t *testing.T) {
	if result, _ := run(t, form(), agent.Task{Goal: "What is the total?"}, agent.Options{}, plan(values)); !result.Success || result.Answer != "$42.00" {
		t.Errorf("got %+v", result)
	}
}

func TestTheTextModelWritesOnlyWhenNothingFits(t *testing.T) {
	writer := turnout.WriterFunc(func(context.Context, turnout.Prompt) (turnout.Draft, error) {
		return turnout.Draft{Text: "Written"}, nil
	})
	task := agent.Task{Goal: "Sign up Ada Byron"}
	s := form()
	run(t, s, task, agent.Options{Writer: writer}, plan(values, "into field “Name”", "into field “City”"))
	if want := []string{"type “Ada Byron” into field “Name”", "type “Written” into field “City”"}; !slices.Equal(s.sent, want) {
		t.Errorf("sent %q", s.sent)
	}
	if result, _ := run(t, form(), task, agent.Options{}, plan(values, "into field “City”")); result.Success || !strings.Contains(result.Reason, "give one as a fact") {
		t.Errorf("with no text model: got %+v", result)
	}
}

func TestJudgements(t *testing.T) {
	tests := []struct {
		name    string
		answers map[string]any
		actions []string
		checks  []agent.Check
		status  agent.Status
		sent    int
	}{
		{"the goal is met", map[string]any{"goal_done": 0.9}, []string{"Save"}, nil, agent.GoalAchieved, 0},
		{"the checks say otherwise", map[string]any{"goal_done": 0.9}, nil, []agent.Check{agent.TextContains("Saved")}, agent.Stuck, 0},
		{"the checks come true", nil, []string{"Save", "Save"}, []agent.Check{agent.TextContains("tax 1")}, agent.GoalAchieved, 1},
		{"stopping is not succeeding", map[string]any{"goal_done": 0.1}, nil, nil, agent.Stuck, 0},
		{"nothing fits", nil, []string{"no such option"}, nil, agent.Stuck, 0},
		{"stuck, after a fair try", map[string]any{"stuck": 0.9}, []string{"Save", "Save", "Save"}, nil, agent.Stuck, 2},
		{"off the path: undone and withdrawn", map[string]any{"off_path": 0.8}, []string{"Save", "Save"}, nil, agent.Stuck, 2},
		{"failed: undone and withdrawn", map[string]any{"last_failed": 0.8}, []string{"Save", "Save"}, nil, agent.Stuck, 2},
	}
	for _, tt := range tests {
		s := form()
		result, _ := run(t, s, agent.Task{Goal: "Save it", Checks: tt.checks}, agent.Options{}, plan(tt.answers, tt.actions...))
		if result.Status != tt.status || len(s.sent) != tt.sent || strings.Contains(tt.name, "undone") != slices.Contains(s.sent, "undo") {
			t.Errorf("%s: got %s (%s) after %q", tt.name, result.Status, result.Reason, s.sent)
		}
	}
}

func TestARequestStaysSmallOnAHugePage(t *testing.T) {
	for _, n := range []int{2000, 17000} {
		s := links(n)
		_, calls := run(t, s, agent.Task{Goal: "Which item in the general index is entry01777?"}, agent.Options{}, plan(nil, "link “entry01777"))
		if len(s.sent) != 1 || len(calls) != 2 {
			t.Fatalf("%d links: sent %q in %d requests", n, s.sent, len(calls))
		}
		for _, call := range calls {
			if len(call.Body) > 12_000 {
				t.Errorf("%d links: a request of %d bytes", n, len(call.Body))
			}
		}
	}
}

// The model here knows the link that it wants, which the task does not mention.
func TestAnyOfSeventeenThousandLinksIsThreeRequestsAway(t *testing.T) {
	bounds := regexp.MustCompile(`from “(entry\d+).* to “(entry\d+)`)
	for _, want := range []string{"entry00400", "entry08191", "entry16999"} {
		s := links(17000)
		_, calls := run(t, s, agent.Task{Goal: "Open the one I mean"}, agent.Options{MaxSteps: 1}, func(q fakehost.Question, step int) any {
			for _, c := range q.Criteria {
				if b := bounds.FindStringSubmatch(c); step == 0 && (strings.Contains(c, "link “"+want) || b != nil && b[1] <= want && want <= b[2]) {
					return c
				}
			}
			return nil
		})
		if len(s.sent) != 1 || !strings.Contains(s.sent[0], want) || len(calls)-1 > 4 {
			t.Errorf("%s: sent %q in %d requests", want, s.sent, len(calls)-1)
		}
	}
}

func TestEveryActionIsOfferedOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := links(rapid.IntRange(0, 600).Draw(t, "links")).view
		offering := vote.Offer(agent.Task{Goal: rapid.StringMatching(`entry00[0-5]\d\d|index`).Draw(t, "task")}, view)
		offered := map[string]int{}
		for _, g := range append(offering.Groups, vote.Group{Options: offering.Options}) {
			for _, option := range g.Options {
				offered[option.Action.Target.ID]++
			}
		}
		for _, c := range view.Controls {
			if offered[c.ID] != 1 {
				t.Fatalf("%s is offered %d times", c, offered[c.ID])
			}
		}
	})
}

func TestTheEmbeddedModelHandsOverToTheSecondPolicy(t *testing.T) {
	local, err := provider.Open(t.Context(), provider.Config{Provider: "lexical"})
	if err != nil {
		t.Fatal(err)
	}
	defer local.Close()
	s := form()
	second := agent.Do(agent.Action{Verb: agent.Type, Target: s.view.Controls[0], Value: "Ada"})
	result, err := agent.Run(t.Context(), s, agent.Either(vote.New(vote.Options{}), second), agent.Task{Goal: "Type Ada"}, agent.Options{Decider: local})
	if err != nil || !result.Success || len(s.sent) != 1 {
		t.Errorf("got %v, %+v", err, result)
	}
}
