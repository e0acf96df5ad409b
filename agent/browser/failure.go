package browser

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// failures are what went wrong out of sight during the last action. A page may
// show nothing of them, and yet not have done what it was asked. The page's lock guards them.
type failures struct {
	sent map[network.RequestID]string // the address of each request that sends something
	// requests are by address, so that a retry which works takes the failure back.
	requests map[string]string
	thrown   string
}

func newFailures() failures {
	return failures{sent: map[network.RequestID]string{}, requests: map[string]string{}}
}

func (f failures) list() []string {
	all := slices.Compact(slices.Sorted(maps.Values(f.requests)))
	if f.thrown != "" {
		all = append(all, f.thrown)
	}
	return all
}

// answered notes the status of a script's request. One that only reads may well
// be turned down, as when a page asks whether a name is taken.
func (a *activity) answered(e *network.EventResponseReceived) {
	if _, own := a.awaited[string(e.RequestID)]; !own || e.Type != "XHR" && e.Type != "Fetch" {
		return
	}
	address, sends := a.failed.sent[e.RequestID]
	address = cmp.Or(address, e.Response.URL)
	delete(a.failed.sent, e.RequestID)
	delete(a.failed.requests, address)
	if status := e.Response.Status; status >= http.StatusInternalServerError || sends && status >= http.StatusBadRequest {
		a.failed.requests[address] = fmt.Sprintf("a request failed with HTTP %d", status)
	}
}

// unanswered notes a request that broke off, unless the page itself called it off.
func (a *activity) unanswered(e *network.EventLoadingFailed) {
	if address, sends := a.failed.sent[e.RequestID]; sends && !e.Canceled {
		a.failed.requests[address] = "a request failed with " + e.ErrorText
	}
}

// trackExceptions notes a script that breaks on a click or a key before it has
// sent anything or led anywhere. What also breaks between actions is not their doing.
func (t *tab) trackExceptions(s *session) {
	p, a := t.page, &t.page.activity
	chronic := map[string]bool{} // by place in the source
	on(s, runtime.ExceptionThrown, func(e *runtime.EventExceptionThrown) {
		details := e.ExceptionDetails
		place := fmt.Sprint(details.URL, ":", details.LineNumber, ":", details.ColumnNumber)
		p.update(func() {
			switch touched := t.frames[t.touched]; {
			case !a.acting || a.navigated || a.gesture != pressing && a.gesture != keying:
				chronic[place] = true
			case !chronic[place] && !a.submitted && touched != nil && touched.session == s:
				a.failed.thrown = "the page's script stopped with an uncaught error"
			}
		})
	})
}
