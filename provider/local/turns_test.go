package local

import (
	"testing"

	"github.com/turnout/turnout/provider/local/internal/fixture"
)

// scoreTurns returns how the turns fare at the default threshold.
func scoreTurns(t *testing.T, d *Decider, turns []fixture.Turn) (score turnScore) {
	t.Helper()
	for _, turn := range turns {
		got := fixture.Destination(ask(t, d, turn.Question), 0.7)
		score.add(got == turn.Want, got != stay)
	}
	return score
}

// The cues were written and their weights fitted with these turns in view, so they only guard against regressions.
func TestDevelopmentTurns(t *testing.T) {
	turns := fixture.Turns(t, "turns/development/*.yaml")
	scoreTurns(t, open(t, t.TempDir()), turns).atLeast(t, 86, 2)
	scoreTurns(t, Lexical(Options{CacheDir: t.TempDir()}), turns).atLeast(t, 82, 2)
}

func TestNegatedHedgedAndBareTurns(t *testing.T) {
	d := open(t, t.TempDir())
	for _, turn := range fixture.Turns(t, "turns.yaml") {
		if a := ask(t, d, turn.Question); fixture.Destination(a, 0.7) != turn.Want {
			t.Errorf("%q after %q: got %.2v, want %s", turn.Subject, turn.ReplyTo, a.Probabilities, turn.Want)
		}
	}
}
