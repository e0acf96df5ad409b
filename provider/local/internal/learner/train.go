package learner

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

// learn studies c's options. It reads them for meaning as well as words if it
// is given a reader that can.
func (lr *Learner) learn(ctx context.Context, c Choice, r *Reader) (*Lesson, error) {
	l := &Lesson{firstText: []uint32{0}, described: make([]float32, len(c.Options)), breadths: make([]float32, len(c.Options))}
	var texts []string
	var counts [][]term
	for i := range c.Options {
		samples := c.Samples(i)
		for _, s := range samples {
			if s.described {
				l.described[i] += 1 / float32(len(samples))
			}
			texts = append(texts, s.Text)
			counts = append(counts, slices.Clone(countTerms(s.Text)))
			l.textWeights = append(l.textWeights, s.Weight)
		}
		l.firstText = append(l.firstText, uint32(len(texts)))
	}
	l.vocabulary = newVocabulary(counts)
	points := make([]point, len(texts))
	for i := range points {
		points[i] = point{words: l.weigh(counts[i]), weight: l.textWeights[i]}
	}

	if r != nil && r.Reads(texts...) {
		if err := lr.embed(ctx, c, l, texts); err != nil {
			return nil, err
		}
		for i := range points {
			points[i].meaning = l.place(l.embedding(i))
		}
	}
	return l, l.train(ctx, points)
}

// embed gives l the embeddings of its texts, and room for what is learnt from them.
func (lr *Learner) embed(ctx context.Context, c Choice, l *Lesson, texts []string) error {
	for _, text := range texts {
		l.textKeys = append(l.textKeys, textKey(text))
	}
	embeddings := lr.reader.recall(l.textKeys)
	if c.recurs() {
		lr.disk.recall(l.textKeys, embeddings)
	}
	if err := lr.reader.fill(ctx, texts, embeddings, lr.progress); err != nil {
		return err
	}
	l.embeddings = slices.Concat(embeddings...)

	dim := lr.reader.encoder.Dim()
	l.usual = make([]float32, dim)
	for _, e := range embeddings {
		vec.Axpy(1/float32(len(embeddings)), e.phrasing().unit(), l.usual)
	}
	l.planes = make([]float32, l.options()*dim)
	l.centroids = make([]float32, l.options()*dim)
	return nil
}

// train fits every option's machine and centroid, on all cores.
func (l *Lesson) train(ctx context.Context, points []point) error {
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
	return 1 - vec.Normalize(dst)/total
}

// index files the options' word weights by feature, so that scoring a text
// touches only the features that it has.
func (l *Lesson) index(weights [][]term) {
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
