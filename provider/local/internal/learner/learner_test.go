package learner

import (
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hub"
	"github.com/turnout/turnout/provider/local/internal/fixture"
)

var described, must = fixture.Option, fixture.Must

// open returns a learner with the default encoder, which keeps its lessons in dir.
func open(t testing.TB, dir string) *Learner {
	t.Helper()
	r, err := OpenReader(t.Context(), "", hub.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, r.Close()) })
	return New(r, r.Name(), hub.Options{CacheDir: dir})
}

// among returns a choice of the options or none of them.
func among(options ...turnout.Option) Choice {
	return Choice{Options: fixture.Question(options, "", "").Options, None: len(options)}
}

// judge returns each option's probability of being what text is about.
func judge(t testing.TB, lr *Learner, c Choice, text string) []float64 {
	t.Helper()
	l, err := lr.LessonFor(t.Context(), c, text)
	must(t, err)
	contenders, err := lr.Examine(t.Context(), l, text)
	must(t, err)
	return Settle(l.Judge(contenders), c.None)
}
