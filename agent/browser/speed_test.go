package browser_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/browsertest"
)

// BenchmarkStep times a look, a click on the first control, and the wait for its effects.
func BenchmarkStep(b *testing.B) {
	var links strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&links, `<li><a href="/large?%d">Entry %d</a>`, i, i)
	}
	site := browsertest.Serve(b, map[string]string{
		"/inpage": `<button onclick="n.innerText++">More</button><p id=n>0`,
		"/small":  `<a href=/small>Again</a>`,
		"/large":  "<ul>" + links.String(),
	})
	for _, name := range []string{"inpage", "small", "large"} {
		b.Run(name, func(b *testing.B) {
			page := browsertest.Open(b, site+"/"+name, browser.PageOptions{})
			for b.Loop() {
				view, err := page.Observe(b.Context())
				if err != nil {
					b.Fatal(err)
				}
				first := view.Controls[0]
				if !first.Can(agent.Click) {
					first = view.Controls[1]
				}
				if effect, err := page.Act(b.Context(), agent.Action{Verb: agent.Click, Target: first}); err != nil || !effect.Changed {
					b.Fatal(effect, err)
				}
			}
		})
	}
}
