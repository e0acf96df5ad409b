package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// check tests a property of this processor's kernels and of the portable ones.
func check(t *testing.T, property func(t *rapid.T, r *rand.Rand)) {
	defer func() { active = fastest() }()
	for name, k := range map[string]kernels{"fastest": fastest(), "portable": portable} {
		active = k
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			property(t, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
		}))
	}
}

func randomFloats(r *rand.Rand, n int, spread float64) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(r.NormFloat64() * spread)
	}
	return x
}

func randomMatrix(r *rand.Rand, rows, cols int, spread float64) Matrix {
	return View(randomFloats(r, rows*cols, spread), rows, cols)
}

// randomOperand may be transposed, and is part of a wider matrix.
func randomOperand(r *rand.Rand, rows, cols int) Matrix {
	if r.IntN(2) == 0 {
		return randomMatrix(r, cols, rows+3, 1).SliceCols(1, rows+1).T()
	}
	return randomMatrix(r, rows, cols+3, 1).SliceCols(1, cols+1)
}

func near(t *rapid.T, got float32, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) <= tolerance) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestDotAndAxpy(t *testing.T) {
	check(t, func(t *rapid.T, r *rand.Rand) {
		n := r.IntN(100)
		x, y := randomFloats(r, n, 1), randomFloats(r, n+1, 1)
		sum := slices.Clone(y)
		Axpy(0.5, x, sum[:n])
		var dot float64
		for i := range x {
			dot += float64(x[i]) * float64(y[i])
			near(t, sum[i], float64(y[i])+0.5*float64(x[i]), 1e-6)
		}
		near(t, sum[n], float64(y[n]), 0)
		near(t, Dot(x, y[:n]), dot, 1e-4)
	})
}

func TestProductsWriteTheirResultAndNothingElse(t *testing.T) {
	check(t, func(t *rapid.T, r *rand.Rand) {
		m, k, n := r.IntN(20), r.IntN(20), r.IntN(130)
		a, b := randomOperand(r, m, k), randomOperand(r, k, n)
		before := randomMatrix(r, m+2, n+2, 1)
		after := before.clone()
		Mul(after.SliceRows(1, m+1).SliceCols(1, n+1), a, b)
		for i := range after.Rows() {
			for j, got := range after.Row(i) {
				want := float64(*before.at(i, j))
				if 1 <= i && i <= m && 1 <= j && j <= n {
					want = 0
					for l := range k {
						want += float64(*a.at(i-1, l)) * float64(*b.at(l, j-1))
					}
				}
				near(t, got, want, 1e-4)
			}
		}
	})
}

func TestAColumnOfAProductIsTheSameAlone(t *testing.T) {
	check(t, func(t *rapid.T, r *rand.Rand) {
		m, k, n := 1+r.IntN(20), 1+r.IntN(40), 1+r.IntN(130)
		a, b := randomOperand(r, m, k), randomOperand(r, k, n)
		together, alone := New(m, n), New(m, n)
		Mul(together, a, b)
		for j := range n {
			Mul(alone.SliceCols(j, j+1), a, b.SliceCols(j, j+1))
		}
		if !slices.Equal(together.data, alone.data) {
			t.Fatal("the columns differ")
		}
	})
}

func TestGELU(t *testing.T) {
	check(t, func(t *rapid.T, r *rand.Rand) {
		in := randomMatrix(r, 3, Lanes*r.IntN(5), math.Pow(10, 4*r.Float64()-2))
		out := in.clone()
		GELU(out)
		for i, v := range in.data {
			x := float64(v)
			near(t, out.data[i], x*math.Erfc(-x/math.Sqrt2)/2, 2e-6*max(1, math.Abs(x)))
		}
	})
}

func TestSoftmax(t *testing.T) {
	check(t, func(t *rapid.T, r *rand.Rand) {
		in := randomMatrix(r, 1+r.IntN(40), 2*Lanes, math.Pow(10, 2.5*r.Float64()))
		out := in.clone()
		Softmax(out, 0.25)
		for j := range in.cols {
			var sum float64
			for i := range in.rows {
				sum += math.Exp(0.25 * float64(*in.at(i, j)))
			}
			for i := range in.rows {
				near(t, *out.at(i, j), math.Exp(0.25*float64(*in.at(i, j)))/sum, 2e-6)
			}
		}
	})
}

func TestLayerNorm(t *testing.T) {
	check(t, func(t *rapid.T, r *rand.Rand) {
		rows := 4 + r.IntN(40)
		in, gain, bias := randomMatrix(r, rows, 2*Lanes, 3), randomFloats(r, rows, 1), randomFloats(r, rows, 1)
		out := in.clone()
		LayerNorm(out, gain, bias, 0.1)
		for j := range in.cols {
			var mean, square float64
			for i := range rows {
				x := float64(*in.at(i, j))
				mean, square = mean+x/float64(rows), square+x*x/float64(rows)
			}
			for i := range rows {
				z := (float64(*in.at(i, j)) - mean) / math.Sqrt(square-mean*mean+0.1)
				near(t, *out.at(i, j), z*float64(gain[i])+float64(bias[i]), 1e-4)
			}
		}
	})
}

// The encoder finds corrupt weights by the NaNs that reach its output.
func TestANaNSurvivesAndKeepsToItsColumn(t *testing.T) {
	check(t, func(t *rapid.T, r *rand.Rand) {
		ones := []float32{1, 1, 1}
		for _, kernel := range []func(Matrix){GELU, func(m Matrix) { Softmax(m, 1) }, func(m Matrix) { LayerNorm(m, ones, ones, 1) }} {
			m, i, bad := randomMatrix(r, 3, Lanes, 1), r.IntN(3), r.IntN(Lanes)
			m.Row(i)[bad] = float32(math.NaN())
			kernel(m)
			for j, v := range m.Row(i) {
				if math.IsNaN(float64(v)) != (j == bad) {
					t.Fatalf("a NaN in column %d gave %v", bad, m.Row(i))
				}
			}
		}
	})
}

func TestWrongShapesPanicBeforeReachingAssembly(t *testing.T) {
	for name, misuse := range map[string]func(){
		"short data":     func() { View(make([]float32, 5, 6), 2, 3) },
		"slice":          func() { New(2, 3).SliceCols(1, 4) },
		"dot":            func() { Dot(make([]float32, 2), make([]float32, 1)) },
		"axpy":           func() { Axpy(1, make([]float32, 2), make([]float32, 1)) },
		"depth":          func() { Mul(New(2, 2), New(2, 3), New(2, 2)) },
		"short layer":    func() { ViewLinear(make([]byte, LinearSize(8, 8)-1), 8, 8) },
		"inputs":         func() { newLinear(8, 16).Quantize(&Levels{}, New(8, 8), 0, 8) },
		"no levels":      func() { newLinear(8, 8).Apply(New(8, 8), &Levels{}, 0, 8) },
		"transposed sum": func() { Mul(New(2, 2).T(), New(2, 2), New(2, 2)) },
		"part of a lane": func() { Softmax(New(2, 7), 1) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			misuse()
		})
	}
}
