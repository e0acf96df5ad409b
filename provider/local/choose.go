package local

import (
	"context"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
)

// choose returns the probability of each of c's options.
func (d *Decider) choose(ctx context.Context, c choice) ([]float64, error) {
	kind := bareKind(c.subject)
	if kind == notBare {
		p, err := d.judge(ctx, c, c.subject, splitClauses(c.subject))
		return settle(p, c.none), err
	}

	// Take the first reading that more likely than not fits an option.
	for _, reading := range c.readBare(kind) {
		p, err := d.judge(ctx, c, reading, nil)
		if err != nil || floats.Sum(p) > 0.5 {
			return settle(p, c.none), err
		}
	}
	return settle(make([]float64, len(c.options)), c.none), nil
}

// judge returns each option's probability of being what text means. Given the
// text's clauses, it judges each option on those that could mean it.
func (d *Decider) judge(ctx context.Context, c choice, text string, clauses []clause) ([]float64, error) {
	r := d.reader
	if r != nil && !r.reads(text) {
		r = nil
	}
	l, err := d.lesson(ctx, c, r)
	if err != nil {
		return nil, err
	}
	examined, err := d.examine(ctx, l, text)
	if err != nil {
		return nil, err
	}

	var contenders []evidence
	for _, e := range examined {
		heard := clauses
		if e.option != c.none {
			heard = expect(c.options[e.option]).hear(clauses)
		}
		if len(heard) == len(clauses) {
			contenders = append(contenders, e)
		} else if len(heard) > 0 {
			partial, err := d.examine(ctx, l, joinClauses(heard))
			if err != nil {
				return nil, err
			}
			contenders = append(contenders, slices.DeleteFunc(partial, func(other evidence) bool { return other.option != e.option })...)
		}
	}
	return l.calibration().judge(contenders, len(c.options)), nil
}

func joinClauses(clauses []clause) string {
	texts := make([]string, len(clauses))
	for i, c := range clauses {
		texts[i] = c.text
	}
	return strings.Join(texts, " ")
}

func (l *lesson) calibration() *calibration {
	if l.dim() == 0 {
		return &wordsAlone
	}
	return &withMeaning
}
