package suite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/report"
)

// reportVersion is the version of a Report's JSON.
const reportVersion = 1

// Totals counts a report's cases: Total, Passed, Failed, Errors and PassRate.
type Totals = report.Totals

// A Report is the outcome of a run.
type Report struct {
	Version int       `json:"version"`
	Flow    string    `json:"flow"`
	At      time.Time `json:"at"`
	Fingerprint
	Totals

	Seconds float64       `json:"seconds"`
	Latency Latency       `json:"latency_ms"`
	Usage   turnout.Usage `json:"usage"`
	// DecidedBy says how many turns each model decided, the busiest first.
	DecidedBy []Share `json:"decided_by"`
	// LocalFirst is set if both the embedded model and a hosted one decided, or by [Report.CountLocal].
	LocalFirst *LocalShare `json:"local_first,omitempty"`
	Coverage   Coverage    `json:"coverage"`
	Confusions []Confusion `json:"confusions"`
	// Baseline is set by [Report.Compare].
	Baseline *Comparison `json:"baseline,omitempty"`
	// Cases are in the order in which they were given.
	Cases []Result `json:"cases"`
}

// Latency describes the time that messages took, in milliseconds.
type Latency struct {
	Mean   float64 `json:"mean"`
	Median float64 `json:"p50"`
	P95    float64 `json:"p95"`
}

// A Share is the number of turns that one model decided.
type Share struct {
	Provider string `json:"provider"`
	Model    string `json:"model"`
	Turns    int    `json:"turns"`
}

// NewReport sums up results of playing f, which may be only some of a suite's.
func NewReport(f *flow.Flow, results []Result, start time.Time, took time.Duration) *Report {
	r := &Report{
		Version:    reportVersion,
		Flow:       f.Name(),
		At:         start.UTC(),
		Seconds:    took.Seconds(),
		Coverage:   cover(f, results),
		Confusions: confusions(results),
		DecidedBy:  []Share{},
		Cases:      results,
	}
	r.Totals = report.Count(r.outcomes())

	var latencies []float64
	shares := map[Share]int{}
	for _, result := range results {
		for _, turn := range result.Turns {
			if turn.Message != "" {
				latencies = append(latencies, turn.LatencyMS)
			}
			r.Usage = r.Usage.Plus(turn.Usage)
			if turn.Provider != "" {
				shares[Share{Provider: turn.Provider, Model: turn.Model}]++
			}
		}
	}
	for share, turns := range shares {
		share.Turns = turns
		r.DecidedBy = append(r.DecidedBy, share)
	}
	slices.SortFunc(r.DecidedBy, func(a, b Share) int {
		return cmp.Or(b.Turns-a.Turns, strings.Compare(a.Provider, b.Provider), strings.Compare(a.Model, b.Model))
	})
	if local := countLocal(results); local.Local > 0 && local.Local < local.Turns {
		r.LocalFirst = &local
	}
	r.Latency = summarise(latencies)
	r.Fingerprint = fingerprint(f, results)
	return r
}

func summarise(latencies []float64) Latency {
	if len(latencies) == 0 {
		return Latency{}
	}
	slices.Sort(latencies)
	var sum float64
	for _, ms := range latencies {
		sum += ms
	}
	n := len(latencies)
	return Latency{Mean: sum / float64(n), Median: latencies[n/2], P95: latencies[n*95/100]}
}

// LoadReport reads a report that was saved as JSON.
func LoadReport(path string) (*Report, error) {
	var r Report
	if err := report.Load(path, &r, &r.Version, reportVersion); err != nil {
		return nil, err
	}
	if r.FlowDigest == "" {
		return nil, fmt.Errorf("%s: this is not a flow test report; save one with `turnout flow test --json`", path)
	}
	return &r, nil
}

func (r *Report) outcomes() []report.Case {
	outcomes := make([]report.Case, len(r.Cases))
	for i, c := range r.Cases {
		outcomes[i] = report.Case{
			Name: c.Name, Digest: c.Digest, File: c.File, Line: c.Line, Steps: len(c.Turns), Seconds: c.Seconds, Change: c.Change,
			Passed: c.Passed, Error: c.Error, Failure: strings.Join(c.Failures, "; "),
		}
	}
	return outcomes
}
