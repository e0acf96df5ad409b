// Package labelled reads tables of messages and their labels, as spreadsheets
// save them and as people type them.
package labelled

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// A row or a cell costs memory however short it is. Real messages fill the
// largest file before they come to either limit.
const (
	maxRows  = 500_000
	maxCells = 10 * maxRows
)

// ErrNoRows is the error for a table that is only a header.
var ErrNoRows = errors.New("there are no messages below the header; add a row for each")

// A Row is one message. An empty label means that no label fits it.
type Row struct {
	Text, Label string
	Line        int
}

// Columns names the two columns. One that is left empty is found by its usual names.
type Columns struct{ Text, Label string }

// IsTable reports whether a file's name says that it holds a table.
func IsTable(name string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".tab", ".txt"}, strings.ToLower(filepath.Ext(name)))
}

// Parse returns the rows below the header of the table in text. Errors start with name.
func Parse(name string, text []byte, columns Columns) ([]Row, error) {
	if err := checkCells(text); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	text = withLineFeeds(text)
	h, err := findHeader(text, columns)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	body := h.body(text)
	if err := checkQuotes(body, h.separator); err != nil {
		return nil, fmt.Errorf("%s:%d: a quote is not closed where its cell ends; close it, and double any quote inside a quoted cell", name, h.line+err.StartLine)
	}

	var rows []Row
	for reader := newReader(body, h.separator); ; {
		cells, err := read(reader)
		if err != nil {
			break
		}
		if !h.isRow(cells) {
			continue
		}
		line, _ := reader.FieldPos(0)
		line += h.line
		if problem := h.misfit(cells); problem != "" {
			return nil, fmt.Errorf("%s:%d: %s", name, line, problem)
		}
		if len(rows) == maxRows {
			return nil, fmt.Errorf("%s: the table has more than %d rows; split it", name, maxRows)
		}
		rows = append(rows, Row{Text: cells[h.text], Label: cells[h.label], Line: line})
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s: %w", name, ErrNoRows)
	}
	return rows, nil
}

// checkCells refuses a table that could have too many cells, before any is read.
func checkCells(text []byte) error {
	for _, separator := range separators {
		if bytes.Count(text, []byte{byte(separator)}) > maxCells {
			return fmt.Errorf("the table has more than %d cells; split it, or remove the columns that are not needed", maxCells)
		}
	}
	return nil
}

// withLineFeeds mends a table whose lines end in a bare carriage return.
func withLineFeeds(text []byte) []byte {
	if bytes.Contains(text, []byte("\n")) {
		return text
	}
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
}

// Fold returns what two spellings of one label or column name have in common.
func Fold(name string) string {
	name = strings.TrimSuffix(strings.ToLower(norm.NFKC.String(name)), ".")
	inner := strings.Trim(name, "-") // at either end a hyphen is a sign, as in "-1" and "A-"
	words := strings.FieldsFunc(inner, func(r rune) bool { return r == ' ' || r == '_' || r == '-' })
	return strings.Replace(name, inner, strings.Join(words, " "), 1)
}

func newReader(text []byte, separator rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// read returns the next record's cells, trimmed.
func read(reader *csv.Reader) ([]string, error) {
	cells, err := reader.Read()
	return trimmed(cells), err
}

func trimmed(cells []string) []string {
	out := make([]string, len(cells))
	for i, cell := range cells {
		out[i] = strings.TrimSpace(cell)
	}
	return out
}

// checkQuotes finds a quoted cell that does not end properly. A lenient reader
// would let it swallow the rows below. A quote inside an unquoted cell is harmless.
func checkQuotes(text []byte, separator rune) *csv.ParseError {
	reader := newReader(text, separator)
	reader.LazyQuotes, reader.ReuseRecord = false, true
	for {
		_, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if bad, ok := errors.AsType[*csv.ParseError](err); ok && errors.Is(err, csv.ErrQuote) {
			return bad
		}
	}
}

func trimEmpty(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}
