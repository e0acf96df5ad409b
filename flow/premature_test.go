package flow_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnout/turnout/flow"
)

func TestAConfirmationThatMayComeTooEarlyIsRefused(t *testing.T) {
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
		_, err := flow.Load(path)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
