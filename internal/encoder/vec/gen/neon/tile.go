package main

import "fmt"

// tileRows gives the widest tile 16 independent sums.
const tileRows = 8

// tile writes a block of a float32 product. Given too few rows, it works out
// the last one several times, which spares a tile of each height.
func tile(width int) {
	f := begin(fmt.Sprintf("tile%dNEON", width), fmt.Sprintf("sets up to %d rows of c, %d wide, to a·b. Steps are counted in floats.", tileRows, width),
		"c *float32", "cStep int", "a *float32", "aRowStep int", "aColStep int", "b *float32", "bStep int", "rows int", "depth int")
	vectors, get, put := width*floatSize/vectorSize, load, store
	if width == 1 {
		vectors = 1
		get = func(vs []vector, p register) { loadFloat(vs[0], p) }
		put = func(vs []vector, p register) { storeFloat(vs[0], p) }
	}
	rows, stride := f.param("rows"), f.register()
	// descend points to row i, given the row above, or to the last row if there is no row i.
	descend := func(i int, row, above, step register) {
		emit("CMP $%d, R%d", i, rows)
		emit("CSEL GT, R%d, ZR, R%d", step, stride)
		emit("ADD R%d, R%d, R%d", stride, above, row)
	}

	a, aRowStep := []register{f.param("a")}, f.stepParam("aRowStep")
	for i := 1; i < tileRows; i++ {
		a = append(a, f.register())
		descend(i, a[i], a[i-1], aRowStep)
	}
	x, weights := f.take(vectors), f.take(tileRows)
	var sums [tileRows][]vector
	for i := range sums {
		sums[i] = f.zeros(vectors)
	}
	b, bStep, along, aColStep := f.param("b"), f.stepParam("bStep"), f.register(), f.stepParam("aColStep")
	emit("MOVD ZR, R%d", along)
	f.repeat("term", "depth", func() {
		get(x, b)
		for i, w := range weights {
			emit("FMOVS (R%d)(R%d), F%d", a[i], along, w)
		}
		advanceBy(b, bStep)
		advanceBy(along, aColStep)
		for i, row := range sums {
			for h, sum := range row {
				fmlaLane.byLane(sum, x[h], weights[i], 0)
			}
		}
	})

	c, cStep := f.param("c"), f.stepParam("cStep")
	for i, row := range sums {
		if i > 0 {
			descend(i, c, c, cStep)
		}
		put(row, c)
	}
	emit("RET")
}
