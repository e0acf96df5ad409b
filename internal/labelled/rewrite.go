package labelled

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/align"
	"github.com/turnout/turnout/internal/sheet"
)

// A table is a text cut into its records, each with its own bytes.
type table struct {
	header
	crlf    bool
	top     []byte // up to the first record
	records []record
	bottom  []byte
}

type record struct {
	above, text []byte   // above holds the lines that are no rows
	cells       []string // untrimmed, so that one which was defused stays so
}

// Rewrite returns the table in text, whose rows are have, with the rows in want.
// A row that stays keeps its bytes, and one that is edited its other cells.
func Rewrite(text []byte, have, want []Row) ([]byte, error) {
	t, err := cut(text)
	if err != nil {
		return nil, err
	}
	pairs := align.New(len(have), len(want))
	pairs.By(func(i int) string { return have[i].Text + "\x00" + have[i].Label }, func(i int) string { return want[i].Text + "\x00" + want[i].Label })
	pairs.By(func(i int) string { return have[i].Text }, func(i int) string { return want[i].Text })
	pairs.ByPlace()

	records := make([]record, len(want))
	for i, row := range want {
		r, old := record{cells: make([]string, len(t.names))}, Row{}
		if from := pairs.From[i]; from >= 0 {
			r, old = t.records[from], have[from]
		}
		if row.Text != old.Text {
			r.cells[t.text], r.text = defused(row.Text), nil
		}
		if row.Label != old.Label {
			r.cells[t.label], r.text = defused(row.Label), nil
		}
		records[i] = r
	}
	t.records = records
	return t.join(), nil
}

// Defuse returns the table in text with no cell below the header that a
// spreadsheet would run as a formula. [Parse] reads the same rows from both.
func Defuse(text []byte) ([]byte, error) {
	t, err := cut(text)
	if err != nil {
		return nil, err
	}
	for i, r := range t.records {
		for j, cell := range r.cells {
			if r.cells[j] = defused(cell); r.cells[j] != cell {
				t.records[i].text = nil
			}
		}
	}
	return t.join(), nil
}

// defused puts a space before a formula. It is then text to a spreadsheet, and
// [Parse] trims it.
func defused(cell string) string {
	if text := strings.TrimSpace(cell); sheet.IsFormula(text) {
		return " " + text
	}
	return cell
}

func cut(text []byte) (*table, error) {
	text = withLineFeeds(text)
	h, err := findHeader(text, Columns{})
	if err != nil {
		return nil, err
	}
	body := h.body(text)
	t := &table{header: h, top: text[:len(text)-len(body)]}
	t.crlf = bytes.HasSuffix(t.top, []byte("\r\n"))
	reader := newReader(body, h.separator)
	var lastRow, last int64
	for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
		end := reader.InputOffset()
		if h.isRow(trimmed(cells)) {
			t.records = append(t.records, record{above: body[lastRow:last], text: body[last:end], cells: cells})
			lastRow = end
		}
		last = end
	}
	t.bottom = body[lastRow:]
	return t, nil
}

// join returns the table's text. Records that have none are written from their cells.
func (t *table) join() []byte {
	out := bytes.NewBuffer(slices.Clone(t.top))
	w := csv.NewWriter(out)
	w.Comma, w.UseCRLF = t.separator, t.crlf
	for _, r := range t.records {
		if !bytes.HasSuffix(out.Bytes(), []byte("\n")) {
			_ = w.WriteAll([][]string{{}}) // ends the line; a buffer takes every write
		}
		out.Write(r.above)
		out.Write(r.text)
		if r.text == nil {
			_ = w.WriteAll([][]string{r.cells})
		}
	}
	out.Write(t.bottom)
	return out.Bytes()
}
