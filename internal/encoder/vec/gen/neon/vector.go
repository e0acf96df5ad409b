package main

import "github.com/turnout/turnout/internal/encoder/vec/gen/approx"

// unroll is how many vectors a loop takes at once, to hide each one's latency.
const unroll = 8

// sweep goes over n floats at x and y, as many at a time as it can. It loads
// them, calls combine with each pair of vectors and its number in the turn of
// the loop, and then stores y if asked. A lone float comes with zeros beside it.
func (f *function) sweep(storeY bool, combine func(i int, x, y vector)) {
	x, y, n := f.param("x"), f.param("y"), f.param("n")
	xs, ys := f.take(unroll), f.take(unroll)
	loop := func(name string, floats int, body func()) {
		label(name)
		emit("CMP $%d, R%d", floats, n)
		emit("BLT %sDone", name)
		body()
		advance(x, floats*floatSize)
		advance(y, floats*floatSize)
		emit("SUB $%d, R%d", floats, n)
		emit("B %s", name)
		label(name + "Done")
	}
	vectors := func(name string, count int) {
		loop(name, count*vectorSize/floatSize, func() {
			load(xs[:count], x)
			load(ys[:count], y)
			for i := range count {
				combine(i, xs[i], ys[i])
			}
			if storeY {
				store(ys[:count], y)
			}
		})
	}
	vectors("blocks", unroll)
	vectors("vectors", 1)
	loop("floats", 1, func() {
		loadFloat(xs[0], x)
		loadFloat(ys[0], y)
		combine(0, xs[0], ys[0])
		if storeY {
			storeFloat(ys[0], y)
		}
	})
}

func dot() {
	f := begin("dotNEON", "returns the dot product of n floats.", "x *float32", "y *float32", "n int", "ret float32")
	sums := f.zeros(unroll)
	f.sweep(false, func(i int, x, y vector) { fmla(sums[i], x, y) })
	for half := unroll / 2; half > 0; half /= 2 {
		for i := range half {
			fadd.binary(sums[i], sums[i], sums[half+i])
		}
	}
	faddp.binary(sums[0], sums[0], sums[0])
	faddp.binary(sums[0], sums[0], sums[0])
	emit("FMOVS F%d, %s", sums[0], f.argument("ret"))
	emit("RET")
}

func axpy() {
	f := begin("axpyNEON", "adds alpha·x to y over n floats.", "alpha float32", "x *float32", "y *float32", "n int")
	alpha := f.broadcastParam("alpha")
	f.sweep(true, func(_ int, x, y vector) { fmla(y, x, alpha) })
	emit("RET")
}

// gelu evaluates the formula of [approx.GELU].
func gelu() {
	f := begin("geluNEON", "applies GELU in place to groups of eight floats.", "x *float32", "groups int")
	coefficients, far := f.constants("geluSeries", approx.GELU()...), f.constant("geluFar", approx.GELUFar)
	at, zeros, xs := f.param("x"), f.zeros(1)[0], f.take(halves)
	f.repeat("group", "groups", func() {
		load(xs, at)
		for _, x := range xs {
			size, scratch := f.take(1)[0], f.take(2)
			fabs.unary(size, x)
			fmin.binary(size, size, far)
			p := polynomial(scratch[0], scratch[1], size, coefficients)
			for range 4 {
				fmul.binary(p, p, p)
			}
			fdiv.binary(p, size, p)
			fmax.binary(x, x, zeros)
			fsub.binary(x, x, p)
		}
		store(xs, at)
		advance(at, lanes*floatSize)
	})
	emit("RET")
}
