package encoder

import (
	"math"

	"github.com/turnout/turnout/internal/encoder/vec"
)

const (
	// lineFloats is the floats in a cache line.
	lineFloats = 16
	// featuresPerTask is a multiple of vec.Lanes, and small enough for cores
	// that share a step to finish it together.
	featuresPerTask = 32
	// queriesAtOnce bounds a head's attention scores, which would otherwise
	// grow with the square of a text's length.
	queriesAtOnce = 16
)

// A pass runs the model over a batch of texts, and keeps its memory for the
// next batch.
//
// Its matrices have a row for each feature and a column for each token, with
// the texts side by side and no padding between them. So each token has a
// vector lane of its own, in which the rest of the batch cannot affect it. Rows
// are padded with zeros to whole lanes, as the linear layers require.
type pass struct {
	*model
	steps *stepper

	// prepare, if set, sees each linear layer's input before the layer is used.
	prepare func(l *linear, in vec.Matrix)

	memory    []float32 // starts with state
	stride    int       // from one row of memory to the next
	state     vec.Matrix
	projected vec.Matrix // queries, then keys, then values
	wide      vec.Matrix // the feed-forward network's inner features
	levels    vec.Levels // the input of the linear layer at hand
	scores    []float32  // an equal share for each head
}

// run fills in the vectors of a batch, or its errors.
func (p *pass) run(batch []*job) {
	p.layOut(batch)
	p.steps.each(1, 1, func(int, int) { p.lookUp(batch) })
	p.normalize(p.inputNorm)
	for i := range p.layers {
		if i == 2*len(p.layers)/3 {
			p.pool(batch, phrasingPart)
		}
		p.attend(&p.layers[i], batch)
		p.feedForward(&p.layers[i])
	}
	if p.steps.takeFault() {
		for _, j := range batch {
			j.err = damaged(p.file.path, "the file shrank or became unreadable while in use, or its copy in the cache did")
		}
		return
	}
	p.pool(batch, meaningPart)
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
	h, wide := vec.Pad(p.Hidden), vec.Pad(p.Intermediate)
	// The projections are spent before the inner features are made.
	rows := h + max(3*h, wide)
	if size := rows*stride + p.Heads*longest*queriesAtOnce; len(p.memory) < size {
		p.memory = make([]float32, size)
	}
	all := vec.View(p.memory, rows, stride).SliceCols(0, width)
	p.stride, p.state = stride, all.SliceRows(0, h)
	p.projected, p.wide = all.SliceRows(h, 4*h), all.SliceRows(h, h+wide)
	p.levels.Reserve(max(h, wide), width)
	p.scores = p.memory[rows*stride:][:p.Heads*longest*queriesAtOnce]
}

// lookUp starts each token's state from its word and its position.
func (p *pass) lookUp(batch []*job) {
	state, segment := p.memory[:p.state.Rows()*p.stride], p.segments.Row(0)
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
	p.through(&l.project, p.state, func(i, j int) { l.project.Apply(p.projected, &p.levels, i, j) })
	p.steps.each(p.Heads, 1, func(head, _ int) {
		start := 0
		for _, j := range batch {
			p.attendWithin(head, start, start+len(j.tokens))
			start += len(j.tokens)
		}
	})
	answers := p.projected.SliceRows(0, p.state.Rows())
	p.through(&l.merge, answers, func(i, j int) { l.merge.AddTo(p.state, &p.levels, i, j) })
	p.normalize(l.attentionNorm)
}

// attendWithin runs one head over the text in columns start to end, and
// replaces each query by its answer.
func (p *pass) attendWithin(head, start, end int) {
	size := p.Hidden / p.Heads
	part := func(n int) vec.Matrix {
		first := n*p.state.Rows() + head*size
		return p.projected.SliceRows(first, first+size).SliceCols(start, end)
	}
	queries, keys, values := part(0), part(1), part(2)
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
	p.through(&l.expand, p.state, func(i, j int) {
		l.expand.Apply(p.wide, &p.levels, i, j)
		vec.GELU(p.wide.SliceRows(i, j))
	})
	p.through(&l.contract, p.wide, func(i, j int) { l.contract.AddTo(p.state, &p.levels, i, j) })
	p.normalize(l.outputNorm)
}

// through rounds in into p.levels, then calls apply for each run of l's outputs.
func (p *pass) through(l *linear, in vec.Matrix, apply func(i, j int)) {
	if p.prepare != nil {
		p.steps.each(1, 1, func(int, int) { p.prepare(l, in) })
	}
	p.steps.each(in.Cols(), lineFloats, func(i, j int) { l.Quantize(&p.levels, in, i, j) })
	p.steps.each(l.outputs, featuresPerTask, apply)
}

func (p *pass) normalize(n norm) {
	// Cores that wrote to the same cache line would slow each other down.
	p.steps.each(p.state.Cols(), 2*lineFloats, func(i, j int) {
		vec.LayerNorm(p.state.SliceRows(0, p.Hidden).SliceCols(i, j), n.gain, n.bias, p.Epsilon)
	})
}

// The parts of a text's vector, each as long as a state.
const (
	meaningPart = iota
	phrasingPart
)

// pool turns the states of each text's tokens into a part of its vector, if it has that part.
func (p *pass) pool(batch []*job, part int) {
	end := 0
	for _, j := range batch {
		start, tokens := end, len(j.tokens)
		if end += tokens; len(j.vector) <= part*p.Hidden {
			continue
		}
		if p.poolFirst && part == meaningPart {
			tokens = 1
		}
		vector := j.vector[part*p.Hidden:][:p.Hidden]
		for f := range vector {
			for _, v := range p.state.Row(f)[start:][:tokens] {
				vector[f] += v
			}
		}
		if length := float64(vec.Normalize(vector)); length == 0 || math.IsNaN(length) || math.IsInf(length, 0) {
			j.err = damaged(p.file.path, "the weights are corrupt: they give a vector of length %v", length)
		}
	}
}
