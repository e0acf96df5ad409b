package flow_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnout/turnout/flow"
)

func TestCheckFindsAConfirmationThatMayComeTooEarly(t *testing.T) {
	const booking = `
states:
  ask:
    collect: {day: date, guests: number}
    to: [{target: booked, when: The guest agrees., %s}]
  booked: {final: true, %s}
`
	for _, c := range []struct{ way, target, want string }{
		{"", `reply: "See you on {{ day }}."`, `if: "'day' in known"`},
		{"do: [{name: book, with: {n: guests}}]", "entry: [{name: hold, with: {on: day}}]", `if: "'day' in known && 'guests' in known"`},
		{`if: "'day' in known"`, `reply: "See you on {{day}}."`, ""},
		{"", "reply: Goodbye.", ""},
	} {
		path := filepath.Join(t.TempDir(), "booking.yaml")
		if err := os.WriteFile(path, fmt.Appendf(nil, booking, c.way, c.target), 0o600); err != nil {
			t.Fatal(err)
		}
		f, err := flow.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		got := f.Check()
		found := len(got) == 1 && got[0].Code == "too-early" && strings.HasSuffix(got[0].Message, c.want)
		if c.want == "" && len(got) > 0 || c.want != "" && !found {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}
