package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // See main.go.
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // See main.go.
	"github.com/mmcloughlin/avo/reg"

	"github.com/turnout/turnout/internal/encoder/vec/gen/approx"
)

// eachRow goes down the eight columns at m.
func eachRow(label string, do func(row Mem)) {
	at, step := param("m"), stepParam("step")
	repeat(label, param("rows"), func() {
		do(Mem{Base: at})
		ADDQ(step, at)
	})
}

func softmax() {
	function("softmaxAVX2", "func(m *float32, step, rows int, scale float32)", "applies Softmax to eight columns.")
	scale, top, sum := broadcastParam("scale"), YMM(), zero()
	VMULPS(constant(math.Log2E), scale, scale)
	VMOVUPS(constant(math.Inf(-1)), top)

	eachRow("findTop", func(row Mem) { VMAXPS(row, top, top) })
	eachRow("raise", func(row Mem) {
		x := YMM()
		VMOVUPS(row, x)
		VSUBPS(top, x, x)
		VMULPS(scale, x, x)
		x = exp2(x)
		VADDPS(x, sum, sum)
		VMOVUPS(x, row)
	})
	share := reciprocal(sum)
	eachRow("divide", func(row Mem) {
		x := YMM()
		VMULPS(row, share, x)
		VMOVUPS(x, row)
	})
	leave()
}

// exp2 returns 2ˣ for x ≤ 0, and overwrites x. The whole part of x goes into
// the float's exponent, and the rest into a Taylor series.
func exp2(x reg.VecVirtual) reg.VecVirtual {
	const mantissaBits = 23
	whole, rounded := YMM(), YMM()
	VMOVUPS(constant(approx.Exp2Floor), whole)
	VMAXPS(x, whole, x) // In this order, a NaN stays one.
	VCVTPS2DQ(x, whole)
	VCVTDQ2PS(whole, rounded)
	VSUBPS(rounded, x, x)
	power := polynomial(x, approx.Exp2()...)
	VPSLLD(U8(mantissaBits), whole, whole)
	VPADDD(whole, power, power)
	return power
}

func layerNorm() {
	function("layerNormAVX2", "func(m *float32, step, rows int, gain, bias *float32, perRow, epsilon float32)",
		"applies LayerNorm to eight columns. perRow is 1/rows.")
	perRow, epsilon, mean, variance := broadcastParam("perRow"), broadcastParam("epsilon"), zero(), zero()
	deviation := func(row Mem) reg.VecVirtual {
		x := YMM()
		VMOVUPS(row, x)
		VSUBPS(mean, x, x)
		return x
	}

	eachRow("findMean", func(row Mem) { VADDPS(row, mean, mean) })
	VMULPS(perRow, mean, mean)
	eachRow("findVariance", func(row Mem) {
		x := deviation(row)
		VFMADD231PS(x, x, variance)
	})
	VFMADD213PS(epsilon, perRow, variance)
	VSQRTPS(variance, variance)

	scale, gains, biases := reciprocal(variance), param("gain"), param("bias")
	eachRow("rescale", func(row Mem) {
		x, gain, bias := deviation(row), YMM(), YMM()
		VBROADCASTSS(Mem{Base: gains}, gain)
		VBROADCASTSS(Mem{Base: biases}, bias)
		VMULPS(scale, x, x)
		VFMADD213PS(bias, gain, x)
		VMOVUPS(x, row)
		ADDQ(U8(floatSize), gains)
		ADDQ(U8(floatSize), biases)
	})
	leave()
}

func reciprocal(x reg.VecVirtual) reg.VecVirtual {
	r := YMM()
	VMOVUPS(constant(1), r)
	VDIVPS(x, r, r)
	return r
}
