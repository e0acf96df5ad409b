package browser

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/netguard"
)

// destination returns the address that an action plainly leads to, if any.
func destination(a agent.Action) string {
	switch a.Verb {
	case agent.Go:
		return strings.TrimSpace(a.Value)
	case agent.Click, agent.DoubleClick:
		if !slices.Contains([]string{"javascript", "blob", "data"}, scheme(a.Target.URL)) { // a page's own scripts and downloads
			return a.Target.URL
		}
	}
	return ""
}

func scheme(address string) string {
	name, _, _ := strings.Cut(address, ":")
	return strings.ToLower(name)
}

// isInternal reports whether address is one of this machine's files or the
// browser's own pages. Chromium keeps pages from them, but would obey us.
func isInternal(address string) bool {
	switch name := scheme(address); name {
	case "file", "filesystem", "view-source", "devtools", "edge", "javascript", "blob", "data":
		return true
	case "about":
		return !strings.HasPrefix(address, "about:blank") && !strings.HasPrefix(address, "about:srcdoc")
	default:
		return strings.HasPrefix(name, "chrome") && strings.Contains(address, ":")
	}
}

func (p *Page) takeRefusal() (refusal error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	refusal, p.refusal = p.refusal, nil
	return refusal
}

// trackAddresses tells the guard who asks for what, and records what fails and why.
func (p *Page) trackAddresses(s *session) {
	open := map[network.RequestID]*network.EventRequestWillBeSent{} // handlers run one at a time
	on(s, network.RequestWillBeSent, func(e *network.EventRequestWillBeSent) {
		open[e.RequestID] = e
		p.guard.Refer(referrer(e), e.Request.URL)
	})
	on(s, network.WebSocketCreated, func(e *network.EventWebSocketCreated) {
		if e.Initiator != nil && e.Initiator.Stack != nil && len(e.Initiator.Stack.CallFrames) > 0 && s.target.Type == "page" {
			p.guard.Refer(e.Initiator.Stack.CallFrames[0].URL, e.URL)
		}
	})
	on(s, network.LoadingFinished, func(e *network.EventLoadingFinished) { delete(open, e.RequestID) })
	on(s, network.LoadingFailed, func(e *network.EventLoadingFailed) {
		sent, ok := open[e.RequestID]
		if delete(open, e.RequestID); !ok || e.Canceled {
			return
		}
		cause := errors.New(e.ErrorText)
		if e.ErrorText == "net::ERR_UNSAFE_REDIRECT" {
			cause = fmt.Errorf("%w: the site redirects to something that is not a web address", netguard.ErrBlocked)
		} else if strings.HasPrefix(sent.Request.URL, "http") {
			cause = cmp.Or(p.guard.Failure(sent.Request.URL), cause)
		}
		p.log(s, RequestFailed, fmt.Sprintf("%s %s: %v", sent.Request.Method, sent.Request.URL, cause))
		if errors.Is(cause, netguard.ErrBlocked) && e.Type == network.ResourceTypeDocument && sent.FrameID == s.tab.mainID() {
			p.update(func() { p.refusal = cause })
		}
	})
}

// referrer returns the address that led to a request, by the browser's word. A
// page can withhold it, but not pass for another.
func referrer(e *network.EventRequestWillBeSent) string {
	if e.RedirectResponse != nil {
		return e.RedirectResponse.URL
	}
	if from, _ := e.Request.Headers["Referer"].(string); from != "" || e.Type == network.ResourceTypeDocument {
		return from
	}
	return e.DocumentURL
}

// intercept answers paused requests: all of an attached browser's, which cannot
// be given a proxy, and those of [Page.staged].
func (p *Page) intercept(s *session) {
	on(s, fetch.RequestPaused, func(e *fetch.EventRequestPaused) {
		if locked(p, func() bool { return p.staging }) {
			post(s, fetch.FulfillRequest, fetch.FulfillRequestParams{RequestID: e.RequestID, ResponseCode: http.StatusOK, Body: []byte("<!doctype html>")})
			return
		}
		go func() {
			if strings.HasPrefix(e.Request.URL, "http") && p.guard.Check(s.life, e.Request.URL) != nil {
				post(s, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAccessDenied})
			} else {
				post(s, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
			}
		}()
	})
	if p.browser.attached {
		post(s, fetch.Enable, fetch.EnableParams{})
	}
}

func isWeb(address string) bool { return scheme(address) == "http" || scheme(address) == "https" }
