package local

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/turnout/turnout/internal/encoder/vec"
)

// minWordWeight is the least weight worth keeping. Smaller ones would
// swell a lesson, and barely move a score.
const minWordWeight = 0.002

// A text's phrasing counts for nothing in a lesson of fewTexts, and for up to
// phrasingWeight of its meaning in a large one.
const phrasingWeight, fewTexts = 0.6, 100

// A lesson is all that was learnt about one set of options. It is immutable,
// and made of flat slices so that it loads without being decoded.
type lesson struct {
	// Option i was learnt from the texts firstText[i] up to firstText[i+1].
	firstText   []uint32
	textWeights []float32
	described   []float32 // for each option, the share of its texts that describe messages
	breadths    []float32 // for each option, 1 less the length of its mean embedding

	// These are empty in a lesson of words alone.
	textKeys   []uint64
	embeddings []int8    // a row for each text
	usual      []float32 // the mean of the texts' phrasing
	planes     []float32 // a row for each option: its machine's weights
	centroids  []float32 // a row for each option

	vocabulary
	// Feature f counts towards owners[j] by wordWeights[j], for each j from
	// firstWeight[f] up to firstWeight[f+1].
	firstWeight []uint32
	owners      []uint16
	wordWeights []float32
}

func (l *lesson) options() int { return len(l.firstText) - 1 }

// dim is the length of an embedding, or 0 in a lesson of words alone.
func (l *lesson) dim() int { return len(l.planes) / l.options() }

func (l *lesson) texts(option int) (from, to int) {
	return int(l.firstText[option]), int(l.firstText[option+1])
}

func (l *lesson) embedding(text int) embedding { return row(l.embeddings, text, 2*l.dim()) }

// place returns where the machines see a text: at its meaning, moved by what is
// unusual in its phrasing. That tells "what is my rate" from "change my rate",
// but only once there are enough texts to show what is usual.
func (l *lesson) place(e embedding) []float32 {
	at, unusual := e.meaning().unit(), e.phrasing().unit()
	vec.Axpy(-1, l.usual, unusual)
	normalize(unusual)
	if texts := float32(len(l.textKeys)); texts > fewTexts {
		vec.Axpy(phrasingWeight*(1-fewTexts/texts), unusual, at)
		normalize(at)
	}
	return at
}

func row[T any](rows []T, i, dim int) []T { return rows[i*dim : (i+1)*dim] }

// learn studies c's options. It reads them for meaning as well as words if it
// is given a reader that can.
func (d *Decider) learn(ctx context.Context, c choice, r *reader) (*lesson, error) {
	l := &lesson{firstText: []uint32{0}, described: make([]float32, len(c.options)), breadths: make([]float32, len(c.options))}
	var texts []string
	var counts [][]term
	for i := range c.options {
		samples := c.samples(i)
		for _, s := range samples {
			if s.described {
				l.described[i] += 1 / float32(len(samples))
			}
			texts = append(texts, s.text)
			counts = append(counts, slices.Clone(countTerms(s.text)))
			l.textWeights = append(l.textWeights, s.weight)
		}
		l.firstText = append(l.firstText, uint32(len(texts)))
	}
	l.vocabulary = newVocabulary(counts)
	points := make([]point, len(texts))
	for i := range points {
		points[i] = point{words: l.weigh(counts[i]), weight: l.textWeights[i]}
	}

	if r != nil && r.reads(texts...) {
		for _, text := range texts {
			l.textKeys = append(l.textKeys, textKey(text))
		}
		embeddings := r.recall(l.textKeys)
		if c.recurs() {
			d.disk.recall(l.textKeys, embeddings)
		}
		if err := r.fill(ctx, texts, embeddings, d.progress); err != nil {
			return nil, err
		}
		l.embeddings = slices.Concat(embeddings...)
		l.usual = make([]float32, r.encoder.Dim())
		for _, e := range embeddings {
			vec.Axpy(1/float32(len(embeddings)), e.phrasing().unit(), l.usual)
		}
		for i, e := range embeddings {
			points[i].meaning = l.place(e)
		}
		l.planes = make([]float32, l.options()*r.encoder.Dim())
		l.centroids = make([]float32, len(l.planes))
	}
	return l, l.train(ctx, points)
}

// train fits every option's machine and centroid, on all cores.
func (l *lesson) train(ctx context.Context, points []point) error {
	dim := l.dim()
	weights := make([][]term, l.options())
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			m := newMachine(dim, len(l.features))
			for i := int(next.Add(1) - 1); i < l.options() && ctx.Err() == nil; i = int(next.Add(1) - 1) {
				from, to := l.texts(i)
				m.train(points, from, to)
				copy(row(l.planes, i, dim), m.meaning)
				for feature, w := range m.words {
					if max(w, -w) >= minWordWeight {
						weights[i] = append(weights[i], term{uint32(feature), w})
					}
				}
				if dim > 0 && from < to {
					l.breadths[i] = centroid(row(l.centroids, i, dim), points[from:to])
				}
			}
		})
	}
	workers.Wait()
	l.index(weights)
	return ctx.Err()
}

// centroid sets dst to the direction of the points' mean, and returns their breadth.
func centroid(dst []float32, points []point) (breadth float32) {
	var total float32
	for _, p := range points {
		vec.Axpy(p.weight, p.meaning, dst)
		total += p.weight
	}
	return 1 - normalize(dst)/total
}

// index files the options' word weights by feature, so that scoring a text
// touches only the features that it has.
func (l *lesson) index(weights [][]term) {
	l.firstWeight = make([]uint32, len(l.features)+1)
	for _, terms := range weights {
		for _, t := range terms {
			l.firstWeight[t.feature+1]++
		}
	}
	for f := range l.features {
		l.firstWeight[f+1] += l.firstWeight[f]
	}
	l.owners = make([]uint16, l.firstWeight[len(l.features)])
	l.wordWeights = make([]float32, len(l.owners))
	free := slices.Clone(l.firstWeight)
	for option, terms := range weights {
		for _, t := range terms {
			l.owners[free[t.feature]], l.wordWeights[free[t.feature]] = uint16(option), t.value
			free[t.feature]++
		}
	}
}
