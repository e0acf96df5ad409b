package typescript

import (
	"strings"
	"testing"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/collect"
)

func TestPatternsThatJavaScriptMisreadsAreNoted(t *testing.T) {
	for pattern, want := range map[string]string{
		`B-\d+`:          "",
		`(?i)b-(?:\d|x)`: "",
		`\p{Lu}\d`:       "",
		`\\pL`:           "",
		`\pL+`:           `\pL`,
		`\p{Greek}`:      `\p{Greek}`,
		`[[:alpha:]]\d`:  "[:alpha:]",
		`(?P<id>\d)`:     "(?P<",
		`B(?i)x`:         "(?i)",
		`(?s)B.`:         "(?s)",
		`\d\z`:           `\z`,
	} {
		ask := flow.State{ID: "ask", Collect: []collect.Field{{Name: "code", Type: "pattern", Pattern: pattern}}}
		got := strings.Join(dialectNotes(flow.Definition{States: []flow.State{ask}}, nil), "\n")
		if want == "" && got != "" || want != "" && !strings.Contains(got, "\"code\" uses `"+want+"`") {
			t.Errorf("%s: notes %q, want one about %q", pattern, got, want)
		}
	}
}
