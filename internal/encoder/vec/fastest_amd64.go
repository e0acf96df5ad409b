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
	}
}

// A tileFunc computes one block of a product, whose size is in its name. Steps
// are counted in floats, and bias may be nil. Those 8 wide touch only the
// columns whose mask is -1.
type tileFunc func(c *float32, cStep int, a *float32, aRowStep, aColStep int, b *float32, bStep, depth int, bias *float32, add bool, mask *int32)

type tile struct {
	rows int
	run  tileFunc
}

// The tiles of each width, tallest first.
var (
	tiles24 = []tile{{4, tile4x24}, {1, tile1x24}}
	tiles16 = []tile{{6, tile6x16}, {2, tile2x16}, {1, tile1x16}}
	tiles8  = []tile{{8, tile8x8}, {4, tile4x8}, {1, tile1x8}}
)

// masks[Lanes-n:] is the mask for n columns.
var masks = [2 * Lanes]int32{-1, -1, -1, -1, -1, -1, -1, -1}

// stripCols is how many columns of b are used together: few enough to stay in
// cache while all of a goes by.
const stripCols = 80

func productAVX2(c, a, b Matrix, bias []float32, add bool) {
	// strip computes columns from to end in tiles of one width.
	strip := func(tiles []tile, width, from, end int) {
		mask, i := &masks[Lanes-min(width, Lanes)], 0
		for _, t := range tiles {
			for ; i+t.rows <= c.rows; i += t.rows {
				var rowBias *float32
				if bias != nil {
					rowBias = &bias[i]
				}
				for j := from; j < end; j += width {
					t.run(&c.data[i*c.rowStep+j], c.rowStep, &a.data[i*a.rowStep], a.rowStep, a.colStep,
						&b.data[j], b.rowStep, a.cols, rowBias, add, mask)
				}
			}
		}
	}

	// Tiles 16 wide are the fastest, and one 24 wide beats one 16 and one 8.
	whole := c.cols / Lanes * Lanes
	even := whole
	if whole%16 != 0 {
		even = max(0, whole-24)
	}
	for j := 0; j < even; j += stripCols {
		strip(tiles16, 16, j, min(j+stripCols, even))
	}
	switch whole - even {
	case 24:
		strip(tiles24, 24, even, whole)
	case 8:
		strip(tiles8, 8, even, whole)
	}
	if whole < c.cols {
		strip(tiles8, c.cols-whole, whole, c.cols)
	}
}
