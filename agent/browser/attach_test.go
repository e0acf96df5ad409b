package browser

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAnAttachedBrowserKeepsItsTabsAndCookies(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "sid", Value: "a1b2c3d4e5"})
		fmt.Fprintf(w, "<!doctype html><p>%s with %s", r.URL.Path, r.Header.Get("Cookie"))
	}))
	defer site.Close()
	path, err := executable(os.Getenv("TURNOUT_CHROME"))
	must(err)
	profile, err := newProfile()
	must(err)
	defer profile.remove() //nolint:errcheck // the next start would
	theirs, err := startProcess(t.Context(), path, append(flags(false), "--remote-debugging-port=0", "--user-data-dir="+profile.dir))
	must(err)
	defer theirs.kill() //nolint:errcheck // it cannot fail
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var port string
	for ; port == ""; time.Sleep(20 * time.Millisecond) {
		must(ctx.Err())
		written, _ := os.ReadFile(filepath.Join(profile.dir, "DevToolsActivePort"))
		port, _, _ = strings.Cut(string(written), "\n")
	}

	read := func(address string, closePage bool) string {
		b, err := Launch(ctx, Options{Attach: "http://127.0.0.1:" + port})
		must(err)
		defer b.Close()
		page, err := b.Open(ctx, address, PageOptions{})
		must(err)
		if closePage {
			defer page.Close()
		}
		text, err := page.Content(ctx, Text)
		must(err)
		return strings.TrimSpace(text)
	}
	read(site.URL+"/theirs", false)
	for _, visit := range [][2]string{{"", "/theirs with"}, {"", "/theirs with"}, {site.URL + "/ours", "/ours with sid=[secret]"}} {
		if got := read(visit[0], true); got != visit[1] {
			t.Errorf("opening %q: %q, want %q", visit[0], got, visit[1])
		}
	}
}
