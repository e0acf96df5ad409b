package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // See main.go.
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // See main.go.
	"github.com/mmcloughlin/avo/reg"
)

// These mirror int8.go in package vec.
const (
	quad       = 4
	blockSize  = lanes * lanes
	gridSteps  = 254
	finestStep = 1e-30

	gridStep, gridZero                = 0, vectorSize
	panelTotal, panelScale, panelBias = 0, vectorSize, 2 * vectorSize
)

func broadcast(base reg.Register, offset int) reg.VecVirtual {
	v := YMM()
	VBROADCASTSS(Mem{Base: base, Disp: offset}, v)
	return v
}

// eachQuad goes down the eight columns at x, four balanced rows at a time.
func eachQuad(label string, do func(rows [quad]reg.VecVirtual)) {
	at, step, balance := param("x"), stepParam("step"), param("balance")
	repeat(label, param("quads"), func() {
		var rows [quad]reg.VecVirtual
		for i := range rows {
			rows[i] = broadcast(balance, i*floatSize)
			VMULPS(Mem{Base: at}, rows[i], rows[i])
			ADDQ(step, at)
		}
		ADDQ(U8(quad*floatSize), balance)
		do(rows)
	})
}

func quantize() {
	function("quantizeAVX2", "func(levels, grid *byte, x *float32, step, quads int, balance *float32)",
		"rounds eight columns to levels.")
	low, high := zero(), zero()
	eachQuad("findRange", func(rows [quad]reg.VecVirtual) {
		for i := 0; i < quad; i += 2 {
			least := YMM()
			VMINPS(rows[i], rows[i+1], least)
			VMAXPS(rows[i], rows[i+1], rows[i])
			VMINPS(least, low, low)
			VMAXPS(rows[i], high, high)
		}
	})

	grid, step, origin := param("grid"), YMM(), zero()
	VSUBPS(low, high, step)
	VMULPS(constant(1.0/gridSteps), step, step)
	VMAXPS(constant(finestStep), step, step)
	perStep := reciprocal(step)
	VSUBPS(low, origin, origin)
	VMULPS(perStep, origin, origin)
	VCVTPS2DQ(origin, origin)
	VMOVUPS(step, Mem{Base: grid, Disp: gridStep})
	VMOVDQU(origin, Mem{Base: grid, Disp: gridZero})

	// Every level fits its byte, so a quad can be built by adding, whatever the
	// signs of the parts, on top of the zero level in all four bytes.
	VPMULLD(pattern(0x01010101), origin, origin)
	levels := param("levels")
	eachQuad("round", func(rows [quad]reg.VecVirtual) {
		packed := origin
		for i, row := range rows {
			VMULPS(perStep, row, row)
			VCVTPS2DQ(row, row)
			if i > 0 {
				VPSLLD(U8(8*i), row, row)
			}
			VPADDD(packed, row, row)
			packed = row
		}
		VMOVDQU(packed, Mem{Base: levels})
		ADDQ(U8(vectorSize), levels)
	})
	leave()
}

// linear adds a block's two quads in 16 bits and widens them once, so it takes
// three multiplications where the usual way takes four. The weights are bounded
// so that those 16 bits neither saturate nor wrap.
func linear() {
	function("linearAVX2", "func(c *float32, cStep int, weights, panel, levels, grid *byte, blocks int, add bool)",
		"computes eight outputs of eight columns.")
	weights, panel, levels, grid, blocks := param("weights"), param("panel"), param("levels"), param("grid"), param("blocks")
	var sums [lanes]reg.VecVirtual
	for i := range sums {
		sums[i] = zero()
	}
	ones := YMM()
	VMOVDQU(pattern(0x00010001), ones)
	// Weights come from far away, so the next panel's are fetched during this one.
	ahead := GP64()
	IMUL3Q(U32(blockSize), blocks, ahead)

	repeat("block", blocks, func() {
		first, second := YMM(), YMM()
		VMOVDQU(Mem{Base: levels}, first)
		VMOVDQU(Mem{Base: levels, Disp: vectorSize}, second)
		for i, sum := range sums {
			a, b := broadcast(weights, i*lanes), broadcast(weights, i*lanes+quad)
			VPMADDUBSW(a, first, a)
			VPMADDUBSW(b, second, b)
			VPADDW(a, b, a)
			VPMADDWD(ones, a, a)
			VPADDD(a, sum, sum)
		}
		PREFETCHT0(Mem{Base: weights, Index: ahead, Scale: 1})
		ADDQ(U8(blockSize), weights)
		ADDQ(U8(blockSize), levels)
	})

	for i, sum := range sums {
		offset, scale := broadcast(panel, panelTotal+i*floatSize), broadcast(panel, panelScale+i*floatSize)
		VPMULLD(Mem{Base: grid, Disp: gridZero}, offset, offset)
		VPSUBD(offset, sum, sum)
		VCVTDQ2PS(sum, sum)
		VMULPS(Mem{Base: grid, Disp: gridStep}, scale, scale)
		VFMADD213PS(broadcast(panel, panelBias+i*floatSize), scale, sum)
	}
	add := Load(Param("add"), GP8())
	TESTB(add, add)
	JZ(LabelRef("store"))
	eachOfC(sums[:], func(sum reg.VecVirtual, c Mem) { VADDPS(c, sum, sum) })
	Label("store")
	eachOfC(sums[:], func(sum reg.VecVirtual, c Mem) { VMOVUPS(sum, c) })
	leave()
}
