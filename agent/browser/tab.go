package browser

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
)

// A tab is one of a page's windows.
type tab struct {
	page    *Page
	session *session
	serial  int
	opener  *tab

	// The page's lock guards the rest.
	frames  map[cdp.FrameID]*frame
	parents map[cdp.FrameID]cdp.FrameID
	touched cdp.FrameID    // the frame last acted on
	polled  map[string]int // how often each address was fetched between actions
	opening string         // the address of the tab that it last asked for
	dialog  *dialog
	stopped chan struct{} // closed while there is a dialog

	url         string
	title       string            // as last observed
	response    *network.Response // that brought the document, if any did
	unreachable bool              // the document is the browser's error page
	loadError   string

	nextResponse   *network.Response // for the document that is on its way
	responseLoader cdp.LoaderID
}

// openTab gives the page its first tab, which is blank.
func (p *Page) openTab(ctx context.Context) error {
	root := p.browser.conn.root
	created, err := call(ctx, root, target.CreateTarget, target.CreateTargetParams{URL: "about:blank", BrowserContextID: p.contextID})
	if err != nil {
		return err
	}
	attached, err := call(ctx, root, target.AttachToTarget, target.AttachToTargetParams{TargetID: created.TargetID, Flatten: new(true)})
	if err != nil {
		return err
	}
	p.addTab(attached.SessionID, &target.Info{TargetID: created.TargetID, Type: "page", BrowserContextID: p.contextID}, nil)
	// A navigation that overtakes the set-up can crash the renderer, so wait for a reply from it.
	ready := post(p.current().session, page.GetFrameTree, cdp.Empty{})
	if err := p.receiveDownloads(ctx); err != nil {
		return err
	}
	_, err = ready.wait(ctx)
	return err
}

func (p *Page) addTab(id target.SessionID, info *target.Info, opener *tab) {
	s := p.browser.conn.newSession(p.life, id, info)
	t := &tab{page: p, session: s, opener: opener, stopped: make(chan struct{})}
	t.frames, t.parents, t.polled = map[cdp.FrameID]*frame{}, map[cdp.FrameID]cdp.FrameID{}, map[string]int{}
	s.tab = t
	p.update(func() {
		p.serial++
		t.serial, p.tabs = p.serial, append(p.tabs, t)
		switch a := &p.activity; {
		case opener == nil:
			p.active = t
		case a.acting && opener == p.active:
			p.active, a.changed, a.notes = t, true, append(a.notes, "it opened a new tab")
			limit := sendLimit
			if opener.opening == "" || opener.opening == "about:blank" {
				limit = promiseLimit
			}
			delete(a.awaited, awaitedTab)
			a.await(string(t.mainID()), limit, errand{session: s})
		}
	})
	context.AfterFunc(s.life, func() { p.update(p.dropClosedTabs) })
	on(s, inspector.TargetCrashed, func(*inspector.EventTargetCrashed) { s.end(errTabCrashed) })
	post(s, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: int64(p.opts.Width), Height: int64(p.opts.Height), DeviceScaleFactor: 1})
	post(s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	t.prepare(s)
}

// prepare sets up a session of the tab, be it its own, a frame's or a worker's, and
// then lets its target run. It may be called by a handler, and so must not [call].
func (t *tab) prepare(s *session) {
	on(s, target.AttachedToTarget, func(e *target.EventAttachedToTarget) {
		child := s.conn.newSession(s.life, e.SessionID, e.TargetInfo)
		child.tab = t
		t.prepare(child)
	})
	if s.target.Type == "page" || s.target.Type == "iframe" {
		t.trackFrames(s)
		t.trackNavigation(s)
		t.trackRequests(s)
		t.trackExceptions(s)
		t.trackDialogs(s)
		post(s, page.Enable, page.EnableParams{})
		t.interceptInput(s)
		post(s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: hookScript(), RunImmediately: new(true)})
		post(s, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: isolatedScript(), WorldName: worldName, RunImmediately: new(true)})
		post(s, runtime.Enable, cdp.Empty{})
		post(s, network.Enable, network.EnableParams{})
	}
	t.page.trackAddresses(s)
	t.page.trackConsole(s)
	t.page.trackOrigins(s)
	t.page.intercept(s)
	post(s, target.SetAutoAttach, target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)})
	post(s, runtime.RunIfWaitingForDebugger, cdp.Empty{})
}

// dropClosedTabs forgets the tabs that have closed. If the active one is among
// them, its opener takes over. A crashed tab stays, to be reported. The lock is held.
func (p *Page) dropClosedTabs() {
	p.tabs = slices.DeleteFunc(p.tabs, (*tab).closed)
	switch {
	case !p.active.closed() || len(p.tabs) == 0:
	case slices.Contains(p.tabs, p.active.opener):
		p.active = p.active.opener
	default:
		p.active = p.tabs[len(p.tabs)-1]
	}
}

func (t *tab) closed() bool { return context.Cause(t.session.life) == errDetached } //nolint:errorlint // the cause is never wrapped

func (p *Page) tabByID(id target.ID) *tab {
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.IndexFunc(p.tabs, func(t *tab) bool { return t.session.target.TargetID == id }); i >= 0 {
		return p.tabs[i]
	}
	return nil
}

func (p *Page) allTabs() []*tab { return locked(p, func() []*tab { return slices.Clone(p.tabs) }) }

func (t *tab) address() string { return locked(t.page, func() string { return t.url }) }

// mainID is the ID of the tab's top frame, which is also the tab's own.
func (t *tab) mainID() cdp.FrameID { return cdp.FrameID(t.session.target.TargetID) }

// blocked returns a channel that is closed while a native dialog stops the tab.
func (t *tab) blocked() <-chan struct{} {
	if t == nil {
		return nil
	}
	return locked(t.page, func() chan struct{} { return t.stopped })
}
