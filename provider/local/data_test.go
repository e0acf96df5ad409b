package local

import (
	"os"
	"testing"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/hub"
	"github.com/turnout/turnout/provider/local/internal/fixture"
	"github.com/turnout/turnout/provider/local/internal/learner"
)

const stay = fixture.Stay

var described, turn, must = fixture.Option, fixture.Question, fixture.Must

func ask(t testing.TB, d *Decider, q turnout.Question) turnout.Answer {
	t.Helper()
	record, err := turnout.Ask(t.Context(), d, turnout.Request{Questions: []turnout.Question{q}})
	if err != nil {
		t.Error(err)
	}
	return record.Answer(q.ID)
}

// open returns the default model, keeping its lessons in dir.
func open(t testing.TB, dir string) *Decider {
	t.Helper()
	r, err := learner.OpenReader(t.Context(), "", hub.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, r.Close()) })
	return newDecider("local", r.Name(), r, Options{CacheDir: dir})
}

// noCache is a cache folder that cannot be made, so that lessons stay in memory.
const noCache = os.DevNull

func defaultFolder(t testing.TB) string {
	t.Helper()
	dir, err := hub.Fetch(t.Context(), hub.Default, hub.Options{})
	must(t, err)
	return dir
}
