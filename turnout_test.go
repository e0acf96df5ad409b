package turnout_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/turnout/turnout"
)

// question returns a question with the options "0", "1" and so on.
func question(kind turnout.Kind, options int) turnout.Question {
	q := turnout.Question{ID: "q", Kind: kind, Instructions: turnout.Text("Which?"), Threshold: 0.7}
	for i := range options {
		q.Options = append(q.Options, turnout.Option{ID: strconv.Itoa(i), Description: turnout.Text("option")})
	}
	return q
}

func spread(ps ...float64) turnout.Distribution {
	var d turnout.Distribution
	for i, p := range ps {
		d = append(d, turnout.Probability{Outcome: strconv.Itoa(i), P: p})
	}
	return d
}

func saying(answers ...turnout.Answer) turnout.Decider {
	return turnout.DeciderFunc(func(context.Context, turnout.Request) (turnout.Response, error) {
		return turnout.Response{Answers: answers, Usage: turnout.Usage{Calls: 1}}, nil
	})
}

func askOne(q turnout.Question, a turnout.Answer) (turnout.Answer, error) {
	a.Question = q.ID
	record, err := turnout.Ask(context.Background(), saying(a), turnout.Request{State: turnout.Text("state"), Questions: []turnout.Question{q}})
	return record.Answer(q.ID), err
}

func TestConfidenceIsRecomputed(t *testing.T) {
	yes := turnout.Distribution{{Outcome: turnout.False, P: 0.1}, {Outcome: turnout.True, P: 0.9}}
	tests := []struct {
		name       string
		question   turnout.Question
		given      turnout.Distribution
		choice     string
		confidence float64
	}{
		{"choice", question(turnout.Choice, 3), spread(0.6, 0.3, 0.1), "0", 0.4},
		{"exactly the threshold", question(turnout.Choice, 3), spread(0.15, 0.8, 0.05), "1", 0.7},
		{"one option", question(turnout.Choice, 1), spread(1), "0", 1},
		{"rounded down", question(turnout.Choice, 3), spread(0.33, 0.33, 0.33), "0", 0},
		{"score between neighbours", question(turnout.Score, 3), spread(0, 0.5, 0.5), "1", 0.25},
		{"score between extremes", question(turnout.Score, 3), spread(0.5, 0, 0.5), "0", 0},
		{"noul", question(turnout.Noul, 0), yes, turnout.True, 0.8},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got, err := askOne(tt.question, turnout.Answer{Probabilities: tt.given, Confidence: 0.99, Sure: true})
			if err != nil {
				t.Fatal(err)
			}
			if got.Choice != tt.choice || got.Confidence != tt.confidence || got.Sure != (tt.confidence >= 0.7) {
				t.Errorf("got %q at %v, sure %v; want %q at %v", got.Choice, got.Confidence, got.Sure, tt.choice, tt.confidence)
			}
		})
	}
}

func TestBadAnswersAreRefused(t *testing.T) {
	tests := map[string]turnout.Answer{
		"no probabilities":    {Choice: "0"},
		"an option missing":   {Probabilities: spread(1)},
		"an option too many":  {Probabilities: spread(0.5, 0.5, 0)},
		"an option twice":     {Probabilities: turnout.Distribution{{Outcome: "0", P: 0.5}, {Outcome: "0", P: 0.5}}},
		"out of range":        {Probabilities: spread(1.5, -0.5)},
		"not a number":        {Probabilities: spread(math.NaN(), 1)},
		"not adding up":       {Probabilities: spread(0.9, 0.9)},
		"choice not offered":  {Probabilities: spread(1, 0), Choice: "other"},
		"choice not likelier": {Probabilities: spread(0.9, 0.1), Choice: "1"},
	}
	for name, answer := range tests {
		if _, err := askOne(question(turnout.Choice, 2), answer); !errors.Is(err, turnout.ErrBadAnswer) {
			t.Errorf("%s: got %v, want ErrBadAnswer", name, err)
		}
	}
	req := turnout.Request{Questions: []turnout.Question{question(turnout.Choice, 1)}}
	for _, d := range []turnout.Decider{saying(), saying(turnout.Answer{Question: "other", Probabilities: spread(1)})} {
		if _, err := turnout.Ask(t.Context(), d, req); !errors.Is(err, turnout.ErrBadAnswer) {
			t.Errorf("an unanswered question: got %v, want ErrBadAnswer", err)
		}
	}
}

