//go:build !purego

package vec

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

// fastest needs no test for NEON itself, which every arm64 has.
func fastest() kernels {
	linear := linearNEON
	if cpu.ARM64.HasASIMDDP {
		linear = linearSDOT
	}
	return kernels{
		dot: func(a, b []float32) float32 {
			return dotNEON(unsafe.SliceData(a), unsafe.SliceData(b), len(a))
		},
		axpy: func(alpha float32, x, y []float32) {
			axpyNEON(alpha, unsafe.SliceData(x), unsafe.SliceData(y), len(x))
		},
		product: productNEON,
		gelu:    func(x []float32) { geluNEON(&x[0], len(x)/Lanes) },
		softmax: func(m Matrix, scale float32) {
			for j := 0; j < m.cols; j += Lanes {
				softmaxNEON(&m.data[j], m.rowStep, m.rows, scale)
			}
		},
		layerNorm: func(m Matrix, gain, bias []float32, epsilon float32) {
			for j := 0; j < m.cols; j += Lanes {
				layerNormNEON(&m.data[j], m.rowStep, m.rows, &gain[0], &bias[0], 1/float32(m.rows), epsilon)
			}
		},
		quantize: func(levels []block, g *grid, x Matrix, balance []float32) {
			quantizeNEON(&levels[0], x.rows/quad, g, &x.data[0], x.rowStep, &balance[0])
		},
		linear: func(c Matrix, weights []weightBlock, p *panel, levels []block, g *grid, add bool) {
			linear(&c.data[0], c.rowStep, &weights[0], p, &levels[0], len(levels), g, add)
		},
	}
}

// productNEON covers c with the widest tile that fits. NEON has no masks, so
// the last tile of a row steps back over columns that are already done.
func productNEON(c, a, b Matrix) {
	const height = 8 // of every tile
	tile, width := tile8NEON, 8
	switch {
	case c.cols < 4:
		tile, width = tile1NEON, 1
	case c.cols < 8:
		tile, width = tile4NEON, 4
	}
	for i := 0; i < c.rows; i += height {
		for next := 0; next < c.cols; next += width {
			j := min(next, c.cols-width)
			tile(c.at(i, j), c.rowStep, a.at(i, 0), a.rowStep, a.colStep, b.at(0, j), b.rowStep, c.rows-i, a.cols)
		}
	}
}
