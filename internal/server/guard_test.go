package server_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/turnout/turnout/internal/server"
)

// routes lists every route of the OpenAPI document, with who it says may call it.
func (s *running) routes() map[[2]string]string {
	var doc struct {
		Paths map[string]map[string]struct{ Description string }
	}
	s.call("GET", "/openapi.json", nil).is(http.StatusOK).into(&doc)
	routes := map[[2]string]string{}
	for path, methods := range doc.Paths {
		for method, op := range methods {
			routes[[2]string{strings.ToUpper(method), regexp.MustCompile(`\{\w+\}`).ReplaceAllString(path, "1")}] = op.Description
		}
	}
	return routes
}

func TestEveryRouteNeedsItsToken(t *testing.T) {
	s := start(t, setup{Options: server.Options{ReadOnly: true}})
	routes := s.routes()
	routes[[2]string{"GET", "/metrics"}], routes[[2]string{"GET", "/api/stream"}] = "", ""
	for route, access := range routes {
		method, path := route[0], route[1]
		s.call(method, path, nil, "Authorization", "").is(http.StatusUnauthorized)
		s.call(method, path, nil, "Authorization", "Bearer wrong").is(http.StatusUnauthorized)

		if forApps := strings.Contains(access, "application's"); !forApps {
			s.call(method, path, nil, "Authorization", "Bearer "+appToken).is(http.StatusForbidden)
		} else if !strings.Contains(path, "conversations") {
			t.Errorf("the application's token may %s %s", method, path)
		}
		if method != "GET" && regexp.MustCompile(`^/api/(imports|flows(/1(/cases.*|/examples)?)?)$`).MatchString(path) {
			s.call(method, path, "{}").is(http.StatusForbidden) // as the flows are read-only
		}
	}
	for _, path := range []string{"/", "/openapi.json", "/api/nothing"} {
		s.call("GET", path, nil, "Authorization", "").is(http.StatusUnauthorized)
	}
	s.call("GET", "/healthz", nil, "Authorization", "").is(http.StatusOK)
}

func TestTheLinkBecomesACookie(t *testing.T) {
	s := start(t, setup{})
	s.call("GET", "/?token="+appToken, nil, "Authorization", "").is(http.StatusUnauthorized)
	s.call("POST", "/api/session", `{"token": "wrong"}`).is(http.StatusUnauthorized)

	link := s.call("GET", "/?token="+token, nil, "Authorization", "").is(http.StatusSeeOther)
	cookie, err := http.ParseSetCookie(link.Header.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode || link.Header.Get("Location") != "/" {
		t.Fatalf("got %v, %v", link.Header, err)
	}
	page := s.call("GET", "/", nil, "Authorization", "", "Cookie", cookie.Name+"="+cookie.Value).is(http.StatusOK)
	if policy := page.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestForeignPagesAndNamesAreRefused(t *testing.T) {
	s := start(t, setup{Options: server.Options{Hosts: []string{"bot.example"}}})
	for header, want := range map[[2]string]int{
		{"Origin", s.URL}:                  http.StatusOK,
		{"Origin", "https://bot.example"}:  http.StatusOK,
		{"Host", "localhost:7420"}:         http.StatusOK,
		{"Host", "[::1]:7420"}:             http.StatusOK,
		{"Host", "BOT.example"}:            http.StatusOK,
		{"Origin", "https://evil.example"}: http.StatusForbidden,
		{"Origin", "http://127.0.0.1:1"}:   http.StatusForbidden,
		{"Origin", "null"}:                 http.StatusForbidden,
		{"Host", "evil.example"}:           http.StatusForbidden,
		{"Host", "localhost.evil.example"}: http.StatusForbidden,
	} {
		if got := s.call("GET", "/api/status", nil, header[0], header[1]).Status; got != want {
			t.Errorf("%s: got %d, want %d", header, got, want)
		}
	}
}

func TestBadAndLargeBodies(t *testing.T) {
	s := start(t, setup{})
	for _, body := range []string{"", "{", "[]", "{}", `{"name": 1}`, `{"name": "nobody"}`} {
		s.call("PUT", "/api/provider", body).is(http.StatusBadRequest)
	}
	s.call("PUT", "/api/provider", `{"name": "`+strings.Repeat("x", 1<<20)+`"}`).is(http.StatusRequestEntityTooLarge)
}

func TestTheRateLimitIsEachTokensOwn(t *testing.T) {
	s := start(t, setup{Options: server.Options{Rate: 0.001}})
	s.call("GET", "/api/status", nil, "Authorization", "").is(http.StatusUnauthorized)
	s.call("GET", "/api/status", nil, "Authorization", "").is(http.StatusTooManyRequests)
	s.call("GET", "/api/status", nil).is(http.StatusOK)
	if s.call("GET", "/api/status", nil).is(http.StatusTooManyRequests).Header.Get("Retry-After") == "" {
		t.Error("it does not say when to come back")
	}
	s.call("GET", "/healthz", nil).is(http.StatusOK)
}

func TestMetricsCountRequestsByRoute(t *testing.T) {
	s := start(t, setup{})
	s.call("GET", "/api/status", nil)
	if got := s.call("GET", "/metrics", nil).is(http.StatusOK).Body; !strings.Contains(got, `_count{route="GET /api/status",status="200"} 1`) {
		t.Errorf("got:\n%s", got)
	}
}
