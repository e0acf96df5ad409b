package span

import (
	"slices"
	"testing"
)

// Every span is the text's own words, at the place that it names.
func FuzzCut(f *testing.F) {
	f.Add(`Send "B-77" and 'it's' to Ada Lovelace at ada@example.com, $1,200.50 on 3rd of May at 9:30 pm`)
	f.Add("« café » +44 20 7946 0958 www.example.com/a?b. -12% twenty one euros")
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range slices.Concat(Cut(text), Spoken.Cut(text), Phrases(text, 3)) {
			if s.Text == "" || text[s.Start:s.End] != s.Text {
				t.Fatalf("%+v is not in %q", s, text)
			}
		}
	})
}
