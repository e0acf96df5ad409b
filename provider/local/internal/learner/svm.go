package learner

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/turnout/turnout/internal/encoder/vec"
)

// Each option gets a linear support vector machine with no bias: the shortest
// weights that score its own texts at their weight or more, and other options'
// texts at rivalScore or less. A text that is unlike them all scores near 0.
const (
	rivalScore = 0.3  // leaves room for what options have in common
	slack      = 0.25 // the price of long weights, against squared errors
	wordShare  = 0.3  // of the similarity of two texts; the rest is their meaning

	tolerance = 0.02 // errors in score that are not worth another sweep
	maxSweeps = 30
	// Few rivals' texts matter to an option, so each round admits only those
	// that it scores worst: as many as it has texts of its own, plus newRivals.
	newRivals = 200
	maxRounds = 4
)

// A point is a text as the machines see it.
type point struct {
	meaning []float32 // of length 1, or empty
	words   []term
	weight  float32
}

// A machine scores points for one option. It is reused from option to option.
type machine struct {
	meaning   []float32
	words     []float32
	wordShare float32
}

func newMachine(dim, features int) *machine {
	m := &machine{make([]float32, dim), make([]float32, features), wordShare}
	if dim == 0 {
		m.wordShare = 1
	}
	return m
}

func (m *machine) score(p point) float32 {
	var score float32
	for _, t := range p.words {
		score += m.words[t.feature] * t.value
	}
	return score + vec.Dot(m.meaning, p.meaning)
}

func (m *machine) add(amount float32, p point) {
	vec.Axpy(amount*(1-m.wordShare), p.meaning, m.meaning)
	for _, t := range p.words {
		m.words[t.feature] += amount * m.wordShare * t.value
	}
}

// A constraint asks that sign × (a point's score − target) be positive.
type constraint struct {
	point        int
	sign, target float32
	pull         float32 // the dual variable: how much of the point is in the weights
}

// train fits m to the option whose texts are points[from:to].
func (m *machine) train(points []point, from, to int) {
	clear(m.meaning)
	clear(m.words)
	var constraints []constraint
	admitted := make([]bool, len(points))
	for i := from; i < to; i++ {
		constraints = append(constraints, constraint{point: i, sign: 1, target: points[i].weight})
		admitted[i] = true
	}
	m.solve(points, constraints)

	scores := make([]float32, len(points))
	for range maxRounds {
		var rivals []int
		for i, p := range points {
			if admitted[i] {
				continue
			}
			if scores[i] = m.score(p); scores[i] > rivalScore+tolerance {
				rivals = append(rivals, i)
			}
		}
		if len(rivals) == 0 {
			return
		}
		slices.SortFunc(rivals, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
		for _, i := range rivals[:min(len(rivals), to-from+newRivals)] {
			constraints = append(constraints, constraint{point: i, sign: -1, target: rivalScore})
			admitted[i] = true
		}
		m.solve(points, constraints)
	}
}

// solve runs dual coordinate descent (Hsieh et al., 2008) on points of length 1 or less.
func (m *machine) solve(points []point, constraints []constraint) {
	order := rand.New(rand.NewPCG(1, 1))
	for range maxSweeps {
		order.Shuffle(len(constraints), func(i, j int) { constraints[i], constraints[j] = constraints[j], constraints[i] })
		var largest float64
		for i := range constraints {
			c := &constraints[i]
			gradient := c.sign*(m.score(points[c.point])-c.target) + slack*c.pull
			if step := max(-gradient/(1+slack), -c.pull); step != 0 {
				c.pull += step
				m.add(c.sign*step, points[c.point])
				largest = max(largest, math.Abs(float64(step)))
			}
		}
		if largest < tolerance {
			return
		}
	}
}
