package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The outcomes of a case, as reports word them.
const passed, failed, errored = "passed", "failed", "error"

// Outcome returns "passed", "failed" or "error".
func (c Case) Outcome() string {
	switch {
	case c.Passed:
		return passed
	case c.Error != "":
		return errored
	}
	return failed
}

// Why returns what kept the case, or one attempt at it, from passing.
func (c Case) Why() string { return cmp.Or(c.Error, c.Failure) }

// Place returns where the case is written, if that is known.
func (c Case) Place() string {
	if c.File == "" || c.Line == 0 {
		return c.File
	}
	return fmt.Sprintf("%s:%d", c.File, c.Line)
}

// Labels say what is news about a case, beyond its outcome.
func (c Case) Labels() (labels []string) {
	if !slices.Contains([]Change{"", StillPassing, Errored}, c.Change) {
		labels = append(labels, string(c.Change))
	}
	if c.Flaky {
		labels = append(labels, "flaky")
	}
	if c.Healed {
		labels = append(labels, "healed")
	}
	if c.Attempts > 1 {
		labels = append(labels, fmt.Sprintf("%d of %d passed", c.Passes, c.Attempts))
	}
	return labels
}

// Status returns the outcome and the labels as a phrase: "passed, healed".
func (c Case) Status() string {
	return strings.Join(append([]string{c.Outcome()}, c.Labels()...), ", ")
}

// Figures returns the case's cells under [Run.Columns].
func (c Case) Figures() []string {
	return []string{strconv.Itoa(c.Steps), fmt.Sprintf("%.2f", c.Seconds), strconv.Itoa(c.Usage.Calls), cost(c.Usage.CostUSD)}
}

// Columns returns the headings of the pass table's figures.
func (r Run) Columns() []string { return []string{r.Steps, "Seconds", "Calls", "Cost"} }

// cost keeps the six decimals that a decision's price needs.
func cost(usd float64) string {
	if usd == 0 {
		return "$0"
	}
	return fmt.Sprintf("$%.6f", usd)
}

// urgency orders cases by how soon a reader wants to see them.
func (c Case) urgency() int {
	return slices.Index([]bool{
		c.Change == Regressed,
		c.Outcome() == failed && c.Change != StillFailing,
		c.Outcome() == errored,
		!c.Passed,
		c.Flaky,
		c.Healed,
		true,
	}, true)
}

// Rows returns the sign-ins and the cases, the most urgent first.
func (r Run) Rows() []Case {
	rows := slices.Concat(r.SignIns, r.Cases)
	for i := range r.SignIns {
		rows[i].Name = "Sign-in: " + rows[i].Name
	}
	slices.SortStableFunc(rows, func(a, b Case) int { return a.urgency() - b.urgency() })
	return rows
}

// Notable reports whether there is more to tell of a case than its row.
func (c Case) Notable() bool { return !c.Passed || c.Flaky || c.Healed }

// Totals counts the run's cases.
func (r Run) Totals() Totals { return Count(r.Cases) }

// OK reports whether every case passed, and nothing else went wrong.
func (r Run) OK() bool { return r.Totals().Passed == len(r.Cases) && len(r.Problems) == 0 }

// Verdict returns the run in a phrase: "18 of 20 passed, 1 failed, 1 error, 2 healed".
func (r Run) Verdict() string {
	t := r.Totals()
	phrases := []string{fmt.Sprintf("%d of %d passed", t.Passed, t.Total)}
	add := func(n int, one, many string) {
		if n == 1 {
			phrases = append(phrases, "1 "+one)
		} else if n > 1 {
			phrases = append(phrases, fmt.Sprintf("%d %s", n, many))
		}
	}
	var flaky, healed int
	for _, c := range r.Cases {
		if c.Flaky {
			flaky++
		}
		if c.Healed {
			healed++
		}
	}
	add(t.Failed, "failed", "failed")
	add(t.Errors, "error", "errors")
	add(flaky, "flaky", "flaky")
	add(healed, "healed", "healed")
	add(len(r.Problems), "other problem", "other problems")
	return strings.Join(phrases, ", ")
}

// A Figure is a headline number, or name, and what it is.
type Figure struct{ Name, Value string }

// Figures returns what the run took.
func (r Run) Figures() []Figure {
	return []Figure{
		{"Time", fmt.Sprintf("%.2f s", r.Seconds)},
		{"Model calls", strconv.Itoa(r.Usage.Calls)},
		{"Cost", cost(r.Usage.CostUSD)},
		{"Model", cmp.Or(r.Model, "none asked")},
	}
}

// namedAtMost keeps a list of cases to a line or two.
const namedAtMost = 20

// Remarks returns the comparison with the baseline, and the suite's own notes.
func (r Run) Remarks() (remarks []string) {
	if b := r.Baseline; b != nil {
		remarks = append(remarks, fmt.Sprintf("Against the baseline of %s: %s.", b.At.UTC().Format("2006-01-02 15:04 MST"), b.Summary()))
		if n := len(b.NotRun); n > namedAtMost {
			remarks = append(remarks, fmt.Sprintf("Not run now: %s and %d more.", strings.Join(b.NotRun[:namedAtMost], ", "), n-namedAtMost))
		} else if n > 0 {
			remarks = append(remarks, fmt.Sprintf("Not run now: %s.", strings.Join(b.NotRun, ", ")))
		}
	}
	return append(remarks, r.Notes...)
}
