package browser_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/browsertest"
)

// A driver works a page by the names of its controls.
type driver struct {
	*testing.T
	page *browser.Page
}

func drive(t *testing.T, html string) driver {
	t.Helper()
	return driveURL(t, browsertest.Serve(t, map[string]string{"/": html, "/next": "<title>Next</title><p>The next page"}))
}

func driveURL(t *testing.T, url string) driver {
	t.Helper()
	return driver{t, browsertest.Open(t, url, browser.PageOptions{DownloadDir: t.TempDir()})}
}

func (d driver) view() agent.View {
	d.Helper()
	view, err := d.page.Observe(d.Context())
	if err != nil {
		d.Fatal(err)
	}
	return view
}

// find returns the first control that can do verb and whose description has the given words.
func (d driver) find(verb agent.Verb, words string) agent.Control {
	d.Helper()
	view := d.view()
	i := slices.IndexFunc(view.Controls, func(c agent.Control) bool { return c.Can(verb) && strings.Contains(c.String(), words) })
	if i < 0 {
		d.Fatalf("nothing to %s has %q, among %v", verb, words, view.Controls)
	}
	return view.Controls[i]
}

func (d driver) act(a agent.Action) agent.Effect {
	d.Helper()
	effect, err := d.page.Act(d.Context(), a)
	if err != nil {
		d.Fatalf("%s: %v", a, err)
	}
	return effect
}

func (d driver) try(verb agent.Verb, words string, value ...string) agent.Effect {
	d.Helper()
	return d.act(agent.Action{Verb: verb, Target: d.find(verb, words), Value: strings.Join(value, "")})
}

// do is try for an action that must work and change something.
func (d driver) do(verb agent.Verb, words string, value ...string) agent.Effect {
	d.Helper()
	effect := d.try(verb, words, value...)
	if effect.Problem != "" || !effect.Changed {
		d.Fatalf("%s %q: %+v", verb, words, effect)
	}
	return effect
}

func (d driver) shows(text string) {
	d.Helper()
	if got := d.view().Text; !strings.Contains(got, text) {
		d.Errorf("the page does not show %q:\n%s", text, got)
	}
}

func (d driver) lacks(text string) {
	d.Helper()
	view := d.view()
	if strings.Contains(view.Text, text) || slices.ContainsFunc(view.Controls, func(c agent.Control) bool { return strings.Contains(c.Name, text) }) {
		d.Errorf("the page shows %q:\n%s\n%v", text, view.Text, view.Controls)
	}
}

func (d driver) undo(effect agent.Effect) {
	d.Helper()
	if effect.Undo == nil {
		d.Fatal("it cannot be undone")
	}
	if err := effect.Undo(d.Context()); err != nil {
		d.Fatal(err)
	}
}

// said is a place on a page, and a function that writes to it.
const said = `<p id=out></p><script>function say(text) { out.append(text + ";") }</script>`
