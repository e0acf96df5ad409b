package labelled

import (
	"slices"
	"testing"
	"unicode/utf8"
)

// A table that is read has a message in each row, and keeps its rows when it is
// defused, or rewritten with one more.
func FuzzParse(f *testing.F) {
	f.Add([]byte("text,label\n\"a, \"\"b\"\"\",no\n=1+1,007\n"))
	f.Add([]byte("Title\r\n\r\nIntent;Note;Message\r\nx;;\"two\r\nlines\"\r\n;;\r\n;;stay"))
	f.Add([]byte("text\tlabel\ra\tb\r"))
	f.Fuzz(func(t *testing.T, text []byte) {
		rows, err := Parse("a.csv", text, Columns{})
		if err != nil || !utf8.Valid(text) {
			return
		}
		for i, row := range rows {
			if row.Text == "" || i > 0 && row.Line <= rows[i-1].Line {
				t.Fatalf("row %d is %+v", i, row)
			}
		}
		mustHold := func(want []Row, text []byte, err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
			got, err := Parse("a.csv", text, Columns{})
			if !slices.EqualFunc(got, want, func(a, b Row) bool { return a.Text == b.Text && a.Label == b.Label }) {
				t.Fatalf("%q holds %+v, %v; want %+v", text, got, err, want)
			}
		}
		defused, err := Defuse(text)
		mustHold(rows, defused, err)
		more := append(slices.Clone(rows), Row{Text: `="one", more`, Label: "no"})
		rewritten, err := Rewrite(text, rows, more)
		mustHold(more, rewritten, err)
	})
}
