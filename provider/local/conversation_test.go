package local

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
)

// A turnScore counts turns by how they ended. The rest stayed when they should have moved.
type turnScore struct{ turns, right, wrongMoves int }

func (s *turnScore) add(right, moved bool) {
	s.turns++
	if right {
		s.right++
	} else if moved {
		s.wrongMoves++
	}
}

// atLeast fails the test if too few percent are right, or too many move wrongly.
func (s turnScore) atLeast(t *testing.T, right, wrongMoves int) {
	t.Helper()
	t.Logf("%d turns: %d right, %d move wrongly", s.turns, s.right, s.wrongMoves)
	if s.turns == 0 || 100*s.right < right*s.turns || 100*s.wrongMoves > wrongMoves*s.turns {
		t.Errorf("want at least %d%% right, and at most %d%% moving wrongly", right, wrongMoves)
	}
}

// playTurns runs the suites in a folder of testdata/turns, and shows each failure to missed.
func playTurns(t *testing.T, half string, missed func(trace string)) (score turnScore) {
	t.Helper()
	d := open(t, t.TempDir())
	suites, err := filepath.Glob(filepath.Join("testdata", "turns", half, "*.test.yaml"))
	must(t, err)
	for _, path := range suites {
		f, err := flow.Load(strings.Replace(path, ".test", "", 1))
		must(t, err)
		cases, err := suite.Load(f, path, suite.Columns{})
		must(t, err)
		report, err := suite.Run(t.Context(), f, flow.Models{Decider: d}, cases, suite.Options{})
		must(t, err)
		for _, result := range report.Cases {
			score.add(result.Passed, result.Moved)
			if !result.Passed {
				missed(result.Trace())
			}
		}
	}
	return score
}

func TestTuningTurns(t *testing.T) {
	playTurns(t, "tuning", func(trace string) { t.Log(trace) }).atLeast(t, 86, 3)
}

// The held-out half measures something only while nobody knows which of its turns fail.
func TestHeldOutTurns(t *testing.T) {
	playTurns(t, "held-out", func(string) {}).atLeast(t, 68, 16)
}
