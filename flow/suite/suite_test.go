package suite_test

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/scripted"
)

const shop = `
to: [human]
states:
  welcome: {to: [refund, delivery]}
  refund: {when: Money back., examples: [one, two, three], reply: Five DAYS., to: [done, delivery]}
  delivery: {when: A parcel., to: [done]}
  done: {when: All is well., final: true}
  human: {when: A person., final: true}
`

func parse(t *testing.T, text string) *flow.Flow {
	t.Helper()
	f, err := flow.Parse("shop.yaml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func load(t *testing.T, name, text string) ([]suite.Case, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return suite.Load(parse(t, shop), name, suite.Columns{})
}

func run(t *testing.T, f *flow.Flow, text string) *suite.Report {
	t.Helper()
	cases, err := load(t, "shop.test.yaml", text)
	if err != nil {
		t.Fatal(err)
	}
	report, err := suite.Run(t.Context(), f, flow.Models{Decider: new(scripted.Decider)}, cases, suite.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestEveryCheckCanFail(t *testing.T) {
	for turns, want := range map[string]string{
		"{say: refund, state: refund, moved: true, reply_contains: days, reply_excludes: weeks, reply_matches: ^Five}": "",
		"refund, {say: done, state: done}":                           "",
		"{say: delivery, state: refund}":                             "turn 1: expected refund, but it moved to delivery",
		"{say: refund 0.5, state: refund}":                           "turn 1: expected refund, but it stayed in welcome",
		"{say: refund, moved: false}":                                "turn 1: expected it to stay, but it moved to refund",
		"{say: hm, moved: true}":                                     "turn 1: expected a move, but it stayed in welcome",
		"{say: refund, reply_contains: [five, weeks]}":               `turn 1: the reply does not contain "weeks"`,
		"{say: refund, reply_excludes: days}":                        `turn 1: the reply contains "days"`,
		"{say: refund, reply_matches: days}":                         "turn 1: the reply does not match /days/",
		"{say: human, state: human}, {say: hm, state: human}":        "turn 2: the conversation had already ended in human",
		"{say: delivery, state: refund}, {say: done, state: done}":   "turn 1: expected refund, but it moved to delivery",
		"{say: refund, state: refund}, {say: delivery, state: done}": "turn 2: expected done, but it moved to delivery",
	} {
		result := run(t, parse(t, shop), "cases: [{turns: ["+turns+"]}]").Cases[0]
		if got := strings.Join(result.Failures, "; "); got != want || result.Passed != (want == "") {
			t.Errorf("%s:\n got %q, passed %v\nwant %q", turns, got, result.Passed, want)
		}
	}
}

const mixed = `cases:
  - {name: right, turns: [refund, {say: done 0.9, state: done}]}
  - {name: <wrong> & "odd", turns: [{say: delivery 0.8, state: refund}]}
  - {name: wrong again, turns: [{say: delivery, state: refund}, {say: hm, state: done}]}
  - {name: missed, turns: [{say: hm, state: delivery}]}
  - {name: broken, turns: [refund, {say: fail, state: done}]}
`

func TestTheReport(t *testing.T) {
	report := run(t, parse(t, shop), mixed)
	if want := (suite.Totals{Total: 5, Passed: 1, Failed: 3, Errors: 1, PassRate: 0.2}); report.Totals != want {
		t.Errorf("got %+v", report.Totals)
	}
	if want := (turnout.Usage{Calls: 7, InputTokens: 700, CostUSD: 1.75}); report.Usage != want || report.Provider != "scripted" {
		t.Errorf("got %+v from %q", report.Usage, report.Provider)
	}
	coverage := suite.Coverage{
		States: suite.Fraction{Covered: 3, Total: 5}, UnvisitedStates: []string{"delivery", "human"},
		Transitions:         suite.Fraction{Covered: 2, Total: 6},
		UntestedTransitions: []string{"welcome->delivery", "refund->delivery", "delivery->done", "*->human"},
	}
	confusions := []suite.Confusion{
		{Expected: "refund", Got: "delivery", Count: 2, Example: "delivery 0.8"},
		{Expected: "delivery", Got: "welcome", Stayed: true, Count: 1, Example: "hm"},
	}
	trace := `1. "delivery 0.8"
   welcome → delivery, confidence 0.80
     0.85  delivery  A parcel.
     0.05  refund    Money back. · "one" · "two" · +1 more
     0.05  human     A person.
     0.05  stay
   ✗ expected refund, but it moved to delivery
`
	if diff := cmp.Diff(coverage, report.Coverage) + cmp.Diff(confusions, report.Confusions) + cmp.Diff(trace, report.Cases[1].Trace()); diff != "" {
		t.Error(diff)
	}
	if broken := report.Cases[4]; len(broken.Turns) != 1 || !strings.HasSuffix(broken.Trace(), "✗ turn 2: the model failed\n") {
		t.Errorf("an error should keep the trace so far, got:\n%s", broken.Trace())
	}
}

func TestJUnit(t *testing.T) {
	text, err := run(t, parse(t, shop), mixed).JUnit()
	if err != nil {
		t.Fatal(err)
	}
	var doc struct {
		Cases []struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
			Error   string `xml:"error"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal(text, &doc); err != nil {
		t.Fatal(err)
	}
	if c := doc.Cases; len(c) != 5 || c[0].Failure != "" || c[1].Name != `<wrong> & "odd"` || !strings.Contains(c[1].Failure, "A parcel.") || c[4].Error == "" {
		t.Errorf("got:\n%s", text)
	}
}

func TestBaseline(t *testing.T) {
	cases := func(renamed, expected string) string {
		return fmt.Sprintf(`cases:
  - {name: regressed, turns: [{say: refund 0.8, state: refund}]}
  - {name: fixed, turns: [{say: refund 0.8, moved: false}]}
  - {name: still-passing, turns: [{say: refund, state: refund}]}
  - {name: still-failing, turns: [{say: refund, state: delivery}]}
  - {name: error, turns: [{say: fail, state: refund}]}
  - {name: %s, turns: [{say: refund, state: refund}]}
  - {name: changed-test, turns: [{say: refund, state: %s}]}`, renamed, expected)
	}
	saved, _ := json.Marshal(run(t, parse(t, shop), cases("old", "refund")))
	path := filepath.Join(t.TempDir(), "report.json")
	if err := os.WriteFile(path, saved, 0o600); err != nil {
		t.Fatal(err)
	}
	baseline, err := suite.LoadReport(path)
	if err != nil {
		t.Fatal(err)
	}

	now := run(t, parse(t, shop).WithThreshold(0.9), cases("new", "delivery"))
	now.Compare(baseline)
	for _, result := range now.Cases {
		if string(result.Change) != result.Name {
			t.Errorf("%s is labelled %s", result.Name, result.Change)
		}
	}
	if b := now.Baseline; !b.Stale || !slices.Equal(b.Changed, []string{"threshold", "cases"}) || !slices.Equal(b.NotRun, []string{"old"}) {
		t.Errorf("got %+v", b)
	}

	same := run(t, parse(t, shop), cases("old", "refund"))
	if same.Compare(baseline); same.Baseline.Stale {
		t.Errorf("nothing changed, yet %v", same.Baseline.Changed)
	}
	edited := run(t, parse(t, strings.Replace(shop, "A parcel.", "A box.", 1)), cases("old", "refund"))
	edited.Model = "2"
	if got := edited.Differences(baseline.Fingerprint); !slices.Equal(got, []string{"flow", "model"}) {
		t.Errorf("got %v", got)
	}
}

func TestBadSuites(t *testing.T) {
	for _, tt := range []struct{ name, text, want string }{
		{"s.yaml", "cases: []", "s.yaml:1: the suite is empty"},
		{"s.yaml", "cases:\n- turns: [hello]", "s.yaml:2: the case checks nothing"},
		{"s.yaml", "cases:\n- name: x", "s.yaml:2: the case has no messages"},
		{"s.yaml", "cases:\n- turns:\n  - say: hi\n    state: refnd", `s.yaml:4: state "refnd" is not defined; did you mean "refund"?`},
		{"s.yaml", "cases:\n- turns: [{state: refund}]", `s.yaml:2: "say" holds a bad message: it is blank`},
		{"s.yaml", "cases:\n- turns: [{say: x, reply_matches: (}]", "s.yaml:2: error parsing regexp"},
		{"s.yaml", "cases:\n- turns: [{say: x, reply_contains: ''}]", "s.yaml:2: every reply contains the empty text"},
		{"s.yaml", "cases:\n- {name: a, turns: [{say: x, moved: no}]}\n- {name: a}", `s.yaml:3: the case on line 2 is also called "a"`},
		{"s.csv", "text,label\nhi,refund\nho,refnd\n", `s.csv:3: state "refnd" is not defined`},
	} {
		if _, err := load(t, tt.name, tt.text); err == nil || !strings.HasPrefix(err.Error(), tt.want) {
			t.Errorf("%q:\n got %v\nwant %s", tt.text, err, tt.want)
		}
	}
}

func TestATableOfCases(t *testing.T) {
	cases, err := load(t, "s.csv", "text,label\nhi,Refund\nhi,\n")
	if err != nil {
		t.Fatal(err)
	}
	want := []suite.Case{
		{Name: "hi", File: "s.csv", Line: 2, Turns: []suite.Step{{Say: "hi", State: []string{"refund"}}}},
		{Name: "hi (2)", File: "s.csv", Line: 3, Turns: []suite.Step{{Say: "hi", Moved: new(false)}}},
	}
	if diff := cmp.Diff(want, suite.Named(cases)); diff != "" {
		t.Error(diff)
	}
}

func TestARunGivesUpOnAHopelessProvider(t *testing.T) {
	cases := slices.Repeat([]suite.Case{{Turns: []suite.Step{{Say: "hi", Moved: new(true)}}}}, 500)
	for status, most := range map[int]int32{http.StatusUnauthorized: 2, http.StatusServiceUnavailable: 26} {
		var calls atomic.Int32
		decider := turnout.DeciderFunc(func(context.Context, turnout.Request) (turnout.Response, error) {
			calls.Add(1)
			return turnout.Response{}, &turnout.ProviderError{Provider: "host", Status: status}
		})
		_, err := suite.Run(t.Context(), parse(t, shop), flow.Models{Decider: decider}, cases, suite.Options{Concurrency: 1})
		if _, ok := errors.AsType[*turnout.ProviderError](err); !ok || calls.Load() > most {
			t.Errorf("status %d: got %v after %d calls", status, err, calls.Load())
		}
	}
}

func TestTuneRecommendsTheCheapestThreshold(t *testing.T) {
	cases, err := load(t, "s.csv", "text,label\nrefund 0.62,refund\nrefund 0.9,refund\ndelivery 0.42,refund\ndelivery 0.3,\nhm,\n")
	if err != nil {
		t.Fatal(err)
	}
	decider := new(scripted.Decider)
	tuning, err := suite.Tune(t.Context(), parse(t, shop), decider, cases, suite.TuneOptions{})
	if err != nil {
		t.Fatal(err)
	}
	want := suite.Row{Threshold: 0.55, RightMoves: 2, RightStays: 2, WrongStays: 1, Passed: 4}
	if tuning.Recommended != 0.55 || !slices.Contains(tuning.Rows, want) || tuning.Rows[0].WrongMoves != 2 {
		t.Errorf("got %+v", tuning)
	}
	if calls := len(decider.Asked()); calls != 5 || tuning.Usage.Calls != 5 {
		t.Errorf("5 questions took %d calls, and %d were reported", calls, tuning.Usage.Calls)
	}
}

func TestTuneAgreesWithRunningAtEachThreshold(t *testing.T) {
	f := parse(t, shop+"stay: {handoff: {after: 2, target: human}}")
	state := rapid.SampledFrom(f.States())
	step := rapid.Custom(func(t *rapid.T) suite.Step {
		say := fmt.Sprint(state.Draw(t, "pick"), " ", rapid.Float64Range(0.01, 1).Draw(t, "confidence"))
		return suite.Step{Say: say, State: []string{state.Draw(t, "expected")}}
	})
	rapid.Check(t, func(t *rapid.T) {
		var cases []suite.Case
		for _, turns := range rapid.SliceOfN(rapid.SliceOfN(step, 1, 3), 1, 8).Draw(t, "cases") {
			cases = append(cases, suite.Case{Turns: turns})
		}
		tuning, err := suite.Tune(t.Context(), f, new(scripted.Decider), cases, suite.TuneOptions{})
		if err != nil {
			t.Fatal(err)
		}
		row := rapid.SampledFrom(tuning.Rows).Draw(t, "row")
		report, err := suite.Run(t.Context(), f.WithThreshold(row.Threshold), flow.Models{Decider: new(scripted.Decider)}, cases, suite.Options{})
		if err != nil || report.Passed != row.Passed {
			t.Fatalf("a run gives %+v, %v; tuning said %+v", report, err, row)
		}
	})
}
