package browser_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
)

// A page can be observed and acted on by hand. [agent.Run] does the same in a loop.
func Example() {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><label>Name <input></label><button>Save</button>`)
	}))
	defer site.Close()

	ctx := context.Background()
	chromium, err := browser.Launch(ctx, browser.Options{})
	if err != nil {
		panic(err)
	}
	defer chromium.Close()
	page, err := chromium.Open(ctx, site.URL, browser.PageOptions{})
	if err != nil {
		panic(err)
	}
	defer page.Close()

	view, err := page.Observe(ctx)
	if err != nil {
		panic(err)
	}
	name, save := view.Controls[0], view.Controls[1]
	for _, action := range []agent.Action{{Verb: agent.Type, Target: name, Value: "Ada"}, {Verb: agent.Click, Target: save}} {
		effect, err := page.Act(ctx, action)
		if err != nil {
			panic(err)
		}
		fmt.Printf("%s: changed %t\n", action, effect.Changed)
	}
	// Output:
	// type “Ada” into textbox “Name”: changed true
	// click button “Save”: changed false
}
