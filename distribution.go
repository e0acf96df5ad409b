package turnout

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// A Probability is how likely one outcome is.
type Probability struct {
	Outcome string
	P       float64
}

// A Distribution is the probabilities of a question's outcomes. In JSON it is
// an object, and keeps its order.
type Distribution []Probability

// Of returns the probability of an outcome, or 0 if it has none.
func (d Distribution) Of(outcome string) float64 {
	for _, p := range d {
		if p.Outcome == outcome {
			return p.P
		}
	}
	return 0
}

// Ranked returns a copy of d with the likeliest outcome first.
func (d Distribution) Ranked() Distribution {
	ranked := slices.Clone(d)
	slices.SortStableFunc(ranked, func(a, b Probability) int { return cmp.Compare(b.P, a.P) })
	return ranked
}

// confidence measures how far d is concentrated on the outcome at index pick,
// from 0 (no better than an even spread) to 1. Hosts disagree on the formula,
// so theirs is ignored and a threshold means the same on all of them.
func (d Distribution) confidence(kind Kind, pick int) float64 {
	n := float64(len(d))
	if n == 1 {
		return 1
	}
	c := (d[pick].P - 1/n) / (1 - 1/n)
	if kind == Score {
		// Doubt between neighbouring levels counts for less than doubt between distant ones.
		var spread, evenSpread float64
		for level, p := range d {
			spread += p.P * math.Abs(float64(level-pick))
			evenSpread += math.Abs(float64(level)-(n-1)/2) / n
		}
		c = 1 - spread/evenSpread
	}
	// Rounded, so that a confidence of exactly 0.7 on paper meets a threshold of 0.7.
	return max(0, math.Round(c*1e6)/1e6)
}

// MarshalJSON implements [json.Marshaler].
func (d Distribution) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, p := range d {
		if i > 0 {
			out = append(out, ',')
		}
		key, err := json.Marshal(p.Outcome)
		if err != nil {
			return nil, err
		}
		out = fmt.Appendf(out, "%s:%v", key, p.P)
	}
	return append(out, '}'), nil
}

// UnmarshalJSON implements [json.Unmarshaler].
func (d *Distribution) UnmarshalJSON(data []byte) error {
	*d = nil
	dec := json.NewDecoder(bytes.NewReader(data))
	open, err := dec.Token()
	if err != nil || open == nil {
		return err
	}
	if open != json.Delim('{') {
		return errors.New("probabilities must be an object")
	}
	for dec.More() {
		key, err := dec.Token()
		if err != nil {
			return err
		}
		var p *float64
		if err := dec.Decode(&p); err != nil || p == nil {
			return fmt.Errorf("the probability of %q is not a number", key)
		}
		*d = append(*d, Probability{Outcome: fmt.Sprint(key), P: *p})
	}
	return nil
}
