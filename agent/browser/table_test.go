package browser

import (
	"strings"
	"testing"
)

func TestMergeRows(t *testing.T) {
	rows := func(text string) (all [][]string) {
		for row := range strings.FieldsSeq(text) {
			all = append(all, []string{row})
		}
		return all
	}
	for _, c := range []struct{ name, read, drawn, want string }{
		{"a feed that grew", "a b", "a b c", "a b c"},
		{"a window that moved", "a b c", "b c d", "a b c d"},
		{"a window that jumped", "a b c", "d e f", "a b c d e f"},
		{"a placeholder", "a b …", "b c d", "a b c d"},
		{"a live row", "a b1 c", "a b2 c", "a b2 c"},
		{"a live first row", "a1 b c", "a2 b c", "a2 b c"},
	} {
		var got []string
		for _, row := range mergeRows(rows(c.read), rows(c.drawn)) {
			got = append(got, row[0])
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}
