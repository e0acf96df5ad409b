package browser

import (
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
)

// Chromium tells a page that a shared worker's script is requested, with no loader, and never that it has arrived.
func TestAPagesScriptIsAwaitedAndAWorkersIsNot(t *testing.T) {
	for loader, want := range map[cdp.LoaderID]int{"page": 1, "": 0} {
		p := &Page{activity: activity{acting: true, awaited: map[string]errand{}}}
		p.active = &tab{page: p}
		p.active.request(nil, &network.EventRequestWillBeSent{Type: "Script", LoaderID: loader, Request: &network.Request{Method: "GET", URL: "/a.js"}})
		if got := len(p.activity.awaited); got != want {
			t.Errorf("with the loader %q, %d requests are awaited, want %d", loader, got, want)
		}
	}
}
