// Package approx holds the polynomials that every processor's kernels evaluate.
// Coefficients come with the constant first.
package approx

import "math"

// GELUFar is the |x| beyond which the correction in [GELU] is nil, and working
// it out would make slow denormals.
const GELUFar = 8

// GELU returns the p for which x·Φ(x) is nearly max(x, 0) − |x|/p(|x|)¹⁶.
//
// The exact correction is |x|·erfc(|x|/√2)/2, and formula 7.1.28 of Abramowitz
// and Stegun gives erfc within 3e-7.
func GELU() []float64 {
	p := []float64{1, 0.0705230784, 0.0422820123, 0.0092705272, 0.0001520143, 0.0002765672, 0.0000430638}
	for i := range p {
		// Take in the division by √2, and that by 2 as its sixteenth root.
		p[i] *= math.Pow(math.Sqrt2, -float64(i)) * math.Pow(2, 1.0/16)
	}
	return p
}

// Exp2Floor is an x whose 2ˣ is nil beside 1, yet well clear of slow denormals.
const Exp2Floor = -64

// Exp2 returns a Taylor series that is within 2e-7 of 2ˣ from -½ to ½.
func Exp2() []float64 {
	const degree = 6
	series := []float64{1}
	for i := range degree {
		series = append(series, series[i]*math.Ln2/float64(i+1))
	}
	return series
}
