package suite_test

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/provider"
)

const desk = `
threshold: 0.5
states:
  start: {to: [bill, parcel]}
  bill: {when: A bill., final: true}
  parcel: {when: A parcel., final: true}
`

// localFirst returns a stand-in for the embedded model that picks "bill" with a
// confidence that the message sets, and a fake Jev that is always right.
func localFirst(t *testing.T) (embedded, hosted turnout.Decider, host *fakehost.Host, cases []suite.Case) {
	confidences := map[string]float64{"bill one": 0.97, "bill two": 0.82, "parcel one": 0.62, "parcel two": 0.22}
	for message := range confidences {
		cases = append(cases, suite.Case{Turns: []suite.Step{{Say: message, State: strings.Fields(message)[:1]}}})
	}
	embedded = turnout.DeciderFunc(func(_ context.Context, req turnout.Request) (turnout.Response, error) {
		q := req.Questions[0]
		rest := (1 - confidences[q.Subject]) / 3
		return turnout.Response{Answers: []turnout.Answer{{Question: q.ID, Provider: "local", Model: "stand-in", Probabilities: turnout.Distribution{
			{Outcome: "bill", P: 1 - 2*rest}, {Outcome: "parcel", P: rest}, {Outcome: q.None, P: rest},
		}}}}, nil
	})
	host = fakehost.New(t)
	host.Answer(func(q fakehost.Question) []float64 {
		if strings.Contains(q.State, `"parcel `) {
			return q.Pick("parcel", 0.9)
		}
		return q.Pick("bill", 0.9)
	})
	hosted, err := provider.Open(t.Context(), provider.Config{Provider: "jev", Getenv: host.Getenv})
	if err != nil {
		t.Fatal(err)
	}
	return embedded, hosted, host, cases
}

func TestTuningTheHandOverPoint(t *testing.T) {
	embedded, hosted, host, cases := localFirst(t)
	f := parse(t, desk)
	tuning, err := suite.Tune(t.Context(), f, embedded, cases, suite.TuneOptions{Hosted: hosted})
	if err != nil {
		t.Fatal(err)
	}
	if calls := len(host.Calls()); calls != len(cases) {
		t.Errorf("%d hosted calls for %d turns", calls, len(cases))
	}
	h := tuning.HandOver
	if h.Current != 0.5 || h.Recommended != 0.75 {
		t.Errorf("now %v, recommended %v; want the middle of 0.65 to 0.8", h.Current, h.Recommended)
	}
	for point, want := range map[float64][4]int{0: {4, 2, 2, 1}, 0.5: {3, 2, 3, 1}, 0.75: {2, 2, 4, 0}, 1: {0, 0, 4, 0}} {
		row := h.Rows[slices.IndexFunc(h.Rows, func(r suite.HandOverRow) bool { return r.Point == point })]
		if got := [4]int{row.Local, row.LocalRight, row.Right, row.WrongMoves}; got != want {
			t.Errorf("at %v: local, local and right, right and wrong moves are %v, want %v", point, got, want)
		}

		// A real run at that point does and costs what the row says.
		report, err := suite.Run(t.Context(), f, flow.Models{Decider: turnout.EscalateBelow(point, embedded, hosted)}, cases, suite.Options{})
		if err != nil {
			t.Fatal(err)
		}
		report.CountLocal()
		share := report.LocalFirst
		if share.Local != row.Local || report.Passed != row.Right || math.Abs(share.CostUSD-row.CostUSD) > 1e-12 || (row.CostUSD > 0) != (row.Local < 4) {
			t.Errorf("at %v: the run has %+v and %d passed, but the row is %+v", point, share, report.Passed, row)
		}
	}
}
