package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // See main.go.
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // See main.go.
	"github.com/mmcloughlin/avo/reg"
)

// tile writes a block of a matrix product whose sums all fit in registers. Each
// sum takes its terms in the same order in every tile, so all give the same bits.
func tile(rows int) {
	function(fmt.Sprintf("tile%dx%d", rows, lanes),
		"func(c *float32, cStep int, a *float32, aRowStep, aColStep int, b *float32, bStep, depth int, mask *int32)",
		"is a tileFunc.")
	mask := YMM()
	VMOVDQU(Mem{Base: param("mask")}, mask)
	sums := make([]reg.VecVirtual, rows)
	for i := range sums {
		sums[i] = zero()
	}
	aRowStep, aColStep := stepParam("aRowStep"), stepParam("aColStep")
	b, bStep := param("b"), stepParam("bStep")

	// An address reaches 0, 1 or 2 steps from its base, so three rows share one.
	bases := []reg.Register{param("a")}
	for len(bases)*3 < rows {
		next := GP64()
		LEAQ(Mem{Base: bases[len(bases)-1], Index: aRowStep, Scale: 2}, next)
		ADDQ(aRowStep, next)
		bases = append(bases, next)
	}

	repeat("term", param("depth"), func() {
		x := YMM()
		VMASKMOVPS(Mem{Base: b}, mask, x)
		for i, sum := range sums {
			at := Mem{Base: bases[i/3]}
			if i%3 > 0 {
				at = at.Idx(aRowStep, uint8(i%3))
			}
			w := YMM()
			VBROADCASTSS(at, w)
			VFMADD231PS(x, w, sum)
		}
		for _, base := range bases {
			ADDQ(aColStep, base)
		}
		ADDQ(bStep, b)
	})

	// A masked store is slow on AMD's processors, so a whole tile avoids it.
	last := param("mask")
	CMPL(Mem{Base: last, Disp: vectorSize - floatSize}, U8(0))
	JE(LabelRef("part"))
	eachOfC(sums, func(sum reg.VecVirtual, c Mem) { VMOVUPS(sum, c) })
	leave()
	Label("part")
	eachOfC(sums, func(sum reg.VecVirtual, c Mem) { VMASKMOVPS(sum, mask, c) })
	leave()
}

// eachOfC pairs each sum with its row of c.
func eachOfC(sums []reg.VecVirtual, do func(sum reg.VecVirtual, c Mem)) {
	c, step := param("c"), stepParam("cStep")
	for _, sum := range sums {
		do(sum, Mem{Base: c})
		ADDQ(step, c)
	}
}
