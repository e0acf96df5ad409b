// Package vec holds the kernels behind the embedded model: a [Linear] layer in
// 8-bit integers, and the rest in float32.
//
// They run on AVX2 and FMA, or NEON, where the processor has them, and in plain Go
// elsewhere or under the purego build tag. Each runs on the calling goroutine;
// to use more cores, give each goroutine its own [Matrix.SliceRows].
//
// The kernels treat the columns of a matrix alike and apart: no bit of a
// column's result depends on its position or on the other columns.
//
// Operands of the wrong shape are a bug in the caller, and panic.
package vec

import "math"

// kernels is one processor's implementation. Shapes have been checked, and no
// matrix is empty.
type kernels struct {
	dot       func(a, b []float32) float32
	axpy      func(alpha float32, x, y []float32)
	product   func(c, a, b Matrix)
	gelu      func(x []float32)
	softmax   func(m Matrix, scale float32)
	layerNorm func(m Matrix, gain, bias []float32, epsilon float32)

	// These take one strip of [Lanes] columns, and linear as many rows. Nothing
	// but linear reads what quantize writes, so a pair may shift levels and zeros alike.
	quantize func(levels []block, g *grid, x Matrix, balance []float32)
	linear   func(c Matrix, weights []weightBlock, p *panel, levels []block, g *grid, add bool)
}

// active is the fastest implementation that this processor can run.
var active = fastest()

// Lanes is how many columns the kernels take at a time. [GELU], [Softmax] and
// [LayerNorm] need a multiple of it, and [Mul] is fastest on one.
const Lanes = 8

// Pad rounds n up to a multiple of [Lanes].
func Pad(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// Dot returns the dot product of two vectors of the same length.
func Dot(a, b []float32) float32 {
	need(len(a) == len(b), "Dot of vectors of different lengths")
	return active.dot(a, b)
}

// Axpy adds alpha·x to y, which has the same length.
func Axpy(alpha float32, x, y []float32) {
	need(len(x) == len(y), "Axpy of vectors of different lengths")
	active.axpy(alpha, x, y)
}

// Normalize scales v to length 1, unless it has none, and returns the length that it had.
func Normalize(v []float32) (length float32) {
	if length = float32(math.Sqrt(float64(Dot(v, v)))); length > 0 {
		for i := range v {
			v[i] /= length
		}
	}
	return length
}

// Mul sets c to a·b, where a is m×k, b is k×n and c is m×n and overlaps
// neither. A transposed a is free; a transposed b is copied first.
func Mul(c, a, b Matrix) {
	need(c.rows == a.rows && a.cols == b.rows && b.cols == c.cols, "product of matrices whose shapes disagree")
	need(c.colStep == 1, "product into a transposed matrix")
	if b.colStep != 1 {
		b = b.clone()
	}
	switch {
	case c.empty():
	case a.empty():
		portable.product(c, a, b)
	default:
		active.product(c, a, b)
	}
}

// GELU replaces each element x of m by x·Φ(x), where Φ is the standard normal
// distribution function.
func GELU(m Matrix) {
	switch {
	case !m.hasLanes():
	case m.rowStep == m.cols:
		active.gelu(m.data[:m.rows*m.cols])
	default:
		for i := range m.rows {
			active.gelu(m.Row(i))
		}
	}
}

// Softmax replaces each column x of m by softmax(scale·x). Scale is positive.
func Softmax(m Matrix, scale float32) {
	if m.hasLanes() {
		active.softmax(m, scale)
	}
}

// LayerNorm brings each column of m to mean 0 and variance 1, with epsilon
// added to the variance, then multiplies row i by gain[i] and adds bias[i].
func LayerNorm(m Matrix, gain, bias []float32, epsilon float32) {
	need(len(gain) == m.rows && len(bias) == m.rows, "LayerNorm needs one gain and one bias a row")
	if m.hasLanes() {
		active.layerNorm(m, gain, bias, epsilon)
	}
}

// hasLanes reports whether m has any elements, and insists on whole lanes.
func (m Matrix) hasLanes() bool {
	need(m.colStep == 1 && m.cols%Lanes == 0, "matrix is transposed or not padded to whole lanes")
	return !m.empty()
}

func need(ok bool, problem string) {
	if !ok {
		panic("vec: " + problem)
	}
}
