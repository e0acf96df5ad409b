package encoder

import (
	"fmt"

	"github.com/turnout/turnout/internal/encoder/vec"
)

// A model is BERT's weights, in place in their file.
type model struct {
	config
	file *tensorFile

	words, positions, segments vec.Matrix // one embedding a row
	inputNorm                  norm
	layers                     []layer
}

type layer struct {
	query, key, value, merge linear
	attentionNorm            norm
	expand, contract         linear
	outputNorm               norm
}

// A linear has a row of weights and a bias for each of its output features.
type linear struct {
	weights vec.Matrix
	bias    []float32
}

type norm struct{ gain, bias []float32 }

func openModel(path string, cfg config) (*model, error) {
	f, err := openTensors(path)
	if err != nil {
		return nil, err
	}
	hidden := cfg.Hidden
	m := &model{
		config:    cfg,
		file:      f,
		words:     f.matrix("embeddings.word_embeddings", cfg.Vocabulary, hidden),
		positions: f.matrix("embeddings.position_embeddings", cfg.Positions, hidden),
		segments:  f.matrix("embeddings.token_type_embeddings", cfg.Segments, hidden),
		inputNorm: f.norm("embeddings.LayerNorm", hidden),
	}
	for i := 0; i < cfg.Layers && f.err == nil; i++ {
		prefix := fmt.Sprintf("encoder.layer.%d.", i)
		m.layers = append(m.layers, layer{
			query:         f.linear(prefix+"attention.self.query", hidden, hidden),
			key:           f.linear(prefix+"attention.self.key", hidden, hidden),
			value:         f.linear(prefix+"attention.self.value", hidden, hidden),
			merge:         f.linear(prefix+"attention.output.dense", hidden, hidden),
			attentionNorm: f.norm(prefix+"attention.output.LayerNorm", hidden),
			expand:        f.linear(prefix+"intermediate.dense", cfg.Intermediate, hidden),
			contract:      f.linear(prefix+"output.dense", hidden, cfg.Intermediate),
			outputNorm:    f.norm(prefix+"output.LayerNorm", hidden),
		})
	}
	if _, extra := f.header[fmt.Sprintf("encoder.layer.%d.output.dense.weight", cfg.Layers)]; extra && f.err == nil {
		f.err = damaged(path, "there are more layers than the %d that config.json calls for", cfg.Layers)
	}
	if f.err != nil {
		_ = f.close()
		return nil, f.err
	}
	return m, nil
}

func (f *tensorFile) matrix(name string, rows, cols int) vec.Matrix {
	data := f.floats(name+".weight", rows, cols)
	if data == nil {
		return vec.Matrix{}
	}
	return vec.View(data, rows, cols)
}

func (f *tensorFile) linear(name string, out, in int) linear {
	return linear{weights: f.matrix(name, out, in), bias: f.floats(name+".bias", out)}
}

func (f *tensorFile) norm(name string, features int) norm {
	return norm{gain: f.floats(name+".weight", features), bias: f.floats(name+".bias", features)}
}

// apply sets features i to j of out from all those of in.
func (l *linear) apply(out, in vec.Matrix, i, j int) {
	vec.Affine(out.SliceRows(i, j), l.weights.SliceRows(i, j), in, l.bias[i:j])
}

// addTo is like apply, but adds to out: a residual connection.
func (l *linear) addTo(out, in vec.Matrix, i, j int) {
	vec.AffineAdd(out.SliceRows(i, j), l.weights.SliceRows(i, j), in, l.bias[i:j])
}
