package learner

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A calibration turns evidence into probabilities by two logistic models: which
// option is right if any is, and whether any is. TestCalibrate fits both.
type calibration struct {
	which [whichSigns]float64
	any   [anySigns]float64
}

var (
	withMeaning = calibration{
		which: [...]float64{7.90, 6.58, 7.18, 5.51, 3.52, 6.78, 0.18, -1.62, 5.47, 2.45, 4.94},
		any:   [...]float64{8.33, -1.07, 10.55, 6.54, 3.00, -1.99, 2.17, -4.00, 3.98, 1.63, 3.28, 1.32, -0.15, -9.49},
	}
	wordsAlone = calibration{
		which: [...]float64{9.01, 0, 0, 0, 19.41, 0, 0, 0, 0.54, 0.63, 0},
		any:   [...]float64{10.76, 0, 0, 0, 12.88, 0, 0, 0, 0.82, 1.67, 0, -0.70, -0.60, -1.50},
	}
)

const (
	whichSigns = 11
	anySigns   = whichSigns + 3
)

// signs returns what the first model weighs. Each measure appears again, scaled
// by how scarce the option's texts are: a message is never as close to one
// description as it is to the best of a hundred examples, and must not lose by that.
// Nor is it as close to a description as to an example, nor to an option of many topics as to one of few.
func (e Evidence) signs() []float64 {
	scarce := 1 / math.Sqrt(float64(e.texts))
	words, meaning, centroid, nearest := float64(e.words), float64(e.meaning), float64(e.centroid), float64(e.nearest)
	return []float64{
		words, meaning, centroid, nearest,
		scarce * words, scarce * meaning, scarce * centroid, scarce * nearest, scarce,
		float64(e.described), float64(e.breadth),
	}
}

// rank returns each contender's probability given that one is right, and what
// the second model weighs: the leader's evidence, its lead, and the size of the field.
func (c *calibration) rank(contenders []Evidence, options int) (shares, signs []float64) {
	shares = make([]float64, len(contenders))
	for i, e := range contenders {
		shares[i] = floats.Dot(c.which[:], e.signs())
	}
	Softmax(shares)
	leader := floats.MaxIdx(shares)
	return shares, append(contenders[leader].signs(), shares[leader], math.Log(float64(options)), 1)
}

// Judge returns each option's probability of being right, which is 0 for any
// but the contenders. What they leave of 1 is the probability that none is.
func (l *Lesson) Judge(contenders []Evidence) []float64 {
	if l.dim() == 0 {
		return wordsAlone.judge(contenders, l.options())
	}
	return withMeaning.judge(contenders, l.options())
}

func (c *calibration) judge(contenders []Evidence, options int) []float64 {
	p := make([]float64, options)
	if len(contenders) == 0 {
		return p
	}
	shares, signs := c.rank(contenders, options)
	fits := 1 / (1 + math.Exp(-floats.Dot(c.any[:], signs)))
	for i, e := range contenders {
		p[e.Option] = fits * shares[i]
	}
	return p
}

// Softmax turns log odds, in place, into probabilities that add up to 1.
func Softmax(logits []float64) {
	total := floats.LogSumExp(logits)
	for i, logit := range logits {
		logits[i] = math.Exp(logit - total)
	}
}

// noneExponent sets how sure the model must be that nothing fits before "none
// of these" comes first: the more options, the surer, from 62% with two up to 97%.
func noneExponent(options int) float64 { return min(float64(options)/2, 100) }

// Settle makes p add up to 1. Strong doubt that any option fits goes to "none
// of these", and mild doubt is spread evenly, as is all of it if none is [Nowhere].
// An even spread leaves the best option on top, with a confidence equal to its
// probability of being right, however many options there are.
func Settle(p []float64, none int) []float64 {
	p = slices.Clone(p)
	doubt := max(0, 1-floats.Sum(p))
	if none != Nowhere {
		strong := doubt * math.Pow(doubt, noneExponent(len(p)))
		p[none] += strong
		doubt -= strong
	}
	for i := range p {
		p[i] = min(1, p[i]+doubt/float64(len(p)))
	}
	return p
}
