package main

const (
	// quad is how many consecutive features share a token's 32-bit lane.
	quad = 4
	// blockSize is the bytes in a block of levels or of weights.
	blockSize = lanes * lanes

	// These are vec's constants of the same names.
	gridSteps  = 254
	finestStep = 1e-30
)

func quantize() {
	f := begin("quantizeNEON", "quantizes eight columns. Levels and zeros are 128 less than the portable ones, as SDOT needs signed bytes.",
		"levels *block", "quads int", "tokens *grid", "x *float32", "step int", "balance *float32")
	step, factors := f.stepParam("step"), f.take(1)
	var rows [quad][]vector
	for i := range rows {
		rows[i] = f.take(halves)
	}
	// eachQuad goes down x, with the next four rows, balanced, in rows.
	eachQuad := func(name string, do func()) {
		x, balance := f.param("x"), f.param("balance")
		f.repeat(name, "quads", func() {
			load(factors, balance)
			advance(balance, vectorSize)
			for i, row := range rows {
				load(row, x)
				advanceBy(x, step)
				for _, v := range row {
					fmulLane.byLane(v, v, factors[0], i)
				}
			}
			do()
		})
	}

	low, high := f.zeros(halves), f.zeros(halves)
	eachQuad("findRange", func() {
		for _, row := range rows {
			for h, v := range row {
				fmin.binary(low[h], low[h], v)
				fmax.binary(high[h], high[h], v)
			}
		}
	})

	perRange, finest, one := f.constant("perRange", 1.0/gridSteps), f.constant("finestStep", finestStep), f.constant("wholeStep", 1)
	steps, perStep, zeros, shift := f.take(halves), f.take(halves), f.take(halves), f.take(1)[0]
	emit("VMOVI $255, V%d.B16", shift)
	emit("VSHL $7, V%d.S4, V%[1]d.S4 // -128", shift)
	for h := range halves {
		fsub.binary(steps[h], high[h], low[h])
		fmul.binary(steps[h], steps[h], perRange)
		fmax.binary(steps[h], steps[h], finest)
		fdiv.binary(perStep[h], one, steps[h])
		fabs.unary(zeros[h], low[h])
		fmul.binary(zeros[h], zeros[h], perStep[h])
		fcvtns.unary(zeros[h], zeros[h])
		add(zeros[h], zeros[h], shift)
	}
	store(steps, f.fieldParam("tokens", "grid_step"))
	store(zeros, f.fieldParam("tokens", "grid_zero"))

	levels := f.param("levels")
	eachQuad("round", func() {
		for i, row := range rows {
			for h, v := range row {
				fmul.binary(v, v, perStep[h])
				fcvtns.unary(v, v)
				add(v, v, zeros[h])
				if i > 0 { // Each row becomes one byte of the first row's lanes.
					emit("VSLI $%d, V%d.S4, V%d.S4", 8*i, v, rows[0][h])
				}
			}
		}
		store(rows[0], levels)
		advance(levels, lanes*quad)
	})
	emit("RET")
}

// A summer adds the product of a block of weights and one of levels to sums,
// which has a row for each output. It may overwrite scratch, which is V0 to V15.
type summer func(sums [lanes][]vector, weights, levels register, scratch []vector)

// linear keeps 16 independent sums: enough for four pipes with a latency of four.
func linear(name, needs string, sum summer) {
	f := begin(name, "computes 8 outputs for 8 tokens from what quantizeNEON wrote, and "+needs+".",
		"c *float32", "step int", "weights *weightBlock", "p *panel", "levels *block", "blocks int", "tokens *grid", "add bool")
	scratch := f.take(lanes * halves)
	var sums [lanes][]vector
	for i := range sums {
		sums[i] = f.zeros(halves)
	}
	weights, levels := f.param("weights"), f.param("levels")
	f.repeat("block", "blocks", func() {
		sum(sums, weights, levels, scratch)
		advance(weights, blockSize)
	})

	steps, zeros, y := scratch[0:2], scratch[2:4], scratch[4:6]
	total, scale, bias, factor := scratch[6], scratch[7], scratch[8], scratch[9]
	load(steps, f.fieldParam("tokens", "grid_step"))
	load(zeros, f.fieldParam("tokens", "grid_zero"))
	totals, scales, biases := f.fieldParam("p", "panel_total"), f.fieldParam("p", "panel_scale"), f.fieldParam("p", "panel_bias")
	c, step, adding := f.param("c"), f.stepParam("step"), f.register()
	emit("MOVBU %s, R%d", f.argument("add"), adding)
	for _, row := range sums {
		broadcastNext(total, totals)
		broadcastNext(scale, scales)
		broadcastNext(bias, biases)
		for h, v := range row {
			mls.binary(v, total, zeros[h])
			scvtf.unary(v, v)
			fmul.binary(factor, scale, steps[h])
			move(y[h], bias)
			fmla(y[h], v, factor)
		}
		emit("CBZ R%d, %d(PC)", adding, 2+halves) // to the store
		load(row, c)
		for h, v := range row {
			fadd.binary(y[h], y[h], v)
		}
		store(y, c)
		advanceBy(c, step)
	}
	emit("RET")
}

// sumWithSDOT does 16 multiplications an instruction. A vector of levels is a
// quad for each of four tokens, and one of weights is two quads for each of two outputs.
func sumWithSDOT(sums [lanes][]vector, weights, levels register, scratch []vector) {
	const quads = lanes / quad
	w, x := scratch[0:4], scratch[4:8]
	load(w, weights)
	load(x, levels)
	advance(levels, blockSize)
	for q := range quads {
		for i, row := range sums {
			for h, sum := range row {
				sdotLane.byLane(sum, x[q*halves+h], w[i/2], i%2*quads+q)
			}
		}
	}
}

// sumWidened widens both sides to 16 bits, and does 4 multiplications an
// instruction. A vector of levels is then one input for every token, and one of
// weights is every input for one output.
func sumWidened(sums [lanes][]vector, weights, levels register, scratch []vector) {
	w, x := scratch[:lanes], scratch[lanes:][:quad]
	load(x, weights)
	for i, pair := range x {
		sxtl.unary(w[2*i], pair)
		sxtl2.unary(w[2*i+1], pair)
	}
	for q := range lanes / quad {
		emit("VLD4.P %d(R%d), [V%d.B8, V%d.B8, V%d.B8, V%d.B8]", lanes*quad, levels, x[0], x[1], x[2], x[3])
		for _, v := range x {
			sxtl.unary(v, v)
		}
		for k, v := range x {
			for i, row := range sums {
				smlalLane.byShortLane(row[0], v, w[i], q*quad+k)
				smlal2Lane.byShortLane(row[1], v, w[i], q*quad+k)
			}
		}
	}
}
