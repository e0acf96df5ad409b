package vec

import "math"

func portableQuantize(levels []block, g *grid, x Matrix, balance []float32) {
	for j := range Lanes {
		var low, high float32
		for i, b := range balance {
			v := *x.at(i, j) * b
			low, high = min(low, v), max(high, v)
		}
		g.step[j] = max((high-low)*(1.0/gridSteps), finestStep)
		perStep := 1 / g.step[j]
		g.zero[j] = round(-low * perStep)
		for i, b := range balance {
			levels[i/Lanes][i%Lanes/quad][j][i%quad] = uint8(round(*x.at(i, j)*b*perStep) + g.zero[j])
		}
	}
}

func round(x float32) int32 { return int32(math.RoundToEven(float64(x))) }

func portableLinear(c Matrix, weights []weightBlock, p *panel, levels []block, g *grid, add bool) {
	var sums [Lanes][Lanes]int32
	for k := range weights {
		for j := range Lanes {
			// The levels have names because the compiler keeps no array in registers.
			a, b := &levels[k][0][j], &levels[k][1][j]
			x0, x1, x2, x3 := int32(a[0]), int32(a[1]), int32(a[2]), int32(a[3])
			x4, x5, x6, x7 := int32(b[0]), int32(b[1]), int32(b[2]), int32(b[3])
			for i := range Lanes {
				w := &weights[k][i]
				sums[i][j] += int32(w[0])*x0 + int32(w[1])*x1 + int32(w[2])*x2 + int32(w[3])*x3 +
					int32(w[4])*x4 + int32(w[5])*x5 + int32(w[6])*x6 + int32(w[7])*x7
			}
		}
	}
	for i := range Lanes {
		out := c.Row(i)
		for j, sum := range sums[i] {
			y := float32(sum-p.total[i]*g.zero[j])*(p.scale[i]*g.step[j]) + p.bias[i]
			if add {
				y += out[j]
			}
			out[j] = y
		}
	}
}
