package local

import (
	"context"
	_ "embed"
	"strings"
	"sync"

	"github.com/turnout/turnout"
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
	tones
)

// toneSharpness turns the machines' scores into logits.
const toneSharpness = 4

//go:embed replies.txt
var repliesText string

// replies has an option for each tone. It is learnt like any other choice, so it suits any encoder.
var replies = sync.OnceValue(func() choice {
	c := choice{none: int(toneOther)}
	for _, section := range strings.Split(repliesText, "\n[")[1:] {
		id, texts, _ := strings.Cut(section, "]")
		examples := strings.FieldsFunc(texts, func(r rune) bool { return r == '|' || r == '\n' })
		c.options = append(c.options, turnout.Option{ID: id, Examples: turnout.NewExamples(examples...)})
	}
	return c
})

// tone returns the probability of each tone.
func (d *Decider) tone(ctx context.Context, text string) ([]float64, error) {
	l, err := d.lesson(ctx, replies(), d.reader)
	if err != nil {
		return nil, err
	}
	examined, err := d.examine(ctx, l, text)
	if err != nil {
		return nil, err
	}
	p := make([]float64, tones)
	for _, e := range examined {
		p[e.option] = toneSharpness * float64(e.words+e.meaning)
	}
	softmax(p)
	return p, nil
}
