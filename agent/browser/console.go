package browser

import (
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"

	"github.com/turnout/turnout/internal/clip"
)

const (
	// maxConsoleEvents keeps the first, which are the causes of the rest.
	maxConsoleEvents = 200
	// An event keeps far more text than it shows, so that no secret is cut in half before it is scrubbed.
	consoleTextKept, consoleTextShown = 32 << 10, 1000
)

// A ConsoleType is a kind of [ConsoleEvent].
type ConsoleType string

// The kinds of console event.
const (
	ConsoleError   ConsoleType = "console_error"
	ConsoleWarning ConsoleType = "console_warning"
	PageError      ConsoleType = "page_error" // an uncaught exception
	RequestFailed  ConsoleType = "request_failed"
)

// A ConsoleEvent is a fault that a developer would find in the browser's console.
type ConsoleEvent struct {
	Type ConsoleType `json:"type"`
	Text string      `json:"text"`
	// Page is the address of the tab at the time.
	Page string    `json:"page"`
	Time time.Time `json:"time"`
}

type consoleLog struct {
	events  []ConsoleEvent
	dropped int
}

// Console returns the first 200 events since it was last called, from every tab,
// frame and worker, and how many more there were.
func (p *Page) Console() (events []ConsoleEvent, dropped int) {
	p.update(func() { events, dropped, p.console = p.console.events, p.console.dropped, consoleLog{} })
	for i, e := range events {
		events[i].Text, events[i].Page = clip.To(p.secrets.Scrub(e.Text), consoleTextShown), p.secrets.Scrub(e.Page)
	}
	return events, dropped
}

func (p *Page) log(s *session, kind ConsoleType, text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.console.events) == maxConsoleEvents {
		p.console.dropped++
		return
	}
	p.console.events = append(p.console.events, ConsoleEvent{Type: kind, Text: clip.To(text, consoleTextKept), Page: s.tab.url, Time: time.Now()})
}

var consoleLevels = map[string]ConsoleType{"error": ConsoleError, "assert": ConsoleError, "warning": ConsoleWarning}

func (p *Page) trackConsole(s *session) {
	on(s, runtime.ConsoleAPICalled, func(e *runtime.EventConsoleAPICalled) {
		if kind, ok := consoleLevels[string(e.Type)]; ok {
			p.log(s, kind, printed(e.Args...))
		}
	})
	on(s, runtime.ExceptionThrown, func(e *runtime.EventExceptionThrown) {
		p.log(s, PageError, cmp.Or(printed(e.ExceptionDetails.Exception), e.ExceptionDetails.Text))
	})
	// The browser's own remarks, such as a 404. It asks for the icon of its own
	// accord, a worker speaks for itself, and trackAddresses tells more of a failed request.
	on(s, log.EntryAdded, func(e *log.EventEntryAdded) {
		kind, ok := consoleLevels[string(e.Entry.Level)]
		if ok && e.Entry.Source != "worker" && !strings.HasSuffix(e.Entry.URL, "/favicon.ico") && !strings.Contains(e.Entry.Text, "resource: net::") {
			p.log(s, kind, strings.TrimSpace(e.Entry.Text+" "+e.Entry.URL))
		}
	})
	post(s, runtime.Enable, cdp.Empty{})
	post(s, log.Enable, cdp.Empty{})
}

// printed returns values as the console shows them. It leaves out previews of
// objects, in which Chromium cuts strings, and so secrets, short.
func printed(values ...*runtime.RemoteObject) string {
	var words []string
	for _, value := range values {
		if value == nil {
			continue
		}
		var text string
		if value.Type != "string" || json.Unmarshal(value.Value, &text) != nil {
			text = cmp.Or(value.Description, string(value.Value), string(value.Type))
		}
		words = append(words, text)
	}
	return strings.Join(words, " ")
}
