package labelled

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxPreamble is how many lines of titles and notes may stand above the header.
const maxPreamble = 50

var (
	separators = []rune{',', ';', '\t', '|'}
	textNames  = []string{"text", "message", "utterance", "sentence", "query", "question", "phrase", "example", "input", "user message", "customer message", "message text"}
	labelNames = []string{"label", "intent", "category", "class", "state", "topic", "target", "expected", "expected state", "intent name"}
)

// A header is the row that names the columns.
type header struct {
	names       []string
	separator   rune
	line        int
	text, label int // indexes in names
}

// findHeader returns the first line that, under some separator, names both columns.
func findHeader(text []byte, columns Columns) (header, error) {
	var widest []string
	line := 0
	for source := range bytes.Lines(text) {
		if line++; line > maxPreamble {
			break
		}
		for _, separator := range separators {
			names, _ := read(newReader(source, separator))
			names = trimEmpty(names)
			if len(names) > len(widest) && len(widest) < 2 {
				widest = names
			}
			texts := matching(names, columns.Text, textNames, columns.Label)
			labels := matching(names, columns.Label, labelNames, columns.Text)
			switch {
			case len(texts) == 0 || len(labels) == 0:
				continue
			case len(texts) > 1:
				return header{}, fmt.Errorf("both %q and %q could hold the messages; choose with --text-column", names[texts[0]], names[texts[1]])
			case len(labels) > 1:
				return header{}, fmt.Errorf("both %q and %q could hold the labels; choose with --label-column", names[labels[0]], names[labels[1]])
			}
			return header{names: names, separator: separator, line: line, text: texts[0], label: labels[0]}, nil
		}
	}
	if len(widest) == 0 {
		return header{}, errors.New(`the file is empty; it needs the header "text,label" and a row for each message`)
	}
	return header{}, fmt.Errorf(`no header names a message column and a label column (the table starts with %.120q); add the header "text,label", or name the columns with --text-column and --label-column`, strings.Join(widest, ", "))
}

// matching returns the indexes of the names that equal chosen or, if nothing was
// chosen, one of the usual names. The column called taken is not among them.
func matching(names []string, chosen string, usual []string, taken string) []int {
	if chosen != "" {
		usual = []string{Fold(chosen)}
	}
	var found []int
	for i, name := range names {
		name = Fold(name)
		plural := chosen == "" && slices.Contains(usual, strings.TrimSuffix(name, "s"))
		if (plural || slices.Contains(usual, name)) && name != Fold(taken) {
			found = append(found, i)
		}
	}
	return found
}

// body returns the text below the header.
func (h header) body(text []byte) []byte {
	for range h.line {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return text
}

// isRow reports whether cells are neither empty nor the header again, as where files were joined.
func (h header) isRow(cells []string) bool {
	cells = trimEmpty(cells)
	return len(cells) > 0 && !slices.EqualFunc(cells, h.names, strings.EqualFold)
}

// misfit says why cells cannot be read as a row under h, if they cannot.
func (h header) misfit(cells []string) string {
	switch {
	case len(trimEmpty(cells)) > len(h.names):
		return fmt.Sprintf("this row has %d cells under %d columns; put quotes around a message that holds %q", len(cells), len(h.names), string(h.separator))
	case len(cells) <= max(h.text, h.label):
		return fmt.Sprintf("this row lacks its %q cell; remove the row, or add %q and the cell (an empty label means stay)", h.names[max(h.text, h.label)], string(h.separator))
	case cells[h.text] == "":
		return fmt.Sprintf("this row has nothing under %q; add the message or remove the row", h.names[h.text])
	}
	return ""
}
