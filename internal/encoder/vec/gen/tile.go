package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // See main.go.
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // See main.go.
	"github.com/mmcloughlin/avo/reg"
)

// A tile is a block of a matrix product whose sums all fit in registers. Each
// sum takes its terms in the same order in every tile, so all give the same bits.
type tile struct{ rows, vectors int }

// tiles has, for each width, the tallest tile that fits and smaller ones for
// the rows left over. A tile one vector wide masks off the lanes it is not given.
var tiles = []tile{{4, 3}, {1, 3}, {6, 2}, {2, 2}, {1, 2}, {8, 1}, {4, 1}, {1, 1}}

func (t tile) generate() {
	function(fmt.Sprintf("tile%dx%d", t.rows, t.vectors*lanes),
		"func(c *float32, cStep int, a *float32, aRowStep, aColStep int, b *float32, bStep, depth int, bias *float32, add bool, mask *int32)",
		"is a tileFunc.")

	move := func(from, to Op) { VMOVUPS(from, to) }
	if t.vectors == 1 {
		mask := YMM()
		VMOVDQU(Mem{Base: param("mask")}, mask)
		move = func(from, to Op) { VMASKMOVPS(from, mask, to) }
	}
	sums := make([][]reg.VecVirtual, t.rows)
	for i := range sums {
		for range t.vectors {
			sums[i] = append(sums[i], zero())
		}
	}

	start(sums, move)
	t.multiply(sums, move)
	eachOfC(sums, func(sum reg.VecVirtual, c Mem) { move(sum, c) })
	leave()
}

// start sets the sums to whichever of c and the bias the caller wants added.
func start(sums [][]reg.VecVirtual, move func(from, to Op)) {
	add := Load(Param("add"), GP8())
	TESTB(add, add)
	JZ(LabelRef("addBias"))
	eachOfC(sums, func(sum reg.VecVirtual, c Mem) { move(c, sum) })

	Label("addBias")
	bias := param("bias")
	TESTQ(bias, bias)
	JZ(LabelRef("multiply"))
	for i, row := range sums {
		b := YMM()
		VBROADCASTSS(Mem{Base: bias, Disp: i * floatSize}, b)
		for _, sum := range row {
			VADDPS(b, sum, sum)
		}
	}
	Label("multiply")
}

func (t tile) multiply(sums [][]reg.VecVirtual, move func(from, to Op)) {
	aRowStep, aColStep := stepParam("aRowStep"), stepParam("aColStep")
	b, bStep := param("b"), stepParam("bStep")

	// An address reaches 0, 1 or 2 steps from its base, so three rows share one.
	bases := []reg.Register{param("a")}
	for len(bases)*3 < t.rows {
		next := GP64()
		LEAQ(Mem{Base: bases[len(bases)-1], Index: aRowStep, Scale: 2}, next)
		ADDQ(aRowStep, next)
		bases = append(bases, next)
	}
	// Weights come from main memory, so the next tile's are fetched during this one.
	ahead := GP64()
	IMUL3Q(U32(t.rows), aRowStep, ahead)
	ADDQ(bases[0], ahead)

	repeat("term", param("depth"), func() {
		xs := make([]reg.VecVirtual, t.vectors)
		for v := range xs {
			xs[v] = YMM()
			move(Mem{Base: b, Disp: v * vectorSize}, xs[v])
		}
		for i, row := range sums {
			at := Mem{Base: bases[i/3]}
			if i%3 > 0 {
				at = at.Idx(aRowStep, uint8(i%3))
			}
			w := YMM()
			VBROADCASTSS(at, w)
			for v, sum := range row {
				VFMADD231PS(xs[v], w, sum)
			}
		}
		PREFETCHT1(Mem{Base: ahead})
		ADDQ(U8(t.rows*floatSize), ahead)
		for _, base := range bases {
			ADDQ(aColStep, base)
		}
		ADDQ(bStep, b)
	})
}

// eachOfC pairs each sum with its place in c.
func eachOfC(sums [][]reg.VecVirtual, do func(sum reg.VecVirtual, c Mem)) {
	c, step := param("c"), stepParam("cStep")
	for _, row := range sums {
		for v, sum := range row {
			do(sum, Mem{Base: c, Disp: v * vectorSize})
		}
		ADDQ(step, c)
	}
}
