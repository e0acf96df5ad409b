package suite

import (
	"fmt"
	"strings"

	"github.com/turnout/turnout/internal/report"
	"github.com/turnout/turnout/internal/sheet"
)

// JUnit returns the report as JUnit XML.
func (r *Report) JUnit() ([]byte, error) { return r.run().JUnit() }

// Markdown returns the report as a comment for a pull request, or a job's summary.
func (r *Report) Markdown() []byte { return r.run().Markdown() }

// HTML returns the report as a page that needs no other file.
func (r *Report) HTML() ([]byte, error) { return r.run().HTML() }

func (r *Report) run() report.Run {
	states, transitions := r.Coverage.States, r.Coverage.Transitions
	run := report.Run{
		Name: r.Flow, At: r.At, Seconds: r.Seconds, Usage: r.Usage, Steps: "Turns", Cases: r.outcomes(),
		Model: strings.TrimSpace(r.Provider + " " + r.Model),
		Notes: []string{fmt.Sprintf("At threshold %v, the cases cover %d of %d states and %d of %d transitions.",
			r.Threshold, states.Covered, states.Total, transitions.Covered, transitions.Total)},
	}
	if r.LocalFirst != nil {
		run.Notes = append(run.Notes, r.LocalFirst.String()+".")
	}
	if b := r.Baseline; b != nil {
		run.Baseline = &report.Baseline{At: b.At, Counts: b.Counts, NotRun: b.NotRun}
		if b.Stale {
			run.Notes = append(run.Notes, fmt.Sprintf("The baseline is stale: the %s changed since.", strings.Join(b.Changed, " and ")))
		}
	}
	for i, result := range r.Cases {
		for _, turn := range result.Turns {
			run.Cases[i].Usage = run.Cases[i].Usage.Plus(turn.Usage)
		}
		if !result.Passed {
			run.Cases[i].Trace = result.Trace()
		}
	}
	return run
}

// CSV returns the report as a table for a spreadsheet, a case a row.
func (r *Report) CSV() string {
	rows := [][]string{{"name", "outcome", "message", "expected", "state", "confidence", "problem", "tags"}}
	for _, c := range r.Cases {
		outcome, problem := "passed", strings.Join(c.Failures, "; ")
		if c.Error != "" {
			outcome, problem = "error", c.Error
		} else if !c.Passed {
			outcome = "failed"
		}
		message, expected := c.Gist()
		rows = append(rows, []string{
			c.Name, outcome, message, list(expected), list(c.State), fmt.Sprintf("%.4f", c.Confidence), problem, strings.Join(c.Tags, ", "),
		})
	}
	return sheet.CSV(rows)
}
