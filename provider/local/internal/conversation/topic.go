package conversation

import (
	"context"
	"slices"

	"github.com/turnout/turnout/provider/local/internal/learner"
)

// A reading is a text to judge by its topic.
type reading struct {
	text string
	// clauses, if set, has each option judged on those that it hears.
	clauses clauses
	// admits, if set, says which options may be meant at all.
	admits func(expectation) bool
}

// judgeTopic returns each option's probability of being what a text is about.
func (t turn) judgeTopic(ctx context.Context, r reading) ([]float64, error) {
	lesson, err := t.learner.LessonFor(ctx, t.Choice, r.text)
	if err != nil {
		return nil, err
	}
	examined, err := t.learner.Examine(ctx, lesson, r.text)
	if err != nil {
		return nil, err
	}

	var contenders []learner.Evidence
	// A plain no to the likeliest option is not a yes to the next, unless that one waits for the no.
	var rejected *expectation
	for rank, evidence := range examined {
		heard := r.clauses
		if evidence.Option != t.None {
			e := expect(t.Options[evidence.Option])
			if r.admits != nil && !r.admits(e) || rejected != nil && !e.negates(*rejected) {
				continue
			}
			heard = e.hear(r.clauses)
			if rank == 0 && len(heard) == 0 && r.clauses.isStatement() {
				rejected = &e
			}
		}
		switch len(heard) {
		case len(r.clauses):
			contenders = append(contenders, evidence)
		case 0:
		default:
			partial, err := t.learner.Examine(ctx, lesson, heard.text())
			if err != nil {
				return nil, err
			}
			isOther := func(other learner.Evidence) bool { return other.Option != evidence.Option }
			contenders = append(contenders, slices.DeleteFunc(partial, isOther)...)
		}
	}
	return lesson.Judge(contenders), nil
}
