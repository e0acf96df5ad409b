//go:build calibrate

package local

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/local/internal/fixture"
	"github.com/turnout/turnout/provider/local/internal/learner"
)

// TestMeasureInstructed prints the table in docs/decision-api.md, from test rows.
func TestMeasureInstructed(t *testing.T) {
	var sets quizSets
	intentQuizzes(t, &sets, "banking77", "test")
	intentQuizzes(t, &sets, "clinc150", "test")
	ratingQuizzes(t, &sets, "amazonReviewSnippets", 1)
	ratingQuizzes(t, &sets, "tweets", 1)
	sets.measure(t, open(t, t.TempDir()))
}

// TestFitInstructed prints the constants of nouls and scores, and how they fare, from training and validation rows.
func TestFitInstructed(t *testing.T) {
	var sets quizSets
	intentQuizzes(t, &sets, "banking77", "train")
	intentQuizzes(t, &sets, "clinc150", "val")
	ratingQuizzes(t, &sets, "amazonReviewSnippets", 0)
	ratingQuizzes(t, &sets, "tweets", 0)
	d := open(t, noCache)

	var nouls, scores []sighting
	doubt := aboutCalibration.doubt
	aboutCalibration = rescaling{slope: 1, doubt: 0.001}
	for _, set := range sets {
		for _, quiz := range set.quizzes {
			if quiz.q.Kind == turnout.Score {
				signs, err := d.levelSigns(t.Context(), learner.Choice{Subject: quiz.state, Options: byOutcome(quiz.q), None: learner.Nowhere})
				must(t, err)
				scores = append(scores, sighting{signs, quiz.want})
			} else if strings.HasPrefix(set.name, "noul, ") {
				if p, err := d.answer(t.Context(), quiz.q, turnout.Text(quiz.state)); err == nil {
					nouls = append(nouls, sighting{[][]float64{{math.Log(p[ifTrue] / p[ifFalse]), 1}, {0, 0}}, quiz.want})
				}
			}
		}
	}
	line := fitWeights(t, nouls)
	aboutCalibration, scoreWeights = rescaling{line[0], line[1], doubt}, fitWeights(t, scores)
	t.Logf("aboutCalibration %.2f, scoreWeights %.2f", line, scoreWeights)
	sets.measure(t, d)
}

// A sighting is the signs of each outcome, and which was right.
type sighting struct {
	signs [][]float64
	want  int
}

func fitWeights(t *testing.T, seen []sighting) []float64 {
	surprise := func(weights []float64) (sum float64) {
		for _, o := range seen {
			var logits []float64
			for _, signs := range o.signs {
				logits = append(logits, floats.Dot(weights, signs))
			}
			sum += floats.LogSumExp(logits) - logits[o.want]
		}
		return sum
	}
	best, err := optimize.Minimize(optimize.Problem{Func: surprise}, make([]float64, len(seen[0].signs[0])), nil, &optimize.NelderMead{SimplexSize: 2})
	must(t, err)
	return best.X
}

func (s quizSets) measure(t *testing.T, d *Decider) {
	const confident = 0.8
	slices.SortStableFunc(s, func(a, b quizSet) int { return strings.Compare(a.name, b.name) })
	for _, set := range s {
		var answered, right, sure, sureRight int
		var claimed float64
		for _, quiz := range set.quizzes {
			p, err := d.answer(t.Context(), quiz.q, turnout.Text(quiz.state))
			if err != nil {
				continue
			}
			top := floats.MaxIdx(p)
			answered, claimed = answered+1, claimed+p[top]
			if p[top] >= confident {
				sure++
			}
			if top == quiz.want {
				if right++; p[top] >= confident {
					sureRight++
				}
			}
		}
		t.Logf("%-60s n %3d refused %2.0f right %3.0f claimed %3.0f at 0.8: %3.0f, right %3.0f", set.name, len(set.quizzes),
			fixture.Percent(len(set.quizzes)-answered, len(set.quizzes)), fixture.Percent(right, answered), 100*claimed/float64(max(answered, 1)), fixture.Percent(sure, answered), fixture.Percent(sureRight, sure))
	}
}
