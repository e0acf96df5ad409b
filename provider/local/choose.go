package local

import (
	"context"
	"slices"
)

// choose returns the probability of each of c's options.
func (d *Decider) choose(ctx context.Context, c choice) ([]float64, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	p, err := d.interpret(ctx, c)
	if err != nil {
		return nil, err
	}
	return settle(p, c.none), nil
}

// interpret reads the subject in the light of what it replies to.
func (d *Decider) interpret(ctx context.Context, c choice) ([]float64, error) {
	asked := readPrompt(c.replyTo)
	if kind := bareKind(c.subject); kind != notBare {
		return d.readBare(ctx, c, asked, kind)
	}
	if asked.kind != openPrompt && c.needsCues() {
		return d.readAnswer(ctx, c, asked)
	}
	return d.judge(ctx, c, reading{text: c.subject, clauses: splitClauses(c.subject)})
}

// A reading is what the subject is taken to say.
type reading struct {
	text string
	// clauses, if set, has each option judged on those that could mean it.
	clauses []clause
	// admits, if set, says which options may be meant at all.
	admits func(expectation) bool
}

// judge returns each option's probability of being what is meant.
func (d *Decider) judge(ctx context.Context, c choice, meant reading) ([]float64, error) {
	r := d.reader
	if r != nil && !r.reads(meant.text) {
		r = nil
	}
	l, err := d.lesson(ctx, c, r)
	if err != nil {
		return nil, err
	}
	examined, err := d.examine(ctx, l, meant.text)
	if err != nil {
		return nil, err
	}

	var contenders []evidence
	var spurned *expectation // the option that the text is most about, if it says no to it
	for i, e := range examined {
		heard := meant.clauses
		if e.option != c.none {
			expected := expect(c.options[e.option])
			if meant.admits != nil && !meant.admits(expected) || spurned != nil && !expected.negates(*spurned) {
				continue
			}
			heard = expected.hear(meant.clauses)
			if i == 0 && len(heard) == 0 && isStatement(meant.clauses) {
				spurned = &expected
			}
		}
		if len(heard) == len(meant.clauses) {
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

func (l *lesson) calibration() *calibration {
	if l.dim() == 0 {
		return &wordsAlone
	}
	return &withMeaning
}
