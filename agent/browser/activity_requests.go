package browser

import (
	"net/http"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/turnout/turnout/internal/lazy"
)

// pollRepeats is how often an address is fetched between actions before it counts as polled.
const pollRepeats = 2

// analytics matches an address to which pages report what their visitors do.
var analytics = lazy.Compile(`(?i)analytics|telemetry|sentry|/(?:collect|track|beacon|metrics|rum|envelope|matomo\.php|api/event)/?$`)

// awaitedTypes are the requests that may change what a page says or does, unlike pictures and fonts.
var awaitedTypes = []network.ResourceType{"Document", "XHR", "Fetch", "Script", "Stylesheet"}

// trackRequests follows the requests whose answers may change what a page shows.
func (t *tab) trackRequests(s *session) {
	p, a := t.page, &t.page.activity
	on(s, network.RequestWillBeSent, func(e *network.EventRequestWillBeSent) { p.update(func() { t.request(s, e) }) })
	on(s, network.ResponseReceived, func(e *network.EventResponseReceived) {
		p.update(func() {
			if e.Type == "Document" && e.FrameID == t.mainID() {
				t.nextResponse, t.responseLoader = e.Response, e.LoaderID
			}
			if e.Response.MimeType == "text/event-stream" {
				delete(a.awaited, string(e.RequestID))
			}
			a.answered(e)
		})
	})
	on(s, network.LoadingFinished, func(e *network.EventLoadingFinished) { p.update(func() { delete(a.awaited, string(e.RequestID)) }) })
	on(s, network.LoadingFailed, func(e *network.EventLoadingFailed) {
		p.update(func() {
			delete(a.awaited, string(e.RequestID))
			if e.Type != "Document" {
				a.unanswered(e)
				return
			}
			t.loadError = e.ErrorText
			if e.Canceled && t.responseLoader == cdp.LoaderID(e.RequestID) && a.downloads == 0 {
				a.await(awaitedDownload, promiseLimit, errand{session: s.conn.root}) // a response that is not shown is often saved
			}
		})
	})
}

// request notes a request that has just started. The lock is held.
func (t *tab) request(s *session, e *network.EventRequestWillBeSent) {
	p, a := t.page, &t.page.activity
	if t != p.active || !slices.Contains(awaitedTypes, e.Type) {
		return
	}
	if e.Type == "Script" && e.LoaderID == "" {
		return // a worker's own script, whose end is not reported here
	}
	address, _, _ := strings.Cut(e.Request.URL, "?")
	if !a.acting {
		t.polled[address]++
		return
	}
	limit := fetchLimit
	switch method := e.Request.Method; {
	case t.polled[address] >= pollRepeats && e.Type != "Document" && !e.HasUserGesture:
		return
	case method != http.MethodGet && method != http.MethodHead && method != http.MethodOptions:
		if e.Type != "Document" && analytics.MatchString(address) {
			return // a dead button reports its click too
		}
		a.submitted, a.changed, limit = true, true, sendLimit
		if e.Type != "Document" && !a.navigated { // what a new page sends is its own affair
			a.failed.sent[e.RequestID] = address
		}
	}
	if e.Type != "Document" || limit == sendLimit {
		a.await(string(e.RequestID), limit, errand{session: s, frame: e.FrameID})
	}
}
