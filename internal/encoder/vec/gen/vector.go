package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // See main.go.
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // See main.go.
	"github.com/mmcloughlin/avo/reg"

	"github.com/turnout/turnout/internal/encoder/vec/gen/approx"
)

// unroll is how many vectors a loop takes at once, to hide each one's latency.
const unroll = 4

// sweep moves pointers over n floats. It calls vector with the number of each
// vector in a turn of its loop, then scalar for each float left over.
func sweep(pointers []reg.Register, vector func(v int), between, scalar func()) {
	n := param("n")
	loop := func(label string, floats int, body func()) {
		Label(label)
		CMPQ(n, U8(floats))
		JL(LabelRef(label + "Done"))
		body()
		for _, p := range pointers {
			ADDQ(U32(floats*floatSize), p)
		}
		SUBQ(U8(floats), n)
		JMP(LabelRef(label))
		Label(label + "Done")
	}
	loop("blocks", unroll*lanes, func() {
		for v := range unroll {
			vector(v)
		}
	})
	loop("vectors", lanes, func() { vector(0) })
	between()
	loop("floats", 1, scalar)
}

func dot() {
	function("dotAVX2", "func(a, b *float32, n int) float32", "returns the dot product of n floats.")
	a, b := param("a"), param("b")
	var sums [unroll]reg.VecVirtual
	for v := range sums {
		sums[v] = zero()
	}
	total := XMM()
	sweep([]reg.Register{a, b}, func(v int) {
		x := YMM()
		VMOVUPS(Mem{Base: a, Disp: v * vectorSize}, x)
		VFMADD231PS(Mem{Base: b, Disp: v * vectorSize}, x, sums[v])
	}, func() {
		for _, sum := range sums[1:] {
			VADDPS(sum, sums[0], sums[0])
		}
		VEXTRACTF128(U8(1), sums[0], total)
		VADDPS(sums[0].AsX(), total, total)
		VHADDPS(total, total, total)
		VHADDPS(total, total, total)
	}, func() {
		x := XMM()
		VMOVSS(Mem{Base: a}, x)
		VFMADD231SS(Mem{Base: b}, x, total)
	})
	VZEROUPPER()
	Store(total, ReturnIndex(0))
	RET()
}

func axpy() {
	function("axpyAVX2", "func(alpha float32, x, y *float32, n int)", "adds alpha·x to y over n floats.")
	alpha, x, y := broadcastParam("alpha"), param("x"), param("y")
	sweep([]reg.Register{x, y}, func(v int) {
		sum := YMM()
		VMOVUPS(Mem{Base: y, Disp: v * vectorSize}, sum)
		VFMADD231PS(Mem{Base: x, Disp: v * vectorSize}, alpha, sum)
		VMOVUPS(sum, Mem{Base: y, Disp: v * vectorSize})
	}, func() {}, func() {
		sum := XMM()
		VMOVSS(Mem{Base: y}, sum)
		VFMADD231SS(Mem{Base: x}, alpha.AsX(), sum)
		VMOVSS(sum, Mem{Base: y})
	})
	leave()
}

// gelu follows the formula of [approx.GELU].
func gelu() {
	function("geluAVX2", "func(x *float32, vectors int)", "applies GELU in place.")
	at, zeros := param("x"), zero()
	repeat("vector", param("vectors"), func() {
		x, size := YMM(), YMM()
		VMOVUPS(Mem{Base: at}, x)
		VSUBPS(x, zeros, size)
		VMAXPS(x, size, size)
		VMINPS(constant(approx.GELUFar), size, size)
		p := polynomial(size, approx.GELU()...)
		for range 4 {
			VMULPS(p, p, p)
		}
		VDIVPS(p, size, p)
		VMAXPS(x, zeros, x) // In this order, a NaN stays one.
		VSUBPS(p, x, x)
		VMOVUPS(x, Mem{Base: at})
		ADDQ(U8(vectorSize), at)
	})
	leave()
}
