package local

import "testing"

func TestNegatedHedgedAndBareTurns(t *testing.T) {
	d := open(t, t.TempDir())
	for _, turn := range readTurns(t, "testdata/turns.yaml") {
		if a := ask(t, d, turn.Question); destination(a, 0.7) != turn.want {
			t.Errorf("%q after %q: got %.2v, want %s", turn.Subject, turn.ReplyTo, a.Probabilities, turn.want)
		}
	}
}
