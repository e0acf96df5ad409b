package encoder

import (
	"iter"

	"github.com/turnout/turnout/internal/encoder/vec"
)

// sampleTexts show which of a model's features are loud. That depends far more
// on the model than on the words, so a few texts of varied form are enough.
// Changing them calls for a new [cacheVersion].
var sampleTexts = []string{
	"yes",
	"No, thanks.",
	"where did I leave my umbrella",
	"Could you move Thursday's meeting to 4:30?",
	"the kettle broke after two days and nobody answers my emails!",
	"I'm not sure what you mean",
	"tell me a little about the history of Portugal",
	"How much would 3 nights for a family of five cost?",
	"it doesn't work",
	"Heavy rain closed the northern road, so the orchestra travelled by train and arrived an hour late.",
	"please send the parcel to my sister instead",
	"¿Dónde está la estación?",
}

func (m *model) linears() iter.Seq[*linear] {
	return func(yield func(*linear) bool) {
		for i := range m.layers {
			l := &m.layers[i]
			if !yield(&l.project) || !yield(&l.merge) || !yield(&l.expand) || !yield(&l.contract) {
				return
			}
		}
	}
}

// quantizedSize returns the bytes of the 8-bit copy of the linear layers.
func (m *model) quantizedSize() (size int) {
	for l := range m.linears() {
		size += vec.LinearSize(l.outputs, l.inputs)
	}
	return size
}

// use points the linear layers at their 8-bit copy.
func (m *model) use(memory []byte) {
	for l := range m.linears() {
		l.Linear = vec.ViewLinear(memory, l.outputs, l.inputs)
		memory = memory[vec.LinearSize(l.outputs, l.inputs):]
	}
}

// quantize makes, uses and returns the 8-bit copy. It runs the model over
// [sampleTexts], and fits each layer to its input as the pass reaches it.
func (m *model) quantize(t *tokenizer) ([]byte, error) {
	memory := make([]byte, m.quantizedSize())
	m.use(memory)
	var batch []*job
	tokens := 0
	for _, text := range sampleTexts {
		j := &job{tokens: t.encode(text), vector: make([]float32, m.Hidden)}
		batch, tokens = append(batch, j), tokens+len(j.tokens)
	}
	finite := true
	var scratch []float32
	p := pass{model: m, steps: &stepper{sharers: 1}, prepare: func(l *linear, in vec.Matrix) {
		scratch = append(scratch[:0], make([]float32, l.outputs*l.inputs)...)
		finite = l.fit(vec.View(scratch, l.outputs, l.inputs), in.SliceCols(0, tokens)) && finite
	}}
	p.run(batch)
	if batch[0].err == nil && !finite {
		return nil, damaged(m.file.path, "the weights are corrupt: some are not finite")
	}
	return memory, batch[0].err
}

// fit stacks the parts of l in zeros, and rounds them to suit sample.
func (l *linear) fit(zeros, sample vec.Matrix) (finite bool) {
	bias := make([]float32, l.outputs)
	for n, part := range l.parts {
		first := n * l.outputs / len(l.parts)
		copy(bias[first:], part.bias)
		for i := range part.bias {
			copy(zeros.Row(first+i), part.weights.Row(i))
		}
	}
	return l.Fit(zeros, bias, sample)
}
