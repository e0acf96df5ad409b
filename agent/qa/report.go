package qa

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/turnout/turnout/internal/report"
)

// A Baseline sums up a comparison with an earlier run: At, when that ran; the
// Counts of cases with each [Result.Change]; and NotRun, its cases that this run lacks.
type Baseline = report.Baseline

// Compare labels each case against its namesake in baseline, and sets [Report.Baseline].
func (r *Report) Compare(baseline *Report) {
	changes, sum := report.Compare(baseline.At, baseline.Summary().Cases, r.Summary().Cases)
	for i, change := range changes {
		r.Cases[i].Change = change
	}
	r.Baseline = sum
}

// Verdict returns the report in a phrase: "18 of 20 passed, 1 failed, 1 error, 2 healed".
func (r *Report) Verdict() string { return r.Summary().Verdict() }

// A Summary is a report as its pass table shows it, with one attempt for each case.
type Summary = report.Run

// Summary returns what the JUnit, Markdown and HTML forms are made from, less the screenshots.
func (r *Report) Summary() Summary { return r.summary(nil) }

// JUnit returns the report as JUnit XML.
func (r *Report) JUnit() ([]byte, error) { return r.Summary().JUnit() }

// Markdown returns the report as a comment for a pull request, or a job's summary.
func (r *Report) Markdown() []byte { return r.Summary().Markdown() }

// HTML returns the report as a page that needs no other file. It takes in the
// screenshots that are still in outDir, the run's [Options.Out].
func (r *Report) HTML(outDir string) ([]byte, error) {
	root, err := os.OpenRoot(outDir) // a report that was loaded may name any file
	if err != nil {
		return r.Summary().HTML()
	}
	defer root.Close()
	return r.summary(root.FS()).HTML()
}

// summary reduces the report to what all suites share, with the screenshots in out unless that is nil.
func (r *Report) summary(out fs.FS) Summary {
	run := report.Run{
		Name: r.Suite, At: r.At, Seconds: r.Seconds, Usage: r.Usage, Steps: "Steps",
		Model: strings.TrimSpace(r.Provider + " " + r.Model), Problems: r.Problems, Baseline: r.Baseline,
	}
	if r.Repeat > 1 {
		run.Notes = []string{fmt.Sprintf("The suite ran %d times. A case's steps and seconds are medians; its calls and cost are sums.", r.Repeat)}
	}
	for _, result := range r.SignIns {
		run.SignIns = append(run.SignIns, result.outcome(out))
	}
	for _, result := range r.Cases {
		run.Cases = append(run.Cases, result.outcome(out))
	}
	return run
}

func (r Result) outcome(out fs.FS) report.Case {
	c := report.Case{
		Name: r.Name, Digest: r.Digest, File: r.File, Line: r.Line, Change: r.Change,
		Passed: r.Passed, Failure: r.Failure, Error: r.Error, Flaky: r.Flaky, Healed: r.Healed,
		Attempts: len(r.Attempts), Passes: r.passes(), Steps: r.Steps, Seconds: r.Seconds, Usage: r.Usage,
	}
	a := r.Telling()
	c.Difference = a.Difference
	for _, healed := range r.Attempts {
		if healed.Passed && len(c.Difference) == 0 {
			c.Difference = healed.Difference
		}
	}
	if a.Passed {
		return c
	}
	if c.Passed {
		c.Failure = cmp.Or(a.Error, a.Failure) // it is flaky, and this is how
	}
	c.Trace, c.URL, c.Log = strings.Join(a.Trace, "\n"), a.URL, a.Log
	if out != nil && a.Screenshot != "" {
		c.Screenshot, _ = fs.ReadFile(out, a.Screenshot) // the report stands without it
	}
	return c
}

// Telling returns the attempt that says most about a case: one that went wrong
// as the case did, else one that went wrong at all, else one that healed. Of
// equals it returns the last.
func (r Result) Telling() (telling Attempt) {
	most := 0
	for _, a := range r.Attempts {
		weight := 0
		switch {
		case !a.Passed && a.Failure == r.Failure && a.Error == r.Error:
			weight = 3
		case !a.Passed:
			weight = 2
		case a.Course == Healed:
			weight = 1
		}
		if weight >= most {
			telling, most = a, weight
		}
	}
	return telling
}

func (r Result) passes() (n int) {
	for _, a := range r.Attempts {
		if a.Passed {
			n++
		}
	}
	return n
}
