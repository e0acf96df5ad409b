package vec

import "math"

// portable runs on any processor.
var portable = kernels{
	dot:       portableDot,
	axpy:      portableAxpy,
	product:   portableProduct,
	gelu:      portableGELU,
	softmax:   portableSoftmax,
	layerNorm: portableLayerNorm,
	quantize:  portableQuantize,
	linear:    portableLinear,
}

func portableDot(a, b []float32) float32 {
	var s0, s1, s2, s3 float32
	for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
		s0 += a[0] * b[0]
		s1 += a[1] * b[1]
		s2 += a[2] * b[2]
		s3 += a[3] * b[3]
	}
	for i, v := range a {
		s0 += v * b[i]
	}
	return s0 + s1 + s2 + s3
}

func portableAxpy(alpha float32, x, y []float32) {
	y = y[:len(x)]
	for i, v := range x {
		y[i] += alpha * v
	}
}

func portableProduct(c, a, b Matrix) {
	// Columns left over are padded to a tile. A loop of their own could round
	// differently, as the compiler fuses a multiply and an add where it likes.
	whole := c.cols / Lanes * Lanes
	var spare []float32
	if whole < c.cols {
		spare = make([]float32, b.rows*Lanes)
		for k := range b.rows {
			copy(spare[k*Lanes:], b.Row(k)[whole:])
		}
	}
	for i := range c.rows {
		out := c.Row(i)
		clear(out)
		if a.empty() {
			continue
		}
		weights := a.data[i*a.rowStep:]
		for j := 0; j < whole; j += Lanes {
			portableTile((*[Lanes]float32)(out[j:]), weights, a.colStep, b.data[j:], b.rowStep, a.cols)
		}
		if whole < c.cols {
			var last [Lanes]float32
			copy(last[:], out[whole:])
			portableTile(&last, weights, a.colStep, spare, Lanes, a.cols)
			copy(out[whole:], last[:])
		}
	}
}

// portableTile adds to c the product of one row of a and eight columns of b.
// The sums have names because the compiler keeps no array in registers.
func portableTile(c *[Lanes]float32, a []float32, aStep int, b []float32, bStep, depth int) {
	c0, c1, c2, c3, c4, c5, c6, c7 := c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]
	for k := range depth {
		w, x := a[k*aStep], (*[Lanes]float32)(b[k*bStep:])
		c0 += w * x[0]
		c1 += w * x[1]
		c2 += w * x[2]
		c3 += w * x[3]
		c4 += w * x[4]
		c5 += w * x[5]
		c6 += w * x[6]
		c7 += w * x[7]
	}
	*c = [Lanes]float32{c0, c1, c2, c3, c4, c5, c6, c7}
}

func portableGELU(x []float32) {
	for i, v := range x {
		x[i] = v * float32(1+math.Erf(float64(v)/math.Sqrt2)) / 2
	}
}

func portableSoftmax(m Matrix, scale float32) {
	for j := range m.cols {
		top := *m.at(0, j)
		for i := range m.rows {
			top = max(top, *m.at(i, j))
		}
		var sum float32
		for i := range m.rows {
			x := m.at(i, j)
			*x = float32(math.Exp(float64((*x - top) * scale)))
			sum += *x
		}
		for i := range m.rows {
			*m.at(i, j) /= sum
		}
	}
}

func portableLayerNorm(m Matrix, gain, bias []float32, epsilon float32) {
	for j := range m.cols {
		var mean, variance float32
		for i := range m.rows {
			mean += *m.at(i, j)
		}
		mean /= float32(m.rows)
		for i := range m.rows {
			d := *m.at(i, j) - mean
			variance += d * d
		}
		scale := float32(1 / math.Sqrt(float64(variance/float32(m.rows)+epsilon)))
		for i := range m.rows {
			x := m.at(i, j)
			*x = (*x-mean)*scale*gain[i] + bias[i]
		}
	}
}
