package convert_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/convert"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/testenv"
	"github.com/turnout/turnout/provider"
)

const project = `{"id": "p1", "name": "Bikes", "description": "Repairs", "instructions": "Be fair.", "initial": "hi", "threshold": 0,
  "agent": {"enabled": true, "model": "small", "instructions": "Be brief."}, "version": 3, "createdAt": "", "later": "unknown",
  "states": [
    {"id": "hi", "label": "Hi", "description": "", "reply": "Hello", "keywords": [], "transitions": ["flat"], "terminal": false},
    {"id": "flat", "label": "Flat", "description": "A puncture.", "reply": "Bring it", "keywords": ["tyre", " "], "transitions": [], "terminal": true, "position": {"x": 1.5, "y": -2}}],
  "cases": [
    {"id": "a", "name": "Same", "turns": ["one", "two", "three"], "expectedState": "flat", "responseIncludes": "bring", "expectedPath": ["hi", null, null]},
    {"id": "b", "name": "Same", "turns": ["one"], "expectedState": "hi", "responseIncludes": ""}]}`

func importText(t *testing.T, text string) ([]convert.Imported, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "in.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return convert.Import(path, convert.Options{})
}

func TestEveryShapeOfJevStateFile(t *testing.T) {
	want := convert.Imported{
		Flow: flow.Definition{
			Name: "Bikes", Description: "Repairs", Instructions: "Be fair.", Initial: "hi", Threshold: new(0.0),
			Generate: &flow.Generate{Model: "small", Instructions: "Be brief."},
			States: []flow.State{
				{ID: "hi", Label: "Hi", Reply: "Hello", Examples: []string{}, To: []flow.Transition{{Target: "flat"}}},
				{ID: "flat", Label: "Flat", When: "A puncture.", Reply: "Bring it", Examples: []string{"tyre"}, Final: true, Position: &flow.Position{X: 1.5, Y: -2}},
			},
		},
		Cases: []suite.Case{
			{Name: "Same", Turns: []suite.Step{{Say: "one", State: []string{"hi"}}, {Say: "two"}, {Say: "three", State: []string{"flat"}, ReplyContains: []string{"bring"}}}},
			{Name: "Same (2)", Turns: []suite.Step{{Say: "one", State: []string{"hi"}}}},
		},
	}
	for text, copies := range map[string]int{
		project: 1,
		`{"schemaVersion": 2, "project": ` + project + `}`:                                   1,
		`{"schemaVersion": 1, "workspace": {"projects": [` + project + `,` + project + `]}}`: 2,
		`{"projects": [` + project + `], "conversations": [], "reports": []}`:                1,
	} {
		got, err := importText(t, text)
		if diff := cmp.Diff(slices.Repeat([]convert.Imported{want}, copies), got); err != nil || diff != "" {
			t.Errorf("%.40s: %v\n%s", text, err, diff)
		}
	}
}

func TestHistoryIsNotDroppedInSilence(t *testing.T) {
	got, err := importText(t, `{"projects": [`+project+`], "conversations": [{"projectId": "p1"}, {"projectId": "other"}]}`)
	if err != nil || len(got[0].Notes) != 1 || !strings.Contains(got[0].Notes[0], "conversations (1)") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestBadJevStateFiles(t *testing.T) {
	for text, want := range map[string]string{
		project[:300]:  "in.json:4: broken JSON",
		`{"other": 1}`: "there is no Jev State project here",
		strings.Replace(project, `["flat"]`, `["flt"]`, 1):                           `in "Bikes", state "flt" is not defined; did you mean "flat"?`,
		strings.Replace(project, `"expectedState": "hi"`, `"expectedState": "x"`, 1): `case "Same (2)": state "x" is not defined`,
		strings.Replace(project, `"threshold": 0`, `"threshold": "high"`, 1):         `cannot be a JSON string`,
	} {
		if _, err := importText(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// passes reports how many of the cases pass on the embedded model.
func passes(t *testing.T, def flow.Definition, cases []suite.Case) int {
	t.Helper()
	f, err := flow.New(def)
	if err != nil {
		t.Fatal(err)
	}
	decider, err := provider.Open(t.Context(), provider.Config{Provider: "local"})
	if err != nil {
		t.Fatal(err)
	}
	defer decider.Close()
	report, err := suite.Run(t.Context(), f, flow.Models{Decider: decider}, cases, suite.Options{})
	if err != nil || report.Errors > 0 {
		text, _ := json.Marshal(report)
		t.Fatalf("%v: %s", err, text)
	}
	for _, result := range report.Cases {
		t.Log(result.Trace())
	}
	return report.Passed
}

func jevExample(t *testing.T, name string) convert.Imported {
	t.Helper()
	all, err := convert.Import(testenv.Data(t, "jev-state", "example-"+name+".json"), convert.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return all[0]
}

func TestJevStatesExamplesPassTheirOwnCases(t *testing.T) {
	for _, name := range []string{"support", "intake", "onboarding", "support.export", "intake.export", "onboarding.export"} {
		t.Run(name, func(t *testing.T) {
			example := jevExample(t, name)
			if got := passes(t, example.Flow, example.Cases); got != len(example.Cases) {
				t.Errorf("%d of %d passed", got, len(example.Cases))
			}
		})
	}
}

func TestTheCriteriaDecideWithoutKeywords(t *testing.T) {
	example := jevExample(t, "support")
	states := example.Flow.States
	for i := range states {
		states[i].Examples = nil
	}
	cases := append(slices.Clone(example.Cases),
		suite.Case{Turns: []suite.Step{{Say: "I want my money back", State: []string{"billing"}}}},
		suite.Case{Turns: []suite.Step{{Say: "What is the tallest mountain in Africa?", Moved: new(false)}}})
	if got := passes(t, example.Flow, cases); got != len(cases) {
		t.Errorf("%d of %d passed", got, len(cases))
	}

	states[1].When, states[2].When = states[2].When, states[1].When
	if got := passes(t, example.Flow, example.Cases); got == len(example.Cases) {
		t.Error("the suite still passes with two states' criteria swapped")
	}
}