func TestBadRequestsReachNoModel(t *testing.T) {
	twice := question(turnout.Choice, 2)
	twice.Options[1].ID = "0"
	tests := map[string][]turnout.Question{
		"no questions":       nil,
		"one ID twice":       {question(turnout.Choice, 1), question(turnout.Choice, 1)},
		"no options":         {question(turnout.Choice, 0)},
		"no levels":          {question(turnout.Score, 0)},
		"an option twice":    {twice},
		"an unknown kind":    {question("box", 1)},
		"a noul's option":    {question(turnout.Noul, 1)},
		"an empty noul":      {{ID: "q", Kind: turnout.Noul}},
		"a blank level":      {{ID: "q", Kind: turnout.Score, Options: []turnout.Option{{}}}},
		"none not offered":   {{ID: "q", Kind: turnout.Choice, Options: []turnout.Option{{ID: "a"}}, None: "b"}},
		"threshold past one": {{ID: "q", Kind: turnout.Choice, Options: []turnout.Option{{ID: "a"}}, Threshold: 70}},
	}
	for name, questions := range tests {
		if _, err := turnout.Ask(t.Context(), nil, turnout.Request{Questions: questions}); !errors.Is(err, turnout.ErrBadRequest) {
			t.Errorf("%s: got %v, want ErrBadRequest", name, err)
		}
	}
}

func TestAnAbstentionIsNeverSure(t *testing.T) {
	q := question(turnout.Choice, 2)
	q.Threshold = 0
	got, err := askOne(q, turnout.Answer{Abstained: "cannot read it", Choice: "0", Sure: true})
	if err != nil || got.Sure || got.Choice != "" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAHostsRoundingAndOrderDoNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		weights := rapid.SliceOfN(rapid.Float64Range(0.001, 1), 1, 40).Draw(t, "weights")
		var sum float64
		for _, w := range weights {
			sum += w
		}
		for i := range weights {
			weights[i] = math.Round(weights[i]/sum*100) / 100
		}
		shuffled := rapid.Permutation(spread(weights...)).Draw(t, "order")
		got, err := askOne(question(turnout.Choice, len(weights)), turnout.Answer{Probabilities: shuffled})
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(spread(weights...), got.Probabilities); diff != "" {
			t.Fatal(diff)
		}
		if got.Probabilities.Of(got.Choice) != got.Probabilities.Ranked()[0].P || got.Confidence > 1 {
			t.Fatalf("got %+v", got)
		}
	})
}

func TestEscalateForwardsOnlyTheHardQuestions(t *testing.T) {
	var req turnout.Request
	for _, id := range []string{"easy", "unsure", "abstained"} {
		q := question(turnout.Choice, 2)
		q.ID = id
		req.Questions = append(req.Questions, q)
	}
	first := saying(
		turnout.Answer{Question: "easy", Provider: "first", Probabilities: spread(1, 0)},
		turnout.Answer{Question: "unsure", Provider: "first", Probabilities: spread(0.6, 0.4)},
		turnout.Answer{Question: "abstained", Provider: "first", Abstained: "no examples"})
	second := saying( // Ask refuses these unless exactly those two were asked
		turnout.Answer{Question: "abstained", Provider: "second", Probabilities: spread(0, 1)},
		turnout.Answer{Question: "unsure", Provider: "second", Probabilities: spread(0, 1)})

	record, err := turnout.Ask(t.Context(), turnout.Escalate(first, second), req)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, a := range record.Answers {
		got = append(got, a.Provider+" "+a.Choice)
	}
	if want := []string{"first 0", "second 1", "second 1"}; !cmp.Equal(got, want) || record.Usage.Calls != 2 {
		t.Errorf("got %v in %d calls, want %v in 2", got, record.Usage.Calls, want)
	}
}

func TestARecordSurvivesJSONInOrderAndWithoutExampleTexts(t *testing.T) {
	state, err := turnout.JSON(json.RawMessage(`{"z": "<1>", "a": [2]}`))
	if err != nil || state.String() != `{"z":"<1>","a":[2]}` {
		t.Fatalf("got %s, %v", state, err)
	}
	q := question(turnout.Choice, 11)
	q.Options[0].Examples = turnout.NewExamples("a private message")
	answer := turnout.Answer{Question: "q", Probabilities: spread(0, 0, 0, 0, 0, 0, 0, 0, 0, 1e-9, 1)}
	record, err := turnout.Ask(t.Context(), saying(answer), turnout.Request{State: turnout.Text("<b>"), Questions: []turnout.Question{q}})
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(record)
	if err != nil || strings.Contains(string(text), "private") {
		t.Fatalf("got %s, %v", text, err)
	}
	var back turnout.Record
	if err := json.Unmarshal(text, &back); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(record, back, cmp.AllowUnexported(turnout.Content{})); diff != "" {
		t.Error(diff)
	}
}

func TestExamplesDigestSeesWhereTextsEnd(t *testing.T) {
	if turnout.NewExamples("ab", "c").Equal(turnout.NewExamples("a", "bc")) {
		t.Error("two different sets share a digest")
	}
}
