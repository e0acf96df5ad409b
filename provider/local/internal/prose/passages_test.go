package prose

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestPassagesLoseNoWords(t *testing.T) {
	part := rapid.SampledFrom([]string{"word", " ", ". ", "\n", "é", strings.Repeat("long ", 100), strings.Repeat("x", 1000)})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(part).Draw(t, "parts"), "")
		pieces := split(text, rapid.SampledFrom([]int{0, passageBytes}).Draw(t, "size"))
		if got, want := strings.Fields(strings.Join(pieces, " ")), strings.Fields(text); strings.Join(got, " ") != strings.Join(want, " ") {
			t.Fatalf("got %q", pieces)
		}
	})
}
