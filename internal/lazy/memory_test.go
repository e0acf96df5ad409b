package lazy

import (
	"regexp"
	"testing"

	"pgregory.net/rapid"
)

func TestRememberingChangesNoResult(t *testing.T) {
	patterns := []string{`\ba+\b`, `^b`, `c*`}
	var remembering []*Regexp
	for _, pattern := range patterns {
		remembering = append(remembering, Remembering(pattern))
	}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.StringMatching(`[ab ]{0,3}`), rapid.StringMatching(`[abc ]{250,260}`)).Draw(t, "text")
		for i, got := range remembering {
			want := regexp.MustCompile(patterns[i])
			if got.MatchString(text) != want.MatchString(text) || got.ReplaceAllString(text, "<$0>") != want.ReplaceAllString(text, "<$0>") {
				t.Fatalf("%s differs from package regexp on %q", got, text)
			}
		}
	})
}
