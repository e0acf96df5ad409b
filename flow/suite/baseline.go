package suite

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/report"
)

// A Change says how a case's outcome compares with the baseline's.
type Change = report.Change

// The ways in which a case can compare.
const (
	Regressed    = report.Regressed
	Fixed        = report.Fixed
	StillPassing = report.StillPassing
	StillFailing = report.StillFailing
	New          = report.New     // the baseline had no case of this name
	Edited       = report.Edited  // its turns differ, so the outcomes do not compare
	Errored      = report.Errored // it could not be judged now
	Unknown      = report.Unknown // it could not be judged in the baseline
)

// A Fingerprint is everything that a report's outcomes depend on. The report is
// stale once any of it differs.
type Fingerprint struct {
	// Provider and Model list those that decided, joined by commas.
	Provider string `json:"provider"`
	Model    string `json:"model"`
	// ReplyModel lists those that wrote replies.
	ReplyModel  string  `json:"reply_model,omitempty"`
	Threshold   float64 `json:"threshold"`
	FlowDigest  string  `json:"flow_digest"`
	CasesDigest string  `json:"cases_digest"`
}

func fingerprint(f *flow.Flow, results []Result) Fingerprint {
	providers, models, writers := set{}, set{}, set{}
	digests := make([]string, len(results))
	for i, result := range results {
		digests[i] = result.Digest
		for _, turn := range result.Turns {
			providers[turn.Provider], models[turn.Model], writers[turn.ReplyModel] = true, true, true
		}
	}
	return Fingerprint{
		Provider: providers.join(), Model: models.join(), ReplyModel: writers.join(),
		Threshold: f.Threshold(), FlowDigest: f.Digest(), CasesDigest: combine(digests),
	}
}

// Digest returns the [Fingerprint.CasesDigest] that a run of cases would have.
func Digest(cases []Case) string {
	digests := make([]string, len(cases))
	for i, c := range cases {
		digests[i] = c.digest()
	}
	return combine(digests)
}

func combine(digests []string) string {
	slices.Sort(digests) // the order of cases changes no outcome
	return digest(digests)
}

// Differences lists what is not the same in other: "flow", "threshold", "cases" or "model".
func (f Fingerprint) Differences(other Fingerprint) []string {
	differences := []string{}
	note := func(what string, differs bool) {
		if differs {
			differences = append(differences, what)
		}
	}
	note("flow", f.FlowDigest != other.FlowDigest)
	note("threshold", f.Threshold != other.Threshold)
	note("cases", f.CasesDigest != other.CasesDigest)
	note("model", f.Provider != other.Provider || f.Model != other.Model || f.ReplyModel != other.ReplyModel)
	return differences
}

// A Comparison sets a run against an earlier one.
type Comparison struct {
	// At is when the baseline ran.
	At time.Time `json:"at"`
	// Stale reports that the baseline no longer describes today's set-up, and
	// Changed says in what.
	Stale   bool     `json:"stale"`
	Changed []string `json:"changed"`
	// Counts has the number of cases with each [Result.Change].
	Counts map[Change]int `json:"counts"`
	// NotRun names the baseline's cases that this run did not have.
	NotRun []string `json:"not_run,omitempty"`
}

// Compare labels each case against its namesake in baseline, and sets [Report.Baseline].
func (r *Report) Compare(baseline *Report) {
	changes, sum := report.Compare(baseline.At, baseline.outcomes(), r.outcomes())
	changed := r.Differences(baseline.Fingerprint)
	r.Baseline = &Comparison{At: baseline.At, Stale: len(changed) > 0, Changed: changed, Counts: sum.Counts, NotRun: sum.NotRun}
	for i, change := range changes {
		r.Cases[i].Change = change
	}
}

type set map[string]bool

func (s set) join() string {
	delete(s, "")
	return strings.Join(slices.Sorted(maps.Keys(s)), ",")
}
