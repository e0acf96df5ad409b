// Package report holds what every kind of suite does with its results: counting
// them, comparing them with an earlier run, and writing them as JUnit XML,
// Markdown or HTML.
package report

import (
	"time"

	"github.com/turnout/turnout"
)

// A Run is the outcome of a suite, reduced to what all suites share.
type Run struct {
	Name    string
	At      time.Time
	Seconds float64
	Usage   turnout.Usage
	// Model says who decided, and is empty if nobody was asked.
	Model string
	// Steps is what the suite calls the parts of a case, as a column's heading.
	Steps string
	// Notes are sentences that only this kind of suite has to say.
	Notes []string
	// Problems are what went wrong outside any case.
	Problems []string
	Baseline *Baseline
	// SignIns prepare for cases, and are shown like them but not counted.
	SignIns []Case
	Cases   []Case
}

// A Case is the outcome of one case.
type Case struct {
	Name string
	// Digest identifies what the case does and expects.
	Digest string
	File   string
	Line   int
	Passed bool
	// Error is why the case could not be judged. Failure is why it did not pass.
	Error, Failure string
	Change         Change

	// Passes counts the Attempts that passed. Both may be zero for a case played once.
	Attempts, Passes int
	Flaky, Healed    bool
	// Difference is how a healed case left its recording: lines that start with "- " or "+ ".
	Difference []string

	Steps   int
	Seconds float64
	Usage   turnout.Usage

	// The rest describe an attempt that did not pass. Log is a file's name, and Screenshot a JPEG.
	Trace      string
	URL, Log   string
	Screenshot []byte
}

// Totals counts cases. Each is passed, failed or an error.
type Totals struct {
	Total    int     `json:"total"`
	Passed   int     `json:"passed"`
	Failed   int     `json:"failed"`
	Errors   int     `json:"errors"`
	PassRate float64 `json:"pass_rate"`
}

// Count returns the totals of some cases.
func Count(cases []Case) Totals {
	t := Totals{Total: len(cases)}
	for _, c := range cases {
		switch c.Outcome() {
		case passed:
			t.Passed++
		case errored:
			t.Errors++
		default:
			t.Failed++
		}
	}
	if t.Total > 0 {
		t.PassRate = float64(t.Passed) / float64(t.Total)
	}
	return t
}

// Percent returns the share that passed, to one decimal and never rounded up to 100.
func (t Totals) Percent() float64 { return float64(t.Passed*1000/max(t.Total, 1)) / 10 }
