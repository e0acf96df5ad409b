package suite_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/scripted"
)

const depot = `
data: {total: number}
states:
  desk:
    parallel: true
    entry: [hello]
    states:
      work:
        states:
          idle: {to: [looking]}
          looking:
            when: Find it.
            reply: Looking.
            entry: [find]
            on:
              - {event: done.find, target: found}
              - {event: error, target: looking, reply: Again.}
            after: [{delay: 10s, target: slow}]
          slow: {reply: Slow., after: [{delay: 5s, target: gone}]}
          found: {reply: "It is {{total}}.", entry: [tell]}
      voice:
        states:
          quiet: {to: [loud]}
          loud: {when: Speak up.}
  gone: {reply: Gone., final: true}
`

func depotCases(t *testing.T, c string) ([]suite.Case, error) {
	t.Helper()
	return suite.Parse(parse(t, depot), "depot.test.yaml", []byte("cases:\n  - {"+c+"}"), suite.Columns{})
}

func playDepot(t *testing.T, c string) *suite.Report {
	t.Helper()
	cases, err := depotCases(t, c)
	if err != nil {
		t.Fatal(err)
	}
	report, err := suite.Run(t.Context(), parse(t, depot), flow.Models{Decider: new(scripted.Decider)}, cases, suite.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestEventsWaitsAndStubs(t *testing.T) {
	const found = "stubs: [{action: find, data: {total: 3}}], "
	for c, want := range map[string]string{
		found + "turns: [{say: looking, state: [found, voice], values: {total: 3}, actions: [find, tell], reply_matches: ^Looking. It is 3.$}]": "",

		found + "turns: [{say: looking, state: looking}]":           "expected looking, but it moved to found + quiet",
		found + "turns: [{say: looking, values: {total: '3'}}]":     `expected total to be "3", but it is 3`,
		found + "turns: [{say: looking, values: {total: null}}]":    "expected total to be unknown, but it is 3",
		found + "turns: [{say: looking, actions: [tell, find]}]":    "expected the actions [tell, find], but got [find, tell]",
		found + "turns: [{say: looking, actions: []}]":              "expected the actions [], but got [find, tell]",
		found + "start: looking, turns: [{wait: 1h, state: found}]": "",

		"stubs: [{action: find, event: error.find}, find], turns: [{say: looking, actions: [find, find, tell]}]": "",
		"stubs: [{action: find, event: error.find}], turns: [{say: looking, moved: true}]":                       "still going after 1000 turns",

		"turns: [looking, {event: done.find, data: {total: 4}, values: {total: 4}}]":          "",
		"turns: [looking, {wait: 14s, state: slow}, {wait: 1s, state: gone}]":                 "",
		"turns: [looking, {wait: 15s, reply_contains: Slow. Gone.}]":                          "",
		"turns: [looking, {wait: 9s, moved: true}]":                                           "expected a move",
		"turns: [looking, {wait: 1m}, {event: done.find, state: gone}]":                       "already ended",
		"data: {total: 1}, turns: [{event: done.find, data: {total: 2}, values: {total: 1}}]": "",
	} {
		result := playDepot(t, c).Cases[0]
		if result.Passed != (want == "") || !strings.Contains(result.Trace(), want) {
			t.Errorf("%s: want %q, got\n%s", c, want, result.Trace())
		}
	}
}

func TestACaseMustFitItsFlow(t *testing.T) {
	for c, want := range map[string]string{
		"stubs: [fnid], turns: [{say: a, moved: true}]":                            `no action "fnid"`,
		"stubs: [tell], turns: [{say: a, moved: true}]":                            `the event "done.tell"`,
		"stubs: [{action: find, data: {totl: 1}}], turns: [{say: a, moved: true}]": `no value "totl"`,
		"data: {total: a}, turns: [{say: a, moved: true}]":                         "must be a number",
		"now: today, turns: [{say: a, moved: true}]":                               "not a time",
		"turns: [{say: a, values: {totl: null}}]":                                  `no value "totl"`,
		"turns: [{say: a, actions: [fnid]}]":                                       `no action "fnid"`,
		"turns: [{event: errors, moved: false}]":                                   `the event "errors"`,
		"turns: [{wait: 10, moved: false}]":                                        "not a delay",
		"turns: [{say: a, wait: 1s, moved: false}]":                                "only one of",
		"turns: [{say: a, data: {total: 1}, moved: false}]":                        `goes with an "event"`,
	} {
		if _, err := depotCases(t, c); err == nil || !strings.HasPrefix(err.Error(), "depot.test.yaml:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", c, want, err)
		}
	}
}

func TestAStatechartsReport(t *testing.T) {
	report := playDepot(t, "turns: [{say: looking, state: work}, {wait: 1m, state: gone}]")
	if got := report.Coverage.UnvisitedStates; !slices.Equal(got, []string{"found", "loud"}) || report.Coverage.Transitions.Covered != 3 {
		t.Errorf("the coverage is %+v", report.Coverage)
	}
	for _, cell := range report.Matrix() {
		if cell.Got != cell.Expected {
			t.Errorf("a right turn is off the diagonal: %+v", cell)
		}
	}
	trace := playDepot(t, "turns: [{say: looking, state: loud}, {wait: 1s}]").Cases[0].Trace()
	for _, want := range []string{"next_state_2\n", "Speak up.", "action: find", `2. "/wait 1s"`} {
		if !strings.Contains(trace, want) {
			t.Errorf("the trace lacks %q:\n%s", want, trace)
		}
	}
}

func TestAStatechartIsTunedAndRehearsed(t *testing.T) {
	f := parse(t, depot)
	cases, err := depotCases(t, "stubs: [find], turns: [{say: loud 0.52, state: loud}, {wait: 1s, moved: false}, {say: looking, state: looking}]")
	if err != nil {
		t.Fatal(err)
	}
	var inputs []flow.Reason
	err = suite.Rehearse(t.Context(), f, nil, cases, func(turn flow.Turn) { inputs = append(inputs, turn.Reason) })
	if want := []flow.Reason{flow.Started, flow.Moved, flow.Ignored, flow.Moved, flow.Signalled}; err != nil || !slices.Equal(inputs, want) {
		t.Errorf("the rehearsal went %v, %v", inputs, err)
	}
	cases[0].Stubs = nil
	tuning, err := suite.Tune(t.Context(), f, new(scripted.Decider), cases, suite.TuneOptions{})
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range tuning.Rows {
		want := suite.Row{Threshold: row.Threshold, WrongStays: 1}
		if row.Threshold < 0.52 {
			want = suite.Row{Threshold: row.Threshold, RightMoves: 2, Passed: 1}
		}
		if row != want {
			t.Errorf("got %+v, want %+v", row, want)
		}
	}
}

func TestACheckForNoActionsSurvivesSaving(t *testing.T) {
	cases := []suite.Case{{Turns: []suite.Step{{Say: "hi", Actions: []string{}}}}}
	for _, old := range []string{"cases: [{turns: [hi]}]", "cases: [{turns: [{say: hi, actions: [find]}]}]"} {
		if text, err := suite.Update("a.yaml", []byte(old), cases); err != nil || !strings.Contains(string(text), "actions: []") {
			t.Errorf("got %s, %v", text, err)
		}
	}
}
