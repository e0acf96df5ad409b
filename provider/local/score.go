package local

import (
	"context"
	"math"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/turnout/turnout/internal/encoder/vec"
	"github.com/turnout/turnout/provider/local/internal/learner"
)

// minFeeling is the least cosine between a scale and that from bad to good at
// which descriptions are enough. Only such scales have measured above chance.
const minFeeling = 0.15

// The two ends of a scale of feeling.
const badFeeling, goodFeeling = "negative, bad, angry, unhappy, terrible", "positive, good, calm, happy, excellent"

// scoreWeights turn a level's signs into its log odds. TestFitInstructed prints them.
var scoreWeights = []float64{-0.18, 1.44, 8.64, -1.32}

// trustedExamples is the most examples a level that the weights were fitted on.
const trustedExamples = 20

// answerScore answers a score.
func (d *Decider) answerScore(ctx context.Context, c learner.Choice) ([]float64, error) {
	if len(c.Options) == 1 {
		return []float64{1}, nil
	}
	for level, o := range c.Options {
		if len(substance(o, figures, degrees)) == 0 {
			return nil, needsLevels.with(strconv.Itoa(level))
		}
	}
	// "Negative" and "very negative" differ, but "under 5 items" and "over 5 items" do not.
	if odd := indistinct(c, figures); len(odd) > 0 {
		return nil, needsLevels.with(strconv.Itoa(odd[0]))
	}
	if err := d.checkLegible(c); err != nil {
		return nil, err
	}
	if d.reader == nil || !d.reader.Reads(c.Texts()...) {
		if !allHaveExamples(c) {
			return nil, needsExamples
		}
		return d.choose(ctx, c)
	}
	return overPassages(ctx, c, func(ctx context.Context, c learner.Choice) ([]float64, error) {
		signs, err := d.levelSigns(ctx, c)
		if err != nil {
			return nil, err
		}
		p := make([]float64, len(signs))
		for level := range signs {
			p[level] = floats.Dot(scoreWeights, signs[level])
		}
		learner.Softmax(p)
		return p, nil
	})
}

// levelSigns measures the subject against each level in two ways: by its
// likeness to that level's texts, and by how far it lies towards that level's
// end of the scale, which lets each level learn from its neighbours. Both appear
// again, scaled by how many texts there are to trust.
func (d *Decider) levelSigns(ctx context.Context, c learner.Choice) ([][]float64, error) {
	subject, err := d.reader.Meaning(ctx, c.Subject)
	if err != nil {
		return nil, err
	}
	levels := len(c.Options)
	place := func(level int) float64 { return 2*float64(level)/float64(levels-1) - 1 }
	likeness, axis := make([]float64, levels), make([]float32, len(subject))
	fewest := math.MaxInt
	for level := range levels {
		centre := make([]float32, len(subject))
		for _, s := range c.Samples(level) {
			meaning, err := d.reader.Meaning(ctx, s.Text)
			if err != nil {
				return nil, err
			}
			vec.Axpy(s.Weight, meaning, centre)
		}
		vec.Normalize(centre)
		likeness[level] = float64(vec.Dot(centre, subject))
		vec.Axpy(float32(place(level)), centre, axis)
		fewest = min(fewest, c.Options[level].Examples.Len())
	}
	vec.Normalize(axis)
	if fewest == 0 {
		if err := d.checkFeeling(ctx, axis); err != nil {
			return nil, err
		}
	}
	along, trust := float64(vec.Dot(axis, subject)), math.Log1p(float64(min(fewest, trustedExamples)))

	signs := make([][]float64, levels)
	for level := range signs {
		lean := along * place(level)
		signs[level] = []float64{likeness[level], trust * likeness[level], lean, trust * lean}
	}
	return signs, nil
}

// checkFeeling refuses a scale that runs neither from bad to good nor the other way.
func (d *Decider) checkFeeling(ctx context.Context, axis []float32) error {
	bad, err := d.reader.Meaning(ctx, badFeeling)
	if err != nil {
		return err
	}
	feeling, err := d.reader.Meaning(ctx, goodFeeling)
	if err != nil {
		return err
	}
	vec.Axpy(-1, bad, feeling)
	vec.Normalize(feeling)
	if math.Abs(float64(vec.Dot(axis, feeling))) < minFeeling {
		return needsExamples
	}
	return nil
}
