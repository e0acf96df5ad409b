package cli

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/report"
)

// listedWidth keeps a name in the table, or a reason in the progress, from wrapping.
const listedWidth = 70

// qaProgress returns what prints a line on standard error as each attempt ends.
func qaProgress(cmd *cobra.Command, total int) func(string, qa.Attempt, bool) {
	p, done := errorPage(cmd), 0
	return func(name string, a qa.Attempt, last bool) {
		style, mark, note := good, "✓", string(a.Course)
		if !a.Passed {
			style, mark, note = bad, "✗", clip.To(clip.OneLine(cmp.Or(a.Error, a.Failure)), listedWidth)
		}
		if last {
			done++
		} else {
			style, note = wary, note+"; trying again"
		}
		p.line(style, "[%d/%d] %s %s (%.1f s, %s)", done, total, mark, name, a.Seconds, note)
	}
}

func showQAReport(p page, run qa.Summary, out string) {
	var rows [][]string
	var notable []report.Case
	for _, c := range run.Rows() {
		rows = append(rows, append([]string{clip.To(c.Name, listedWidth), c.Status()}, c.Figures()...))
		if c.Notable() {
			notable = append(notable, c)
		}
	}
	if len(rows) > 0 {
		p.table(append([]string{"Case", "Outcome"}, run.Columns()...), rows, 2, len(rows))
		p.gap()
	}
	for _, c := range notable[:min(len(notable), listedTraces)] {
		showQACase(p, c, out)
	}
	if more := len(notable) - listedTraces; more > 0 {
		p.line(faint, "%d more are in the HTML report.\n", more)
	}

	for _, problem := range run.Problems {
		p.line(bad, "Problem   %s", problem)
	}
	if run.Baseline != nil {
		p.line(plain, "Baseline  %s", run.Baseline.Summary())
	}
	p.line(plain, "Model     %s", cmp.Or(run.Model, "none asked"))
	p.line(plain, "Usage     %s", describeUsage(run.Usage))
	p.line(plain, "Report    %s", filepath.Join(out, app.QAReportHTML))
	p.gap()
	style := bad
	if run.OK() {
		style = good
	}
	p.line(style.Bold(true), "%s in %.2f s", run.Verdict(), run.Seconds)
}

func showQACase(p page, c report.Case, out string) {
	style := bad
	if c.Passed {
		style = wary
	}
	p.line(style.Bold(true), "%s: %s [%s]", c.Place(), c.Name, c.Status())
	for _, line := range c.Difference {
		p.line(wary, "  %s", line)
	}
	for line := range strings.Lines(c.Trace) {
		p.line(plain, "  %s", strings.TrimSuffix(line, "\n"))
	}
	if why := c.Why(); why != "" {
		p.line(style, "  %s", why)
	}
	if c.Log != "" {
		p.line(faint, "  log: %s", filepath.Join(out, c.Log))
	}
	p.gap()
}

// A listedCase is a case that --list would run.
type listedCase struct {
	Name string   `json:"name"`
	File string   `json:"file"`
	Line int      `json:"line"`
	Tags []string `json:"tags,omitempty"`
}

func listQA(s *qa.Suite) []listedCase {
	list := make([]listedCase, len(s.Cases))
	for i, c := range s.Cases {
		list[i] = listedCase{Name: c.Name, File: s.Path, Line: c.Line, Tags: c.Tags}
	}
	return list
}

func showQAList(p page, list []listedCase) {
	for _, c := range list {
		if len(c.Tags) > 0 {
			c.Name += " [" + strings.Join(c.Tags, ", ") + "]"
		}
		p.line(plain, "%s:%d: %s", c.File, c.Line, c.Name)
	}
	p.line(faint, "%s", count(len(list), "case"))
}
