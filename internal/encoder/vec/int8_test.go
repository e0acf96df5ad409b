package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func newLinear(outputs, inputs int) *Linear {
	l := ViewLinear(make([]byte, LinearSize(outputs, inputs)), outputs, inputs)
	return &l
}

func fitted(weights Matrix, bias []float32, sample Matrix) *Linear {
	l := newLinear(weights.rows, weights.cols)
	l.Fit(weights, bias, sample)
	return l
}

func (l *Linear) levelsOf(x Matrix) *Levels {
	var q Levels
	q.Reserve(x.rows, x.cols)
	l.Quantize(&q, x, 0, x.cols)
	return &q
}

func (l *Linear) of(x Matrix) Matrix {
	c := New(len(l.panels)*Lanes, x.cols)
	l.Apply(c, l.levelsOf(x), 0, c.rows)
	return c
}

func randomLanes(r *rand.Rand, most int) int { return Lanes * (1 + r.IntN(most)) }

// relativeError compares l's result with weights·x, over the whole matrix.
func relativeError(l *Linear, weights, x Matrix) float64 {
	want, got := New(weights.rows, x.cols), l.of(x)
	Mul(want, weights, x)
	Axpy(-1, want.data, got.data)
	return math.Sqrt(float64(Dot(got.data, got.data) / Dot(want.data, want.data)))
}

func TestALinearIsCloseToItsWeights(t *testing.T) {
	check(t, func(t *rapid.T, r *rand.Rand) {
		m, k, n := randomLanes(r, 4), randomLanes(r, 12), randomLanes(r, 3)
		weights, x := randomMatrix(r, m, k, 0.1), randomMatrix(r, k, n, math.Pow(10, 6*r.Float64()-3))
		l := fitted(weights, make([]float32, m), x)
		if e := relativeError(l, weights, x); !(e < 0.03) {
			t.Fatalf("the error is %v", e)
		}
	})
}

func TestALoudFeatureDoesNotDrownTheRest(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	const size, loud = 128, 60
	weights, even := randomMatrix(r, size, size, 1), randomMatrix(r, size, size, 1)
	x := even.clone()
	for j := range size {
		*x.at(0, j) *= loud
		*weights.at(j, 0) /= loud
	}
	bias := make([]float32, size)
	blind, seeing := relativeError(fitted(weights, bias, even), weights, x), relativeError(fitted(weights, bias, x), weights, x)
	if !(seeing < blind/2) {
		t.Errorf("the error is %v with a fair sample and %v without", seeing, blind)
	}
}

// Weights of one size and inputs at the ends of their range make the greatest
// sums there can be. Saturating or wrapping would be far from the portable result.
func TestEveryProcessorGetsTheSameSums(t *testing.T) {
	check(t, func(t *rapid.T, r *rand.Rand) {
		m, k, n := randomLanes(r, 3), randomLanes(r, 12), randomLanes(r, 3)
		weights, x := randomMatrix(r, m, k, 1), randomMatrix(r, k, n+Lanes, 1)
		for _, extreme := range []Matrix{weights, x} {
			if positive := r.Float64(); r.IntN(3) > 0 {
				for i := range extreme.data {
					extreme.data[i] = float32(math.Copysign(1, positive-r.Float64()))
				}
			}
		}
		x = x.SliceCols(3, n+3)
		l := fitted(weights, randomFloats(r, m, 1), x)
		before := randomMatrix(r, m+2, n+2, 1)
		added := before.clone()
		l.AddTo(added.SliceRows(1, m+1).SliceCols(1, n+1), l.levelsOf(x), 0, m)
		set := l.of(x)

		defer func(k kernels) { active = k }(active)
		active = portable
		want := l.of(x)
		for i := range added.rows {
			for j, got := range added.Row(i) {
				var y float64
				if 1 <= i && i <= m && 1 <= j && j <= n {
					y = float64(*want.at(i-1, j-1))
					near(t, *set.at(i-1, j-1), y, 2e-5)
				}
				near(t, got, float64(*before.at(i, j))+y, 2e-5)
			}
		}
	})
}

func TestAColumnOfALinearIsTheSameInAnyCompany(t *testing.T) {
	check(t, func(t *rapid.T, r *rand.Rand) {
		m, k, n := randomLanes(r, 3), randomLanes(r, 6), randomLanes(r, 3)
		x, other := randomMatrix(r, k, n, 1), randomMatrix(r, k, n, 100)
		other.data[r.IntN(k*n)], other.data[r.IntN(k*n)] = float32(math.NaN()), float32(math.Inf(1))
		from, to := r.IntN(n), r.IntN(n)
		for i := range k {
			*other.at(i, to) = *x.at(i, from)
		}
		l := fitted(randomMatrix(r, m, k, 1), randomFloats(r, m, 1), x)
		if !slices.Equal(l.of(x).T().clone().Row(from), l.of(other).T().clone().Row(to)) {
			t.Fatal("the columns differ")
		}
	})
}

func TestZerosGiveTheBias(t *testing.T) {
	check(t, func(t *rapid.T, r *rand.Rand) {
		zeros, bias := New(Lanes, Lanes), randomFloats(r, Lanes, 1)
		for _, weights := range []Matrix{zeros, randomMatrix(r, Lanes, Lanes, 1)} {
			if got := fitted(weights, bias, zeros).of(zeros).T().clone().Row(0); !slices.Equal(got, bias) {
				t.Fatalf("got %v, want %v", got, bias)
			}
		}
	})
}

func TestFitNoticesNumbersThatAreNotFinite(t *testing.T) {
	check(t, func(t *rapid.T, r *rand.Rand) {
		weights, bias, sample := randomMatrix(r, Lanes, Lanes, 1), randomFloats(r, Lanes, 1), randomMatrix(r, Lanes, 3, 1)
		l := newLinear(Lanes, Lanes)
		sound := l.Fit(weights, bias, sample)
		spoilt := [][]float32{weights.data, bias, sample.data}[r.IntN(3)]
		spoilt[r.IntN(len(spoilt))] = float32([]float64{math.NaN(), math.Inf(1), math.Inf(-1)}[r.IntN(3)])
		if !sound || l.Fit(weights, bias, sample) {
			t.Fatal("Fit judged wrongly")
		}
	})
}
