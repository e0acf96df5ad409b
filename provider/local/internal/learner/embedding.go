package learner

import (
	"math"
	"slices"

	"github.com/turnout/turnout/internal/encoder/vec"
)

// An embedding is the direction of a text's meaning, and then that of its phrasing.
type embedding []int8

func newEmbedding(v []float32) embedding {
	return embedding(slices.Concat(quantize(v[:len(v)/2]), quantize(v[len(v)/2:])))
}

func (e embedding) meaning() direction  { return direction(e[:len(e)/2]) }
func (e embedding) phrasing() direction { return direction(e[len(e)/2:]) }

// A direction is rounded to a byte a dimension. That makes what was learnt four times quicker to load.
type direction []int8

func quantize(v []float32) direction {
	scale := math.MaxInt8 / float64(max(slices.Max(v), -slices.Min(v), math.SmallestNonzeroFloat32))
	e := make(direction, len(v))
	for i, x := range v {
		e[i] = int8(math.Round(float64(x) * scale))
	}
	return e
}

// unit returns e at length 1.
func (e direction) unit() []float32 {
	v := make([]float32, len(e))
	for i, x := range e {
		v[i] = float32(x)
	}
	vec.Normalize(v)
	return v
}

// cosine returns the cosine between e and a vector of length 1.
func (e direction) cosine(unit []float32) float32 {
	var dot float32
	var square int32
	for i, x := range e {
		dot += float32(x) * unit[i]
		square += int32(x) * int32(x)
	}
	return dot / float32(math.Sqrt(float64(max(square, 1))))
}
