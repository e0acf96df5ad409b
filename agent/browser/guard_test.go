package browser_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/browsertest"
	"github.com/turnout/turnout/internal/netguard"
)

// launchWithPublicSite starts a browser to which shop.test seems public. It is
// site, on loopback, and nothing beyond loopback is ever dialled.
func launchWithPublicSite(t *testing.T, opts browser.Options, site string) *browser.Browser {
	t.Helper()
	b, err := browser.Launch(t.Context(), browser.OnNetwork(opts, netguard.Network{
		Lookup: func(_ context.Context, host string) ([]netip.Addr, error) {
			if addr, ok := map[string]string{"shop.test": "203.0.113.7", "sly.test": "127.0.0.1"}[host]; ok {
				return []netip.Addr{netip.MustParseAddr(addr)}, nil
			}
			return nil, errors.New("no such host")
		},
		Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			if !strings.HasPrefix(address, "127.0.0.1:") {
				address = strings.TrimPrefix(site, "http://")
			}
			return new(net.Dialer).DialContext(ctx, network, address)
		},
	}))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { b.Close() })
	return b
}

func TestAPublicSiteCannotLeadToLoopback(t *testing.T) {
	var reached atomic.Int32
	inside := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	defer inside.Close()
	_, port, _ := net.SplitHostPort(inside.Listener.Addr().String())
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/redirect" {
			http.Redirect(w, r, inside.URL, http.StatusFound)
			return
		}
		_, _ = w.Write([]byte(strings.ReplaceAll(`<!doctype html><a href="file:///nothing">File</a><iframe src="http://localhost:PORT"></iframe><script>
			const worker = new Worker(URL.createObjectURL(new Blob(['fetch("http://127.0.0.1:PORT").finally(() => postMessage(1))'])));
			Promise.allSettled([
				fetch("http://2130706433:PORT"), fetch("http://sly.test:PORT"), new Promise((done) => worker.onmessage = done),
				new Promise((done) => new WebSocket("ws://127.0.0.1:PORT").onclose = done),
			]).then(() => document.body.append("All tried"));
			</script>`, "PORT", port)))
	}))
	defer site.Close()

	for name, opts := range map[string]browser.Options{"fresh context": {}, "kept profile": {ProfileDir: t.TempDir()}} {
		t.Run(name, func(t *testing.T) {
			b := launchWithPublicSite(t, opts, site.URL)
			if _, err := b.Open(t.Context(), "http://shop.test/redirect", browser.PageOptions{}); !errors.Is(err, netguard.ErrBlocked) {
				t.Errorf("a redirect: %v", err)
			}
			page, err := b.Open(t.Context(), "http://shop.test/", browser.PageOptions{})
			if err != nil {
				t.Fatal(err)
			}
			awaitText(t, page, "All tried")
			effect, err := page.Act(t.Context(), agent.Action{Verb: agent.Go, Value: "file:///nothing"})
			if err != nil || !strings.HasPrefix(effect.Problem, "blocked") {
				t.Errorf("going to a file: %+v, %v", effect, err)
			}
			if n := reached.Load(); n > 0 {
				t.Errorf("%d requests got through", n)
			}
		})
	}
}

func TestALocalSiteWithPublicScriptsStillReachesItsOwnAPI(t *testing.T) {
	api := browsertest.Serve(t, map[string]string{"/": ""})
	app := browsertest.Serve(t, map[string]string{"/": `<body><script src="http://shop.test/"></script>
		<script>fetch("` + api + `", {mode: "no-cors"}).then(() => document.body.append("Answered"))</script>`})
	page, err := launchWithPublicSite(t, browser.Options{}, api).Open(t.Context(), app, browser.PageOptions{})
	if err != nil {
		t.Fatal(err)
	}
	awaitText(t, page, "Answered")
}

func clickNamed(t *testing.T, page *browser.Page, name string) agent.Effect {
	t.Helper()
	view, err := page.Observe(t.Context())
	for _, c := range view.Controls {
		if c.Name == name {
			effect, err := page.Act(t.Context(), agent.Action{Verb: agent.Click, Target: c})
			if err != nil {
				t.Fatal(err)
			}
			return effect
		}
	}
	t.Fatalf("no %q in %+v (%v)", name, view, err)
	return agent.Effect{}
}

func TestABlockedNavigationIsTheActionsProblem(t *testing.T) {
	inside := browsertest.Serve(t, map[string]string{"/": "Private"})
	b := launchWithPublicSite(t, browser.Options{}, browsertest.Serve(t, map[string]string{"/": strings.ReplaceAll(
		`<a href=URL>Link</a> <a href=URL target=_blank>Popup</a> <a href=file:///nothing>File</a><form method=post action=URL><button>Form</button></form>`, "URL", inside)}))
	for _, name := range []string{"Link", "Popup", "File", "Form"} {
		page, err := b.Open(t.Context(), "http://shop.test/", browser.PageOptions{})
		if err != nil {
			t.Fatal(err)
		}
		if effect := clickNamed(t, page, name); !strings.HasPrefix(effect.Problem, "blocked") {
			t.Errorf("%s: %+v", name, effect)
		}
		page.Close()
	}
}
