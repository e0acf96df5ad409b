package local

import (
	"context"
	"math"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/turnout/turnout/internal/encoder/vec"
)

const needsLevels refusal = "the embedded model compares texts, and level %s does not say which texts it fits: " +
	"describe each level in words of its own, or give it examples, " + addExamples

const needsShowing refusal = "the embedded model can rate from descriptions alone only how good or bad a feeling is: " +
	"give every level examples, " + addExamples

// minFeeling is the least cosine between a scale and that from bad to good at
// which descriptions are enough. Only such scales have measured above chance.
const minFeeling = 0.15

// The two ends of a scale of feeling.
const badFeeling, goodFeeling = "negative, bad, angry, unhappy, terrible", "positive, good, calm, happy, excellent"

// scoreWeights turn a level's signs into its log odds. TestFitInstructed prints them.
var scoreWeights = []float64{-0.18, 1.44, 8.64, -1.32}

// trustedExamples is the most examples a level that the weights were fitted on.
const trustedExamples = 20

// rate answers a score.
func (d *Decider) rate(ctx context.Context, c choice) ([]float64, error) {
	if len(c.options) == 1 {
		return []float64{1}, nil
	}
	for level, o := range c.options {
		if len(substance(o, figures, degrees)) == 0 {
			return nil, needsLevels.with(strconv.Itoa(level))
		}
	}
	// "Negative" and "very negative" differ, but "under 5 items" and "over 5 items" do not.
	if odd := c.indistinct(figures); len(odd) > 0 {
		return nil, needsLevels.with(strconv.Itoa(odd[0]))
	}
	if err := d.checkLegible(c); err != nil {
		return nil, err
	}
	if d.reader == nil || !d.reader.reads(c.texts()...) {
		if !c.allShown() {
			return nil, needsShowing
		}
		return d.choose(ctx, c)
	}
	return overPassages(c, func(c choice) ([]float64, error) {
		signs, err := d.levelSigns(ctx, c)
		p := make([]float64, len(signs))
		for level := range signs {
			p[level] = floats.Dot(scoreWeights, signs[level])
		}
		if err == nil {
			softmax(p)
		}
		return p, err
	})
}

// levelSigns measures the subject against each level in two ways: by its
// likeness to that level's texts, and by how far it lies towards that level's
// end of the scale, which lets each level learn from its neighbours. Both appear
// again, scaled by how many texts there are to trust.
func (d *Decider) levelSigns(ctx context.Context, c choice) ([][]float64, error) {
	subject, err := d.reader.meaning(ctx, c.subject)
	if err != nil {
		return nil, err
	}
	levels := len(c.options)
	place := func(level int) float64 { return 2*float64(level)/float64(levels-1) - 1 }
	likeness, axis := make([]float64, levels), make([]float32, len(subject))
	fewest := math.MaxInt
	for level := range levels {
		centre := make([]float32, len(subject))
		samples := c.samples(level)
		for _, s := range samples {
			meaning, err := d.reader.meaning(ctx, s.text)
			if err != nil {
				return nil, err
			}
			vec.Axpy(s.weight, meaning, centre)
		}
		normalize(centre)
		likeness[level] = float64(vec.Dot(centre, subject))
		vec.Axpy(float32(place(level)), centre, axis)
		fewest = min(fewest, c.options[level].Examples.Len())
	}
	normalize(axis)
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
	bad, err := d.reader.meaning(ctx, badFeeling)
	if err != nil {
		return err
	}
	feeling, err := d.reader.meaning(ctx, goodFeeling)
	if err != nil {
		return err
	}
	vec.Axpy(-1, bad, feeling)
	normalize(feeling)
	if math.Abs(float64(vec.Dot(axis, feeling))) < minFeeling {
		return needsShowing
	}
	return nil
}
