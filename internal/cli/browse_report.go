package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/colorprofile"
	"github.com/spf13/cobra"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/app"
)

const (
	// approvalTime is how long a question waits for a person. Silence is a no.
	approvalTime = 5 * time.Minute
	// shownRows and shownFaults keep a result on one screen; --table and --json have them all.
	shownRows   = 20
	shownFaults = 5
)

// errorPage is standard error, as people read it.
func errorPage(cmd *cobra.Command) page {
	return page{colorprofile.NewWriter(cmd.ErrOrStderr(), os.Environ())}
}

// A watcher follows a run, for a person and for the log.
type watcher struct {
	screen page
	url    string
	log    *os.File
	err    error // the log's first
}

func newWatcher(cmd *cobra.Command, log string, quiet bool) (w *watcher, err error) {
	w = &watcher{screen: errorPage(cmd)}
	if quiet {
		w.screen = page{io.Discard}
	}
	if log != "" {
		w.log, err = os.OpenFile(log, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600) // it holds pages' text
	}
	return w, err
}

func (w *watcher) hear(e agent.Event) {
	if w.log != nil && w.err == nil {
		w.err = writeJSON(w.log, e)
	}
	switch e.Kind {
	case agent.EventObserve:
		if e.Glance.URL != w.url {
			w.url = e.Glance.URL
			w.screen.line(faint, "    %s", strings.TrimSpace(e.Glance.Title+"  "+w.url))
		}
	case agent.EventVerify:
		style := plain
		if !e.Outcome.Worked() {
			style = wary
		}
		w.screen.line(style, "%2d  %s  (%.2f)", e.Step, e.Outcome, e.Outcome.Confidence)
	case agent.EventUndo:
		w.screen.line(wary, "%2d  %s", e.Step, e.Outcome)
	case agent.EventNote:
		w.screen.line(faint, "    %s", e.Note)
	}
}

func (w *watcher) close() error {
	if w.log == nil {
		return nil
	}
	return cmp.Or(w.err, w.log.Close())
}

// approver returns a function that asks the person at the terminal, or nil if there is none.
func approver(cmd *cobra.Command) func(context.Context, agent.Risk) (bool, error) {
	if !isTerminal(cmd.InOrStdin()) || !isTerminal(cmd.ErrOrStderr()) {
		return nil
	}
	person := &person{in: bufio.NewReader(cmd.InOrStdin()), out: errorPage(cmd), patience: approvalTime}
	return person.approve
}

// A person answers questions at a terminal.
type person struct {
	in       *bufio.Reader
	out      page
	patience time.Duration

	asking sync.Mutex // a suite's cases ask one at a time
	away   bool       // a question went unanswered, so a late answer must not meet the next
}

func (p *person) approve(ctx context.Context, risk agent.Risk) (bool, error) {
	p.asking.Lock()
	defer p.asking.Unlock()
	if p.away {
		return false, nil
	}
	p.out.line(wary, "    This may be irreversible: %s", risk)
	fmt.Fprint(p.out, "    Go ahead? [y/N] ")
	answer := make(chan string, 1)
	go func() {
		line, _ := p.in.ReadString('\n') // the end of the input is a no
		answer <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case line := <-answer:
		return line == "y" || line == "yes", nil
	case <-time.After(p.patience):
		p.away = true
		p.out.line(wary, "No answer, so no.")
		return false, nil
	case <-ctx.Done():
		return false, ctx.Err()
	}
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
