package local

import (
	"cmp"
	"context"
	"slices"

	"github.com/turnout/turnout/internal/encoder/vec"
)

// shortlist is how many options get a closer look. The right one is nearly
// always among them, and the cost of a message then hardly grows with the flow.
const shortlist = 8

// evidence is how well a text fits an option.
type evidence struct {
	option    int
	texts     int     // how many the option was learnt from
	described float32 // the share of those that are keywords or from its description
	breadth   float32 // how unlike one another they are, from 0 to 1

	words, meaning float32 // the two parts of its machine's score
	centroid       float32 // the cosine with the mean of its texts
	nearest        float32 // the cosine with the nearest of them
}

// examine returns the evidence for the options that text fits best.
func (d *Decider) examine(ctx context.Context, l *lesson, text string) ([]evidence, error) {
	dim := l.dim()
	var meaning, place []float32
	if dim > 0 {
		text = d.reader.respell(l, text)
		e, err := d.reader.embed(ctx, text)
		if err != nil {
			return nil, err
		}
		meaning, place = e.meaning().unit(), l.place(e)
	}

	all := make([]evidence, l.options())
	for i := range all {
		from, to := l.texts(i)
		all[i] = evidence{
			option:    i,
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

	all = slices.DeleteFunc(all, func(e evidence) bool { return e.texts == 0 })
	slices.SortStableFunc(all, func(a, b evidence) int {
		return cmp.Compare(b.words+b.meaning+b.centroid, a.words+a.meaning+a.centroid)
	})
	best := all[:min(len(all), shortlist)]
	for i, e := range best {
		for t, to := l.texts(e.option); t < to && dim > 0; t++ {
			best[i].nearest = max(best[i].nearest, l.textWeights[t]*l.embedding(t).meaning().cosine(meaning))
		}
	}
	return best, nil
}
