package cli

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/report"
)

// Without --verbose, a report stays short enough to read in a CI log.
const (
	listedCases      = 40
	listedTraces     = 10
	listedGaps       = 20
	listedConfusions = 5
)

// reportPage lays out a report, cutting its lists short unless it is verbose.
type reportPage struct {
	page
	*suite.Report
	verbose bool
}

func showReport(p page, r *suite.Report, verbose bool) {
	view := reportPage{page: p, Report: r, verbose: verbose}
	view.cases()
	view.traces()
	view.confusions()
	view.coverage()
	view.baseline()
	view.totals()
}

func (p reportPage) limit(n int) int {
	if p.verbose {
		return math.MaxInt
	}
	return n
}

func (p reportPage) cases() {
	if p.Total > p.limit(listedCases) {
		return
	}
	for _, result := range p.Cases {
		if result.Passed {
			p.line(good, "✓ %s", title(result))
		} else {
			p.line(bad, "✗ %s", title(result))
		}
	}
	p.gap()
}

// title is a case's name and, if it is news, how it compares with the baseline.
func title(r suite.Result) string {
	if r.Change == "" || r.Change == suite.StillPassing {
		return r.Name
	}
	return fmt.Sprintf("%s [%s]", r.Name, r.Change)
}

func (p reportPage) traces() {
	var failed, known []suite.Result
	for _, result := range p.Cases {
		if result.Change == suite.StillFailing {
			known = append(known, result)
		} else if !result.Passed {
			failed = append(failed, result)
		}
	}
	failed = append(failed, known...) // the news comes first

	shown := min(len(failed), p.limit(listedTraces))
	for _, result := range failed[:shown] {
		p.line(bad.Bold(true), "%s:%d: %s", result.File, result.Line, title(result))
		for line := range strings.Lines(result.Trace()) {
			p.line(plain, "  %s", strings.TrimSuffix(line, "\n"))
		}
		p.gap()
	}
	if shown < len(failed) {
		p.line(faint, "%d more did not pass; --verbose shows them all.\n", len(failed)-shown)
	}
}

func (p reportPage) confusions() {
	var rows [][]string
	for _, c := range p.Confusions[:min(len(p.Confusions), p.limit(listedConfusions))] {
		if c.Stayed {
			c.Got = "(stayed in " + c.Got + ")"
		}
		rows = append(rows, []string{c.Expected, c.Got, fmt.Sprintf("%.50q", c.Example), strconv.Itoa(c.Count)})
	}
	if len(rows) > 0 {
		p.line(strong, "Most confused")
		p.table([]string{"Expected", "Got", "For example", "Cases"}, rows, 3, len(rows))
		p.gap()
	}
}

func (p reportPage) coverage() {
	c := p.Coverage
	p.line(plain, "Coverage  %d of %d states, %d of %d transitions", c.States.Covered, c.States.Total, c.Transitions.Covered, c.Transitions.Total)
	p.names("never visited", c.UnvisitedStates)
	p.names("never taken", c.UntestedTransitions)
}

func (p reportPage) names(heading string, names []string) {
	shown := min(len(names), p.limit(listedGaps))
	text := strings.Join(names[:shown], ", ")
	if shown < len(names) {
		text += fmt.Sprintf(" and %d more", len(names)-shown)
	}
	if text != "" {
		p.line(wary, "          %s: %s", heading, text)
	}
}

func (p reportPage) baseline() {
	b := p.Baseline
	if b == nil {
		return
	}
	p.line(plain, "Baseline  %s", report.Baseline{Counts: b.Counts}.Summary())
	if b.Stale {
		p.line(wary, "          stale: the %s changed since %s", strings.Join(b.Changed, " and "), b.At.Format("2006-01-02 15:04 MST"))
	}
	p.names("not run now", b.NotRun)
}

func (p reportPage) totals() {
	for _, share := range p.DecidedBy {
		p.line(plain, "Model     %s %s decided %s", share.Provider, share.Model, count(share.Turns, "turn"))
	}
	if p.LocalFirst != nil {
		p.line(plain, "Local     %s", p.LocalFirst)
	}
	p.line(plain, "Latency   %.1f ms a turn at the median, %.1f ms at the 95th percentile", p.Latency.Median, p.Latency.P95)
	p.line(plain, "Usage     %s", describeUsage(p.Usage))
	p.gap()

	style := good
	if p.Passed < p.Total {
		style = bad
	}
	p.line(style.Bold(true), "%d of %d passed (%.1f%%), %d failed, %s, at threshold %v in %.2f s",
		p.Passed, p.Total, p.Percent(), p.Failed, count(p.Errors, "error"), p.Threshold, p.Seconds)
}
