package statechart_test

import (
	"testing"

	"github.com/turnout/turnout/flow/statechart"
)

func TestMatches(t *testing.T) {
	for descriptor, want := range map[string]bool{
		"foo.bar": true, "foo": true, "foo.": true, "foo.*": true, "*": true, ".*": true,
		"fo": false, "bar": false, "foo.bar.baz": false,
	} {
		if got := statechart.Matches(descriptor, "foo.bar"); got != want {
			t.Errorf("%q: got %v", descriptor, got)
		}
	}
}
