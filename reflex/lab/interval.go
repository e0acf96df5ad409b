package lab

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// minSeeds is the fewest on which a bootstrap's interval is about as wide as it should be.
	minSeeds = 10
	// minDiffering is the fewest seeds that, by all leaning one way, would beat a coin at 95%.
	minDiffering = 6
	// resamples place each end of an interval to within about 2% of its half-width.
	resamples = 5000
)

// An Interval holds the true value with 95% confidence.
type Interval struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// An Estimate is a mean over seeds.
type Estimate struct {
	Mean float64 `json:"mean"`
	// Interval is missing if the seeds are too few, or all alike and so say nothing of the spread.
	Interval *Interval `json:"interval,omitempty"`
	// Seeds is how many it rests on. With none, Mean is 0 and means nothing.
	Seeds int `json:"seeds"`
}

// A share is one seed's part in a mean: a sum, and how many things were summed.
// Seeds are what is resampled, as the drones of one mission share their fate.
type share struct{ sum, of float64 }

func (s share) plus(t share) share { return share{s.sum + t.sum, s.of + t.of} }
func (s share) mean() float64      { return s.sum / s.of }

// estimate returns the mean of some shares, of which none is empty. If the values
// cannot leave a range, bounds is that range.
func estimate(shares []share, bounds *Interval) Estimate {
	if len(shares) == 0 {
		return Estimate{}
	}
	var total share
	for _, s := range shares {
		total = total.plus(s)
	}
	e := Estimate{Mean: total.mean(), Seeds: len(shares)}
	switch {
	case len(shares) < minSeeds:
	case slices.ContainsFunc(shares, func(s share) bool { return s.mean() != shares[0].mean() }):
		e.Interval = bootstrap(shares)
	case bounds != nil:
		// So many seeds could be otherwise, and 1 sweep in 20 would still meet none of them.
		unseen := 1 - math.Pow(0.05, 1/float64(len(shares)))
		e.Interval = &Interval{e.Mean + unseen*(bounds.Low-e.Mean), e.Mean + unseen*(bounds.High-e.Mean)}
	}
	return e
}

// bootstrap returns the percentile interval, with its tails moved out as Student's t
// would have them, since the plain one is too narrow for a few dozen seeds.
func bootstrap(shares []share) *Interval {
	chance, means := rand.New(rand.NewPCG(1, 2)), make([]float64, resamples)
	for i := range means {
		var total share
		for range shares {
			total = total.plus(shares[chance.IntN(len(shares))])
		}
		means[i] = total.mean()
	}
	slices.Sort(means)
	freedom := float64(len(shares) - 1)
	t := 1.96 + 2.372/freedom + 2.823/(freedom*freedom) // the 97.5th percentile, as a series
	tail := int(resamples * math.Erfc(t*math.Sqrt((freedom+1)/freedom)/math.Sqrt2) / 2)
	return &Interval{means[tail], means[resamples-1-tail]}
}

// A Verdict is what a difference amounts to.
type Verdict string

// The verdicts.
const (
	Higher       Verdict = "higher"
	Lower        Verdict = "lower"
	NoDifference Verdict = "no_difference" // none that these seeds can tell from chance
	Identical    Verdict = "identical"     // on every seed
	TooFewSeeds  Verdict = "too_few_seeds"
)

// A Difference is a set-up's figure less the first set-up's, seed by seed.
type Difference struct {
	Estimate
	Verdict Verdict `json:"verdict" enum:"higher,lower,no_difference,identical,too_few_seeds"`
}

func difference(shares []share, bounds *Interval) *Difference {
	if bounds != nil {
		bounds = &Interval{bounds.Low - bounds.High, bounds.High - bounds.Low}
	}
	d, differing := &Difference{Estimate: estimate(shares, bounds)}, 0
	for _, s := range shares {
		if s.sum != 0 {
			differing++
		}
	}
	switch {
	case d.Seeds < minSeeds:
		d.Verdict = TooFewSeeds
	case differing == 0:
		d.Verdict = Identical
	case d.Interval != nil && d.Interval.Low <= 0 && d.Interval.High >= 0:
		d.Verdict = NoDifference
	case differing < minDiffering: // resampling a handful of like signs never shows the other
		d.Verdict, d.Interval = NoDifference, &Interval{min(d.Interval.Low, 0), max(d.Interval.High, 0)}
	case d.Mean > 0:
		d.Verdict = Higher
	default:
		d.Verdict = Lower
	}
	return d
}
