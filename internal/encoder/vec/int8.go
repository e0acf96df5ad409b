package vec

import "unsafe"

const (
	// quad is how many consecutive features share a token's 32-bit lane.
	quad = 4
	// gridSteps divides a column's range. It is one short of what a byte holds,
	// because both ends may be rounded outwards.
	gridSteps = 254
	// finestStep keeps a column of zeros from being divided by zero.
	finestStep = 1e-30
)

// A block is the levels of 8 features of 8 tokens, a quad of features at a time.
type block [Lanes / quad][Lanes][quad]uint8

// A grid says what the levels of 8 tokens stand for: (level − zero)·step.
type grid struct {
	step [Lanes]float32
	zero [Lanes]int32
}

// A weightBlock is the weights of 8 outputs for 8 consecutive inputs.
type weightBlock [Lanes][Lanes]int8

// A panel is what 8 outputs need besides their weights.
type panel struct {
	total       [Lanes]int32 // the sum of an output's weights
	scale, bias [Lanes]float32
}

// Levels is a matrix rounded to a byte a number, as the input of a [Linear].
// Each column has a grid of its own, so the others cannot affect it.
type Levels struct {
	blocks []block // strip by strip
	grids  []grid  // one for each strip of [Lanes] columns
}

// Reserve makes room for a matrix of up to the given size.
func (q *Levels) Reserve(rows, cols int) {
	if n := Pad(rows) * Pad(cols) / (Lanes * Lanes); len(q.blocks) < n {
		q.blocks = make([]block, n)
	}
	if n := Pad(cols) / Lanes; len(q.grids) < n {
		q.grids = make([]grid, n)
	}
}

// A Linear is a layer's weights at a byte each, with its bias. It is a view of
// memory that holds no pointers, and so may be saved and mapped.
type Linear struct {
	balance []float32 // multiplies each input; its weights are divided to match
	panels  []panel
	weights []weightBlock // panel by panel
}

// LinearSize returns the bytes of a [Linear], whose sizes are multiples of [Lanes].
func LinearSize(outputs, inputs int) int {
	return inputs*int(unsafe.Sizeof(float32(0))) + outputs/Lanes*int(unsafe.Sizeof(panel{})) + outputs*inputs
}

// ViewLinear returns the layer at the start of memory, which is aligned for float32.
func ViewLinear(memory []byte, outputs, inputs int) Linear {
	need(outputs > 0 && inputs > 0 && outputs%Lanes == 0 && inputs%Lanes == 0, "Linear is not padded to whole lanes")
	need(len(memory) >= LinearSize(outputs, inputs), "ViewLinear of too few bytes")
	var l Linear
	l.weights, memory = carve[weightBlock](memory, outputs/Lanes*inputs/Lanes)
	l.panels, memory = carve[panel](memory, outputs/Lanes)
	l.balance, _ = carve[float32](memory, inputs)
	return l
}

func carve[T any](memory []byte, n int) (values []T, rest []byte) {
	values = unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n)
	return values, memory[n*int(unsafe.Sizeof(values[0])):]
}

// Quantize rounds columns i to j of x, a row for each input, into q. Both are
// multiples of [Lanes].
func (l *Linear) Quantize(q *Levels, x Matrix, i, j int) {
	need(x.rows == len(l.balance) && x.colStep == 1 && i%Lanes == 0 && j%Lanes == 0, "Quantize of the wrong shape")
	depth := x.rows / Lanes
	for strip := i / Lanes; strip < j/Lanes; strip++ {
		active.quantize(q.blocks[strip*depth:][:depth], &q.grids[strip], x.SliceCols(strip*Lanes, (strip+1)*Lanes), l.balance)
	}
}

// Apply sets rows i to j of c, a row for each output, from what
// [Linear.Quantize] left in q. Both are multiples of [Lanes].
func (l *Linear) Apply(c Matrix, q *Levels, i, j int) { l.apply(c, q, i, j, false) }

// AddTo is like [Linear.Apply], but adds to c.
func (l *Linear) AddTo(c Matrix, q *Levels, i, j int) { l.apply(c, q, i, j, true) }

func (l *Linear) apply(c Matrix, q *Levels, i, j int, add bool) {
	need(c.hasLanes() && c.rows == len(l.panels)*Lanes && i%Lanes == 0 && j%Lanes == 0, "Apply to the wrong shape")
	depth := len(l.balance) / Lanes
	tile := Matrix{rows: Lanes, cols: Lanes, rowStep: c.rowStep, colStep: 1}
	for p := i / Lanes; p < j/Lanes; p++ {
		for strip := range c.cols / Lanes {
			tile.data = c.data[(p*c.rowStep+strip)*Lanes:]
			active.linear(tile, l.weights[p*depth:][:depth], &l.panels[p], q.blocks[strip*depth:][:depth], &q.grids[strip], add)
		}
	}
}
