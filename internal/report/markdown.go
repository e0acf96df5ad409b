package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/turnout/turnout/internal/clip"
)

const (
	// maxMarkdown keeps a report within the 65,536 characters of a comment on GitHub.
	maxMarkdown = 60_000
	// A block keeps the start of each line, and its last lines, where a trace goes wrong.
	maxLineLength = 300
	maxBlockLines = 30
)

var marks = map[string]string{passed: "✅", failed: "❌", errored: "⚠️"}

// Markdown returns the run as a comment for a pull request, or a job's summary.
// What pages and models said stands in code blocks, where it can neither link,
// nor load an image, nor mention anyone.
func (r Run) Markdown() []byte {
	var b bytes.Buffer
	mark := marks[failed]
	if r.OK() {
		mark = marks[passed]
	}
	fmt.Fprintf(&b, "## %s %s: %s\n\n", mark, inline(r.Name), r.Verdict())
	var figures []string
	for _, f := range r.Figures() {
		figures = append(figures, fmt.Sprintf("%s: **%s**", f.Name, inline(f.Value)))
	}
	fmt.Fprintf(&b, "%s\n\n", strings.Join(figures, " · "))
	for _, remark := range r.Remarks() {
		fmt.Fprintf(&b, "%s\n\n", inline(remark))
	}
	if len(r.Problems) > 0 {
		fmt.Fprintf(&b, "### %s Outside any case\n\n%s", marks[errored], block("text", strings.Join(r.Problems, "\n")))
	}

	rows := r.Rows()
	notable := slices.DeleteFunc(slices.Clone(rows), func(c Case) bool { return !c.Notable() })
	fill(&b, maxMarkdown/2, notable, Case.details) // which leaves half for the table
	if len(rows) > 0 {
		fmt.Fprintf(&b, "### All cases\n\n| | Case | Outcome | %s |\n| --- | --- | --- | ---: | ---: | ---: | ---: |\n", strings.Join(r.Columns(), " | "))
		fill(&b, maxMarkdown, rows, Case.row)
	}
	return b.Bytes()
}

// fill writes as many cases as fit within limit, and says how many did not.
func fill(b *bytes.Buffer, limit int, cases []Case, write func(Case) string) {
	for i, c := range cases {
		text := write(c)
		if b.Len()+len(text) > limit {
			fmt.Fprintf(b, "\n%d more are in the HTML and JSON reports.\n\n", len(cases)-i)
			return
		}
		b.WriteString(text)
	}
}

func (c Case) row() string {
	return fmt.Sprintf("| %s | %s | %s | %s |\n", marks[c.Outcome()], inline(c.Name), c.Status(), strings.Join(c.Figures(), " | "))
}

func (c Case) details() string {
	text := fmt.Sprintf("### %s %s (%s)\n\n", marks[c.Outcome()], inline(c.Name), c.Status())
	if place := c.Place(); place != "" {
		text += inline(place) + "\n\n"
	}
	text += block("text", c.Why()) + block("diff", strings.Join(c.Difference, "\n"))
	if c.Trace != "" {
		text += "<details><summary>Trace</summary>\n\n" + block("text", c.Trace) + "</details>\n\n"
	}
	return text
}

// escaper puts a backslash before markup. Mentions, references and addresses
// link even so, and are broken by a space of no width.
var escaper = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "<", `\<`, ">", `\>`, "|", `\|`, "~", `\~`, "&", `\&`, "$", `\$`,
	"@", "@&#8203;", "#", `\#&#8203;`, "://", ":&#8203;//", "www.", "www&#8203;.",
)

// inline returns text as one line in which nothing is markup.
func inline(text string) string {
	return escaper.Replace(shorten(clip.OneLine(text)))
}

// block returns text as a code block, whose fence nothing in the text can close.
func block(language, text string) string {
	if text == "" {
		return ""
	}
	lines := strings.Split(strings.TrimRight(text, "\n"), "\n")
	if over := len(lines) - maxBlockLines; over > 0 {
		lines = append([]string{fmt.Sprintf("… %d lines before", over)}, lines[over:]...)
	}
	fence := "```"
	for i := range lines {
		lines[i] = shorten(lines[i])
		for strings.Contains(lines[i], fence) {
			fence += "`"
		}
	}
	return fmt.Sprintf("%s%s\n%s\n%[1]s\n\n", fence, language, strings.Join(lines, "\n"))
}

// shorten cuts a line that is too long, and blanks its control characters.
func shorten(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, clip.To(line, maxLineLength))
}
