package labelled

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout/turnout/internal/align"
)

// A sheet is a table cut into its records, each with its own bytes.
type sheet struct {
	header
	crlf    bool
	top     []byte // up to the first record
	records []record
	bottom  []byte
}

type record struct {
	above, text []byte // above holds the lines that are no rows
	cells       []string
}

// Rewrite returns the table in text, whose rows are have, with the rows in want.
// A row that stays keeps its bytes, and one that is edited its other cells.
func Rewrite(text []byte, have, want []Row) ([]byte, error) {
	s, err := cut(text)
	if err != nil {
		return nil, err
	}
	pairs := align.New(len(have), len(want))
	pairs.By(func(i int) string { return have[i].Text + "\x00" + have[i].Label }, func(i int) string { return want[i].Text + "\x00" + want[i].Label })
	pairs.By(func(i int) string { return have[i].Text }, func(i int) string { return want[i].Text })
	pairs.ByPlace()

	records := make([]record, len(want))
	for i, row := range want {
		r, old := record{cells: make([]string, len(s.names))}, Row{}
		if from := pairs.From[i]; from >= 0 {
			r, old = s.records[from], have[from]
		}
		if row.Text != old.Text {
			r.cells[s.text], r.text = defused(row.Text), nil
		}
		if row.Label != old.Label {
			r.cells[s.label], r.text = defused(row.Label), nil
		}
		records[i] = r
	}
	s.records = records
	return s.join(), nil
}

// Defuse returns the table in text with no cell below the header that a
// spreadsheet would run as a formula. [Parse] reads the same rows from both.
func Defuse(text []byte) ([]byte, error) {
	s, err := cut(text)
	if err != nil {
		return nil, err
	}
	for i, r := range s.records {
		for j, cell := range r.cells {
			if r.cells[j] = defused(cell); r.cells[j] != cell {
				s.records[i].text = nil
			}
		}
	}
	return s.join(), nil
}

// defused puts a space before a formula. It is then text to a spreadsheet, and
// [Parse] trims it.
func defused(cell string) string {
	if _, err := strconv.ParseFloat(cell, 64); err != nil && strings.IndexAny(cell, "=+-@") == 0 {
		return " " + cell
	}
	return cell
}

func cut(text []byte) (*sheet, error) {
	text = withLineFeeds(text)
	h, err := findHeader(text, Columns{})
	if err != nil {
		return nil, err
	}
	body := h.body(text)
	s := &sheet{header: h, top: text[:len(text)-len(body)]}
	s.crlf = bytes.HasSuffix(s.top, []byte("\r\n"))
	reader := newReader(body, h.separator)
	var lastRow, last int64
	for cells, err := read(reader); err == nil; cells, err = read(reader) {
		end := reader.InputOffset()
		if len(trimEmpty(cells)) > 0 && !h.repeatedBy(cells) {
			s.records = append(s.records, record{above: body[lastRow:last], text: body[last:end], cells: cells})
			lastRow = end
		}
		last = end
	}
	s.bottom = body[lastRow:]
	return s, nil
}

// join returns the table's text. Records that have none are written from their cells.
func (s *sheet) join() []byte {
	out := bytes.NewBuffer(slices.Clone(s.top))
	w := csv.NewWriter(out)
	w.Comma, w.UseCRLF = s.separator, s.crlf
	for _, r := range s.records {
		if !bytes.HasSuffix(out.Bytes(), []byte("\n")) {
			_ = w.WriteAll([][]string{{}}) // ends the line; a buffer takes every write
		}
		out.Write(r.above)
		out.Write(r.text)
		if r.text == nil {
			_ = w.WriteAll([][]string{r.cells})
		}
	}
	out.Write(s.bottom)
	return out.Bytes()
}
