package conversation

import (
	"context"
	_ "embed"
	"strings"
	"sync"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/local/internal/learner"
)

// A tone is what an answer amounts to, judged only by the answers that it resembles.
type tone int

// These are the sections of replies.txt, in order.
const (
	toneOther tone = iota
	toneWilling
	toneGood
	toneUnwilling
	toneBad
	toneUndecided
	toneCount
)

// toneSharpness turns the machines' scores into logits.
const toneSharpness = 4

//go:embed replies.txt
var repliesText string

// replies has an option for each tone. It is learnt like any other choice, so it suits any encoder.
var replies = sync.OnceValue(func() learner.Choice {
	c := learner.Choice{None: int(toneOther)}
	for _, section := range strings.Split(repliesText, "\n[")[1:] {
		id, texts, _ := strings.Cut(section, "]")
		examples := strings.FieldsFunc(texts, func(r rune) bool { return r == '|' || r == '\n' })
		c.Options = append(c.Options, turnout.Option{ID: id, Examples: turnout.NewExamples(examples...)})
	}
	return c
})

// judgeTone returns the probability of each tone.
func judgeTone(ctx context.Context, l *learner.Learner, text string) ([]float64, error) {
	lesson, err := l.Lesson(ctx, replies())
	if err != nil {
		return nil, err
	}
	examined, err := l.Examine(ctx, lesson, text)
	if err != nil {
		return nil, err
	}
	p := make([]float64, toneCount)
	for _, e := range examined {
		p[e.Option] = toneSharpness * float64(e.Score())
	}
	learner.Softmax(p)
	return p, nil
}

// forTone returns the text to judge for tone: the clauses as written or, if they
// have a negative that denies nothing but would sound unwilling, as reworded.
func (cs clauses) forTone(written string) string {
	if !cs.some(func(c clause) bool { return c.reworded }) {
		return written
	}
	words := make([]string, len(cs))
	for i, c := range cs {
		words[i] = c.words
	}
	return strings.Join(words, ", ")
}

// sounds returns how far the answer's tone is for and against what was asked.
func (a answer) sounds() (pro, con float64) {
	willing, unwilling, good, bad := a.tone[toneWilling], a.tone[toneUnwilling], a.tone[toneGood], a.tone[toneBad]
	switch a.asked.kind {
	case offer:
		return willing + good/2, unwilling + bad/2
	case check:
		return good + willing/2, bad + unwilling/2
	case instruction:
		return good, bad + unwilling/2
	case lastCall: // "all good" and "no need" both end the conversation
		return 0, good + willing + unwilling
	default: // neither answer is the welcome one
		return 0, 0
	}
}
