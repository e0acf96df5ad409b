package encoder

import (
	"math"

	"github.com/turnout/turnout/internal/encoder/vec"
)

const (
	// lineFloats is the floats in a cache line.
	lineFloats = 16
	// featuresPerTask is a multiple of the height of every tile in vec, and
	// small enough for cores that share a step to finish it together.
	featuresPerTask = 24
	// queriesAtOnce bounds a head's attention scores, which would otherwise
	// grow with the square of a text's length.
	queriesAtOnce = 16
)

// A pass runs the model over a batch of texts, and keeps its memory for the
// next batch.
//
// Its matrices have a row for each feature and a column for each token, with
// the texts side by side and no padding between them. So the weights are used
// as the file stores them, and each token has a vector lane of its own, in
// which the rest of the batch cannot affect it.
type pass struct {
	*model
	steps *stepper

	memory            []float32 // starts with state
	stride            int       // from one row of memory to the next
	state             vec.Matrix
	query, key, value vec.Matrix
	wide              vec.Matrix // the feed-forward network's inner features
	scores            []float32  // an equal share for each head
}

// run fills in the vectors of a batch, or its errors.
func (p *pass) run(batch []*job) {
	p.layOut(batch)
	p.steps.each(1, 1, func(int, int) { p.lookUp(batch) })
	p.normalize(p.inputNorm)
	for i := range p.layers {
		p.attend(&p.layers[i], batch)
		p.feedForward(&p.layers[i])
	}
	if p.steps.takeFault() {
		for _, j := range batch {
			j.err = damaged(p.file.path, "the file shrank or became unreadable while in use")
		}
		return
	}
	p.pool(batch)
}

// layOut cuts the matrices for a batch out of p.memory.
func (p *pass) layOut(batch []*job) {
	tokens, longest := 0, 0
	for _, j := range batch {
		tokens += len(j.tokens)
		longest = max(longest, len(j.tokens))
	}
	width := vec.Pad(tokens)
	stride := width
	if width > 2*lineFloats {
		// Rows an odd number of lines apart spread a column over the whole cache.
		stride = (width+lineFloats-1)/lineFloats*lineFloats | lineFloats
	}
	rows := 4*p.Hidden + p.Intermediate
	if size := rows*stride + p.Heads*longest*queriesAtOnce; len(p.memory) < size {
		p.memory = make([]float32, size)
	}
	all, h := vec.View(p.memory, rows, stride).SliceCols(0, width), p.Hidden
	p.stride, p.state = stride, all.SliceRows(0, h)
	p.query, p.key, p.value = all.SliceRows(h, 2*h), all.SliceRows(2*h, 3*h), all.SliceRows(3*h, 4*h)
	p.wide = all.SliceRows(4*h, rows)
	p.scores = p.memory[rows*stride:][:p.Heads*longest*queriesAtOnce]
}

// lookUp starts each token's state from its word and its position.
func (p *pass) lookUp(batch []*job) {
	state, segment := p.memory[:p.Hidden*p.stride], p.segments.Row(0)
	clear(state)
	column := 0
	for _, j := range batch {
		for at, token := range j.tokens {
			position := p.positions.Row(at)
			for f, w := range p.words.Row(int(token)) {
				state[f*p.stride+column] = w + segment[f] + position[f]
			}
			column++
		}
	}
}

func (p *pass) attend(l *layer, batch []*job) {
	p.steps.each(p.Hidden, featuresPerTask, func(i, j int) {
		l.query.apply(p.query, p.state, i, j)
		l.key.apply(p.key, p.state, i, j)
		l.value.apply(p.value, p.state, i, j)
	})
	p.steps.each(p.Heads, 1, func(head, _ int) {
		start := 0
		for _, j := range batch {
			p.attendWithin(head, start, start+len(j.tokens))
			start += len(j.tokens)
		}
	})
	p.steps.each(p.Hidden, featuresPerTask, func(i, j int) { l.merge.addTo(p.state, p.query, i, j) })
	p.normalize(l.attentionNorm)
}

// attendWithin runs one head over the text in columns start to end, and
// replaces each query by its answer.
func (p *pass) attendWithin(head, start, end int) {
	size := p.Hidden / p.Heads
	part := func(m vec.Matrix) vec.Matrix { return m.SliceRows(head*size, (head+1)*size).SliceCols(start, end) }
	queries, keys, values := part(p.query), part(p.key), part(p.value)
	scratch := p.scores[head*len(p.scores)/p.Heads:]
	scale := float32(1 / math.Sqrt(float64(size)))

	for i := 0; i < queries.Cols(); i += queriesAtOnce {
		q := queries.SliceCols(i, min(i+queriesAtOnce, queries.Cols()))
		padded := vec.View(scratch, keys.Cols(), vec.Pad(q.Cols()))
		scores := padded.SliceCols(0, q.Cols())
		vec.Mul(scores, keys.T(), q)
		vec.Softmax(padded, scale)
		vec.Mul(q, values, scores)
	}
}

func (p *pass) feedForward(l *layer) {
	p.steps.each(p.Intermediate, featuresPerTask, func(i, j int) {
		l.expand.apply(p.wide, p.state, i, j)
		vec.GELU(p.wide.SliceRows(i, j))
	})
	p.steps.each(p.Hidden, featuresPerTask, func(i, j int) { l.contract.addTo(p.state, p.wide, i, j) })
	p.normalize(l.outputNorm)
}

func (p *pass) normalize(n norm) {
	// Cores that wrote to the same cache line would slow each other down.
	p.steps.each(p.state.Cols(), 2*lineFloats, func(i, j int) {
		vec.LayerNorm(p.state.SliceCols(i, j), n.gain, n.bias, p.Epsilon)
	})
}

// pool turns the states of each text's tokens into its vector.
func (p *pass) pool(batch []*job) {
	start := 0
	for _, j := range batch {
		end := start + len(j.tokens)
		if p.poolFirst {
			end = start + 1
		}
		for f := range j.vector {
			for _, v := range p.state.Row(f)[start:end] {
				j.vector[f] += v
			}
		}
		length := math.Sqrt(float64(vec.Dot(j.vector, j.vector)))
		if length == 0 || math.IsNaN(length) || math.IsInf(length, 0) {
			j.err = damaged(p.file.path, "the weights are corrupt: they give a vector of length %v", length)
		}
		for f := range j.vector {
			j.vector[f] /= float32(length)
		}
		start += len(j.tokens)
	}
}
