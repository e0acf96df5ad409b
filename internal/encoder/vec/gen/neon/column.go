package main

import (
	"math"

	"github.com/turnout/turnout/internal/encoder/vec/gen/approx"
)

// eachRow goes down the eight columns at m, and calls do with each half of a row.
func (f *function) eachRow(name string, writeBack bool, do func(h int, x vector)) {
	at, step, row := f.param("m"), f.stepParam("step"), f.take(halves)
	f.repeat(name, "rows", func() {
		load(row, at)
		for h, x := range row {
			do(h, x)
		}
		if writeBack {
			store(row, at)
		}
		advanceBy(at, step)
	})
}

func softmax() {
	f := begin("softmaxNEON", "applies Softmax to eight columns.", "m *float32", "step int", "rows int", "scale float32")
	scale, top, sum := f.broadcastParam("scale"), f.take(halves), f.zeros(halves)
	fmul.binary(scale, scale, f.constant("log2E", math.Log2E))
	series, floor := f.constants("exp2Series", approx.Exp2()...), f.constant("exp2Floor", approx.Exp2Floor)
	one := series[0]

	load(top, f.param("m"))
	f.eachRow("findTop", false, func(h int, x vector) { fmax.binary(top[h], top[h], x) })
	f.eachRow("raise", true, func(h int, x vector) {
		fsub.binary(x, x, top[h])
		fmul.binary(x, x, scale)
		fmax.binary(x, x, floor)
		f.exp2(x, series)
		fadd.binary(sum[h], sum[h], x)
	})
	for _, v := range sum {
		fdiv.binary(v, one, v)
	}
	f.eachRow("divide", true, func(h int, x vector) { fmul.binary(x, x, sum[h]) })
	emit("RET")
}

// exp2 replaces x by 2ˣ. The whole part of x goes into the float's exponent,
// and the rest into the series.
func (f *function) exp2(x vector, series []vector) {
	const mantissaBits = 23
	whole, scratch := f.take(1)[0], f.take(2)
	fcvtns.unary(whole, x) // A NaN gives 0, and so stays one.
	scvtf.unary(scratch[0], whole)
	fsub.binary(x, x, scratch[0])
	power := polynomial(scratch[0], scratch[1], x, series)
	emit("VSHL $%d, V%d.S4, V%[2]d.S4", mantissaBits, whole)
	add(x, power, whole)
}

func layerNorm() {
	f := begin("layerNormNEON", "applies LayerNorm to eight columns. perRow is 1/rows.",
		"m *float32", "step int", "rows int", "gain *float32", "bias *float32", "perRow float32", "epsilon float32")
	perRow, epsilon, one := f.broadcastParam("perRow"), f.broadcastParam("epsilon"), f.constant("unitVariance", 1)
	mean, variance, scale := f.zeros(halves), f.zeros(halves), f.take(halves)

	f.eachRow("findMean", false, func(h int, x vector) { fadd.binary(mean[h], mean[h], x) })
	for _, v := range mean {
		fmul.binary(v, v, perRow)
	}
	f.eachRow("findVariance", false, func(h int, x vector) {
		fsub.binary(x, x, mean[h])
		fmla(variance[h], x, x)
	})
	for h, v := range scale {
		move(v, epsilon)
		fmla(v, variance[h], perRow)
		fsqrt.unary(v, v)
		fdiv.binary(v, one, v)
	}

	gains, biases, gain, bias := f.param("gain"), f.param("bias"), f.take(1)[0], f.take(1)[0]
	f.eachRow("rescale", true, func(h int, x vector) {
		if h == 0 {
			broadcastNext(gain, gains)
			broadcastNext(bias, biases)
		}
		z := f.take(1)[0]
		fsub.binary(z, x, mean[h])
		fmul.binary(z, z, scale[h])
		move(x, bias)
		fmla(x, z, gain)
	})
	emit("RET")
}
