package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/app"
)

const (
	// shownRows and shownFaults keep a result on one screen; --table and --json have them all.
	shownRows   = 20
	shownFaults = 5
)

// errorPage is standard error, as people read it.
func errorPage(cmd *cobra.Command) page {
	return page{colorprofile.NewWriter(cmd.ErrOrStderr(), os.Environ())}
}

func showOutcome(p page, o *app.Outcome) {
	if o.Page != nil {
		p.line(plain, "%s", o.Page.Content)
		if o.Page.Truncated {
			p.line(faint, "… %d of %d characters; raise --max-chars for the rest", o.MaxChars, o.Page.TrueLength)
		}
		p.gap()
	}
	if o.Success {
		p.line(good.Bold(true), "✓ Done")
	} else {
		p.line(bad.Bold(true), "✗ Not done (%s): %s", o.Status, o.Reason)
	}
	for _, candidate := range o.Candidates {
		p.line(plain, "  nearest: %s", candidate)
	}
	if o.Refused != nil {
		p.line(plain, "  If that is what you want, pass --irreversible ask or --irreversible allow.")
	}
	for _, value := range o.Values {
		showValue(p, value)
	}
	for _, file := range o.Downloads {
		p.line(plain, "  downloaded %s", file)
	}
	for _, problem := range o.ExtractionProblems {
		p.line(wary, "  %s", problem)
	}
	for _, event := range o.Console[:min(len(o.Console), shownFaults)] {
		p.line(faint, "  %s: %.200s", event.Type, event.Text)
	}
	p.line(plain, "  %s", strings.TrimSpace(o.FinalTitle+"  "+o.FinalURL))
	actions := len(slices.DeleteFunc(slices.Clone(o.Steps), func(s app.Step) bool { return s.Executed == nil }))
	usage := turnout.Usage{Calls: o.Usage.Calls, InputTokens: o.Usage.InputTokens, OutputTokens: o.Usage.OutputTokens, CostUSD: o.Usage.CostUSD}
	p.line(faint, "  %s in %.1f s; %s, %s", count(actions, "action"), float64(o.ElapsedMS)/1000, strings.TrimSpace(o.Provider+" "+o.Model), describeUsage(usage))
}

func showValue(p page, v agent.Value) {
	if v.Table == nil {
		p.line(strong, "  %s", v.Text)
		p.line(faint, "    read in “%.200s” at %s", v.Context, v.URL)
		return
	}
	var rows [][]string
	for _, row := range v.Table.Rows[:min(len(v.Table.Rows), shownRows)] {
		rows = append(rows, slices.Clone(row))
	}
	var headers []string
	for _, column := range v.Table.Columns {
		headers = append(headers, printable(column))
	}
	const never = 1 << 30
	p.table(headers, rows, never, never)
	p.line(faint, "    %s of %s at %s; --table csv prints them all", count(len(v.Table.Rows), "row"), v.Context, v.URL)
}

// printTable prints the last table that a successful run read.
func printTable(cmd *cobra.Command, o *app.Outcome, format string) error {
	if !o.Success {
		return nil
	}
	for _, value := range slices.Backward(o.Values) {
		if value.Table == nil {
			continue
		}
		text, err := app.FormatTable(*value.Table, format)
		if err != nil {
			return err
		}
		if isTerminal(cmd.OutOrStdout()) {
			text = printable(text)
		}
		if _, err := fmt.Fprint(cmd.OutOrStdout(), text); err != nil || !value.Table.Truncated {
			return err
		}
		errorPage(cmd).line(bad, "turnout: the table goes on past these %s", count(len(value.Table.Rows), "row"))
		return errFailed
	}
	errorPage(cmd).line(bad, `turnout: no table was read; end the task with a step such as "read the orders table"`)
	return errFailed
}
