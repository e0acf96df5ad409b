package encoder

import (
	"errors"
	"fmt"

	"github.com/edsrzf/mmap-go"

	"github.com/turnout/turnout/internal/encoder/vec"
)

// A model is BERT's weights. Those of its linear layers are used through an
// 8-bit copy, and the rest in place in their file.
type model struct {
	config
	file   *tensorFile
	cached mmap.MMap // the 8-bit copy, if it came from disk

	words, positions, segments vec.Matrix // one embedding a row
	inputNorm                  norm
	layers                     []layer
}

type layer struct {
	project, merge   linear // project gives queries, keys and values
	attentionNorm    norm
	expand, contract linear
	outputNorm       norm
}

// A linear is one or more dense layers that read the same input. Its inputs,
// and the outputs of each part, are padded to whole lanes.
type linear struct {
	vec.Linear
	parts           []dense
	outputs, inputs int
}

// A dense has a row of weights and a bias for each of its output features.
type dense struct {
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
			project:       f.linear(hidden, hidden, prefix+"attention.self.query", prefix+"attention.self.key", prefix+"attention.self.value"),
			merge:         f.linear(hidden, hidden, prefix+"attention.output.dense"),
			attentionNorm: f.norm(prefix+"attention.output.LayerNorm", hidden),
			expand:        f.linear(cfg.Intermediate, hidden, prefix+"intermediate.dense"),
			contract:      f.linear(hidden, cfg.Intermediate, prefix+"output.dense"),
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

func (f *tensorFile) linear(out, in int, names ...string) linear {
	l := linear{outputs: len(names) * vec.Pad(out), inputs: vec.Pad(in)}
	for _, name := range names {
		l.parts = append(l.parts, dense{weights: f.matrix(name, out, in), bias: f.floats(name+".bias", out)})
	}
	return l
}

func (f *tensorFile) norm(name string, features int) norm {
	return norm{gain: f.floats(name+".weight", features), bias: f.floats(name+".bias", features)}
}

func (m *model) close() error {
	if m.cached == nil {
		return m.file.close()
	}
	return errors.Join(m.cached.Unmap(), m.file.close())
}
