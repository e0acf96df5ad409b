package browser

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
)

// How long each thing that an action starts is waited for.
const (
	promiseLimit  = time.Second      // a navigation or a tab that was asked for starts at once, or was refused
	fetchLimit    = 3 * time.Second  // a read that takes longer is most likely a long poll
	sendLimit     = 15 * time.Second // the answer to a submission says whether it worked
	loadLimit     = replyLimit       // for a tab's next document
	downloadLimit = 2 * time.Minute
)

// pollRepeats is how often an address is fetched between actions before it counts as polled.
const pollRepeats = 2

// analytics matches an address to which pages report what their visitors do.
var analytics = regexp.MustCompile(`(?i)analytics|telemetry|sentry|/(?:collect|track|beacon|metrics|rum|envelope|matomo\.php|api/event)/?$`)

// An activity is what the browser has reported since the last action. The
// page's lock guards it.
type activity struct {
	acting  bool
	gesture gesture
	// awaited is what the action started and has not finished, by the ID of its
	// request, frame or download.
	awaited map[string]errand
	started int // how many errands there have been

	changed, submitted, navigated bool
	downloads                     int
	problem                       string
	notes, files, alerts          []string
	failed                        failures
	chooser                       *chooser
	dragged                       *input.DragData
}

// An errand is one thing that an action waits for.
type errand struct {
	session *session
	frame   cdp.FrameID
	until   time.Time
	overdue string // the note to make if it does not finish
}

// The errands that have no ID yet.
const (
	awaitedTab      = "tab"
	awaitedDownload = "download"
)

// await has the action under way, if any, wait for something. The lock is held.
func (a *activity) await(id string, limit time.Duration, e errand) {
	if a.acting {
		e.until = time.Now().Add(limit)
		a.awaited[id] = e
		a.started++
	}
}

// busy reports whether there is still something to wait for. The lock is held.
func (a *activity) busy() bool {
	for id, e := range a.awaited {
		left := time.Until(e.until)
		if left <= 0 && e.overdue != "" {
			a.notes = append(a.notes, e.overdue)
		}
		if left <= 0 || e.session.life.Err() != nil {
			delete(a.awaited, id)
		}
	}
	return len(a.awaited) > 0
}

// finishErrands waits for what the action has started.
func (p *Page) finishErrands(ctx context.Context) error {
	const recheck = 100 * time.Millisecond // no event marks the passing of a limit
	for {
		done, err := p.until(ctx, recheck, func() bool { return p.active.dialog != nil || !p.activity.busy() })
		if done || err != nil {
			return err
		}
	}
}

// trackNavigation follows the documents that a session loads.
func (t *tab) trackNavigation(s *session) {
	p, a := t.page, &t.page.activity
	arrived := func(id cdp.FrameID) { p.update(func() { delete(a.awaited, string(id)) }) }
	on(s, page.FrameRequestedNavigation, func(e *page.EventFrameRequestedNavigation) {
		if e.Disposition == "currentTab" {
			p.update(func() { a.await(string(e.FrameID), promiseLimit, errand{session: s}) })
		}
	})
	on(s, page.FrameStartedNavigating, func(e *page.EventFrameStartedNavigating) {
		limit := fetchLimit
		if e.FrameID == t.mainID() {
			limit = loadLimit
		}
		p.update(func() { a.await(string(e.FrameID), limit, errand{session: s}) })
	})
	on(s, page.WindowOpen, func(e *page.EventWindowOpen) {
		p.update(func() {
			t.opening = e.URL
			a.await(awaitedTab, promiseLimit, errand{session: s})
		})
	})
	on(s, page.FrameNavigated, func(e *page.EventFrameNavigated) { p.update(func() { t.commit(e.Frame) }) })
	on(s, page.NavigatedWithinDocument, func(e *page.EventNavigatedWithinDocument) {
		p.update(func() {
			if e.FrameID == t.mainID() && e.URL != t.url {
				t.url, a.changed, a.navigated = e.URL, true, true
			}
		})
		arrived(e.FrameID)
	})
	on(s, page.FrameStoppedLoading, func(e *page.EventFrameStoppedLoading) { arrived(e.FrameID) })
	on(s, page.FrameDetached, func(e *page.EventFrameDetached) { arrived(e.FrameID) })
}

// commit notes that a frame has a new document. The lock is held.
func (t *tab) commit(f *cdp.Frame) {
	a := &t.page.activity
	maps.DeleteFunc(a.awaited, func(id string, e errand) bool { return id == string(f.ID) || e.frame == f.ID })
	if f.ID != t.mainID() {
		a.changed = a.changed || f.ID == t.touched
		return
	}
	clear(t.polled)
	t.url, t.unreachable = f.URL+f.URLFragment, f.UnreachableURL != ""
	if t.unreachable {
		t.url = f.UnreachableURL
	}
	if t.response = nil; t.responseLoader == f.LoaderID {
		t.response = t.nextResponse
	}
	if t == t.page.active {
		a.changed, a.navigated, a.failed.thrown = true, true, ""
		if t.unreachable {
			a.problem = t.fault()
		}
	}
}

// fault says what is wrong with the tab's document as a whole, if anything. The lock is held.
func (t *tab) fault() string {
	switch {
	case t.response != nil && t.response.Status >= http.StatusBadRequest:
		return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", t.response.Status, http.StatusText(int(t.response.Status))))
	case t.unreachable:
		return fmt.Sprintf("%s could not be loaded: %s", t.url, t.loadError)
	}
	return ""
}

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
	if t != p.active || e.Type != "Document" && e.Type != "XHR" && e.Type != "Fetch" && e.Type != "Script" && e.Type != "Stylesheet" {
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
