package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode"

	"charm.land/lipgloss/v2"
	"charm.land/lipgloss/v2/table"
	"github.com/charmbracelet/colorprofile"
	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/turnout/turnout"
)

var (
	plain  = lipgloss.NewStyle()
	strong = plain.Bold(true)
	faint  = plain.Faint(true)
	good   = plain.Foreground(lipgloss.Green)
	bad    = plain.Foreground(lipgloss.Red)
	wary   = plain.Foreground(lipgloss.Yellow)
)

// A page is standard output, as people read it. Colour is dropped where it
// cannot be shown.
type page struct{ io.Writer }

func newPage(cmd *cobra.Command) page {
	return page{colorprofile.NewWriter(cmd.OutOrStdout(), os.Environ())}
}

// line prints one styled paragraph.
func (p page) line(style lipgloss.Style, format string, args ...any) {
	for text := range strings.SplitSeq(printable(fmt.Sprintf(format, args...)), "\n") {
		fmt.Fprintln(p, style.Render(text))
	}
}

func (p page) gap() { fmt.Fprintln(p) }

// table prints rows under headers. Columns from firstNumber on are aligned right,
// and the row at index marked stands out.
func (p page) table(headers []string, rows [][]string, firstNumber, marked int) {
	for _, row := range rows {
		for i, cell := range row {
			row[i] = printable(cell)
		}
	}
	t := table.New().Headers(headers...).Rows(rows...).
		BorderTop(false).BorderBottom(false).BorderLeft(false).BorderRight(false).BorderColumn(false).BorderStyle(faint).
		StyleFunc(func(row, column int) lipgloss.Style {
			style := plain
			switch row {
			case table.HeaderRow:
				style = strong
			case marked:
				style = good.Bold(true)
			}
			if column >= firstNumber {
				style = style.Align(lipgloss.Right)
			}
			return style.Padding(0, 1)
		})
	fmt.Fprintln(p, t)
}

// printable keeps users' and models' text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

func wantsJSON(cmd *cobra.Command) bool {
	wanted, _ := cmd.Flags().GetBool("json") // defined on the root
	return wanted
}

// present prints v as JSON if that was asked for, and otherwise calls show.
func present[T any](cmd *cobra.Command, v T, show func(page, T)) error {
	if wantsJSON(cmd) {
		return writeJSON(cmd.OutOrStdout(), v)
	}
	show(newPage(cmd), v)
	return nil
}

// writeJSON writes v on one line.
func writeJSON(w io.Writer, v any) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	return enc.Encode(v)
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// progress returns a callback that draws a bar on a terminal's standard error.
func progress(cmd *cobra.Command, total int) func(done, total int) {
	if !isTerminal(cmd.ErrOrStderr()) {
		return nil
	}
	bar := progressbar.NewOptions(total,
		progressbar.OptionSetWriter(cmd.ErrOrStderr()),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())
	return func(done, _ int) { _ = bar.Set(done) } // a bar that cannot be drawn is no reason to stop
}

// count returns "1 case" or "3 cases".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func describeUsage(u turnout.Usage) string {
	if u.InputTokens+u.OutputTokens == 0 {
		return count(u.Calls, "call") + ", $0"
	}
	return fmt.Sprintf("%s, %d tokens in, %d out, $%.6f", count(u.Calls, "call"), u.InputTokens, u.OutputTokens, u.CostUSD)
}
