package browser

import (
	"fmt"
	"maps"
	"net/http"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
)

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
