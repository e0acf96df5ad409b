package learner

import (
	"cmp"
	"context"
	"slices"

	"github.com/turnout/turnout/internal/encoder/vec"
)

// shortlist is how many options get a closer look. The right one is nearly
// always among them, and the cost of a message then hardly grows with the flow.
const shortlist = 8

// Evidence is how well a text fits an option.
type Evidence struct {
	Option    int
	texts     int     // how many the option was learnt from
	described float32 // the share of those that are keywords or from its description
	breadth   float32 // how unlike one another they are, from 0 to 1

	words, meaning float32 // the two parts of its machine's score
	centroid       float32 // the cosine with the mean of its texts
	nearest        float32 // the cosine with the nearest of them
}

// Score returns what the option's machine makes of the text: about 1 for one of
// its own samples, and about 0 for a text that is unlike them all.
func (e Evidence) Score() float32 { return e.words + e.meaning }

// Examine returns the evidence for the options that text fits best, the best first.
func (lr *Learner) Examine(ctx context.Context, l *Lesson, text string) ([]Evidence, error) {
	dim := l.dim()
	var meaning, place []float32
	if dim > 0 {
		text = lr.reader.respell(l, text)
		e, err := lr.reader.embed(ctx, text)
		if err != nil {
			return nil, err
		}
		meaning, place = e.meaning().unit(), l.place(e)
	}

	all := make([]Evidence, l.options())
	for i := range all {
		from, to := l.texts(i)
		all[i] = Evidence{
			Option:    i,
			texts:     to - from,
			described: l.described[i],
			meaning:   vec.Dot(row(l.planes, i, dim), place),
			centroid:  vec.Dot(row(l.centroids, i, dim), place),
			breadth:   l.breadths[i],
		}
	}
	for _, t := range l.weigh(countTerms(text)) {
		for j := l.firstWeight[t.feature]; j < l.firstWeight[t.feature+1]; j++ {
			all[l.owners[j]].words += l.wordWeights[j] * t.value
		}
	}

	all = slices.DeleteFunc(all, func(e Evidence) bool { return e.texts == 0 })
	slices.SortStableFunc(all, func(a, b Evidence) int {
		return cmp.Compare(b.Score()+b.centroid, a.Score()+a.centroid)
	})
	best := all[:min(len(all), shortlist)]
	for i, e := range best {
		for t, to := l.texts(e.Option); t < to && dim > 0; t++ {
			best[i].nearest = max(best[i].nearest, l.textWeights[t]*l.embedding(t).meaning().cosine(meaning))
		}
	}
	return best, nil
}
