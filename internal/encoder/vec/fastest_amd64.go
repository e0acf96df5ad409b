//go:build !purego

package vec

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C gen . -pkg vec -out ../avx2_amd64.s -stubs ../avx2_amd64.go

func fastest() kernels {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return portable
	}
	return kernels{
		dot: func(a, b []float32) float32 {
			return dotAVX2(unsafe.SliceData(a), unsafe.SliceData(b), len(a))
		},
		axpy: func(alpha float32, x, y []float32) {
			axpyAVX2(alpha, unsafe.SliceData(x), unsafe.SliceData(y), len(x))
		},
		product: productAVX2,
		gelu:    func(x []float32) { geluAVX2(&x[0], len(x)/Lanes) },
		softmax: func(m Matrix, scale float32) {
			for j := 0; j < m.cols; j += Lanes {
				softmaxAVX2(&m.data[j], m.rowStep, m.rows, scale)
			}
		},
		layerNorm: func(m Matrix, gain, bias []float32, epsilon float32) {
			for j := 0; j < m.cols; j += Lanes {
				layerNormAVX2(&m.data[j], m.rowStep, m.rows, &gain[0], &bias[0], 1/float32(m.rows), epsilon)
			}
		},
		quantize: func(levels []block, g *grid, x Matrix, balance []float32) {
			quantizeAVX2(address(&levels[0]), address(g), &x.data[0], x.rowStep, x.rows/quad, &balance[0])
		},
		linear: func(c Matrix, weights []weightBlock, p *panel, levels []block, g *grid, add bool) {
			linearAVX2(&c.data[0], c.rowStep, address(&weights[0]), address(p), address(&levels[0]), address(g), len(levels), add)
		},
	}
}

// address hides a type from the generator, which cannot see this package's.
func address[T any](p *T) *byte { return (*byte)(unsafe.Pointer(p)) }

// A tileFunc computes one block of a product, whose size is in its name. Steps
// are counted in floats. It touches only the columns whose mask is -1.
type tileFunc func(c *float32, cStep int, a *float32, aRowStep, aColStep int, b *float32, bStep, depth int, mask *int32)

// tiles lists the tallest first.
var tiles = []struct {
	rows int
	run  tileFunc
}{{8, tile8x8}, {4, tile4x8}, {2, tile2x8}, {1, tile1x8}}

// masks[Lanes-n:] is the mask for n columns.
var masks = [2 * Lanes]int32{-1, -1, -1, -1, -1, -1, -1, -1}

func productAVX2(c, a, b Matrix) {
	for j := 0; j < c.cols; j += Lanes {
		mask, i := &masks[Lanes-min(c.cols-j, Lanes)], 0
		for _, t := range tiles {
			for ; i+t.rows <= c.rows; i += t.rows {
				t.run(&c.data[i*c.rowStep+j], c.rowStep, &a.data[i*a.rowStep], a.rowStep, a.colStep, &b.data[j], b.rowStep, a.cols, mask)
			}
		}
	}
}
