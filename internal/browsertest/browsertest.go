// Package browsertest gives tests local pages in one shared, real Chromium.
//
//	func TestMain(m *testing.M) { browsertest.Main(m) }
//
//	page := browsertest.Open(t, browsertest.Serve(t, map[string]string{"/": "<button>Save</button>"}), browser.PageOptions{})
package browsertest

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"sync"
	"testing"

	"github.com/turnout/turnout/agent/browser"
)

var shared struct {
	once    sync.Once
	browser *browser.Browser
	err     error
}

// Main runs a package's tests, and then closes the browser if any of them used it.
func Main(m *testing.M) {
	code := m.Run()
	if shared.browser != nil {
		shared.browser.Close()
	}
	os.Exit(code)
}

// Browser returns the shared browser, which the first call starts.
func Browser(t testing.TB) *browser.Browser {
	t.Helper()
	shared.once.Do(func() { shared.browser, shared.err = browser.Launch(context.Background(), browser.Options{}) })
	if shared.err != nil {
		t.Fatal(shared.err)
	}
	return shared.browser
}

// Open opens url in a fresh context, which lasts as long as the test.
func Open(t testing.TB, url string, opts browser.PageOptions) *browser.Page {
	t.Helper()
	page, err := Browser(t).Open(t.Context(), url, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { page.Close() })
	return page
}

// Serve serves pages of HTML by their paths, and returns the site's address.
func Serve(t testing.TB, pages map[string]string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		html, ok := pages[r.URL.Path]
		if !ok {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, "<!doctype html>"+html)
	}))
	t.Cleanup(server.Close)
	return server.URL
}
