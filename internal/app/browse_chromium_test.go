package app

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/turnout/turnout/agent/browser"
)

func TestSessionsTakeTurnsAndEndWithTheirBrowser(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<h1>Open for business") }))
	defer site.Close()
	chromium, err := StartChromium(t.Context(), browser.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer chromium.Close()
	sessions := NewSessions(chromium, 1, DefaultSessionIdle)

	opened := 0 // the race detector sees to it that the callers take turns
	visit := func() {
		err := sessions.Visit(t.Context(), "s", Visit{URL: site.URL}, func(s *Session, isNew bool) error {
			if isNew {
				opened++
			}
			view, err := s.Observe(t.Context())
			if !view.Shows("Open for business") {
				t.Errorf("saw %q", view.Text)
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(visit)
	}
	if callers.Wait(); opened != 1 {
		t.Fatalf("four callers opened %d pages", opened)
	}

	if err := chromium.running.Close(); err != nil { // behind its keeper's back
		t.Fatal(err)
	}
	err = sessions.With(t.Context(), "s", func(*Session) error { return nil })
	if err == nil || !strings.Contains(err.Error(), "ended with its browser") {
		t.Errorf("got %v", err)
	}
	if visit(); opened != 2 {
		t.Errorf("%d pages were opened in all", opened)
	}
}
