package mcp

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/turnout/turnout/internal/app"
)

const (
	// readTime is for a request to arrive; its answer may take as long as its run.
	readTime = 30 * time.Second
	// A client is remembered, so that it can cancel its calls, for a working day
	// of silence. Past maxClients, new ones are served without being remembered.
	clientIdle = 12 * time.Hour
	maxClients = 1000
	// shutdownTime lets calls that were just cancelled close their pages and answer.
	shutdownTime = 5 * time.Second

	requestHeader = "Turnout-Request"
)

// CheckAddress refuses to let anyone on a network drive the browser without a token.
func CheckAddress(address, token string) error {
	host, _, err := net.SplitHostPort(address)
	switch {
	case err != nil:
		return fmt.Errorf("%q is not an address to listen on; write it like 127.0.0.1:8080", address)
	case token == "" && !app.IsLoopback(host):
		return fmt.Errorf("%s can be reached from other machines; set TURNOUT_TOKEN, or listen on 127.0.0.1", address)
	}
	return nil
}

// Serve answers /mcp and /health on a listener until the server's context ends.
func (s *Server) Serve(listener net.Listener, token string) error {
	address := listener.Addr().String()
	if err := CheckAddress(address, token); err != nil {
		return err
	}
	host, _, _ := net.SplitHostPort(address) // just checked
	mux := http.NewServeMux()
	tools := requireToken(token, s.route())
	mux.Handle("POST /mcp", tools)
	mux.Handle("DELETE /mcp", tools) // and no GET, as the server never speaks first
	mux.HandleFunc("GET /health", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintln(w, `{"status":"ok"}`)
	})
	server := &http.Server{Handler: refuseWebPages(app.IsLoopback(host), mux), ReadTimeout: readTime}

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-s.life.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.life), shutdownTime)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		return server.Close()
	}
	return nil
}

// refuseWebPages keeps out requests that a web page made, as any page may make
// one to loopback, under its own name if it rebinds that.
func refuseWebPages(onLoopback bool, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch origin := r.Header.Get("Origin"); {
		case onLoopback && !app.IsLoopback((&url.URL{Host: r.Host}).Hostname()):
			http.Error(w, "the Host header must name this machine", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host:
			http.Error(w, "requests from other origins are refused", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func requireToken(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		if token != "" && (!strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1) {
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "send the server's token as a bearer token", http.StatusUnauthorized)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// route serves both kinds of client: those that shake hands and are remembered,
// and those whose every request stands alone.
func (s *Server) route() http.Handler {
	handler := func(stateless bool) http.Handler {
		return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return s.sdk },
			&sdk.StreamableHTTPOptions{Stateless: stateless, SessionTimeout: clientIdle, DisableLocalhostProtection: true})
	}
	remembering, forgetting := handler(false), handler(true)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, sdk.DefaultMaxRequestBodyBytes))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			http.Error(w, "a request may be 4 MiB at most", http.StatusRequestEntityTooLarge)
			return
		}
		_ = http.NewResponseController(w).SetReadDeadline(time.Time{}) // or it would end a long call
		r.Body = io.NopCloser(bytes.NewReader(body))                   // one that broke off fails to parse
		defer s.requests.track(r)()

		switch method := gjson.GetBytes(body, "method").Str; {
		case method == "tools/call" && len(s.busy) == cap(s.busy):
			w.Header().Set("Retry-After", "1")
			http.Error(w, fmt.Sprintf("%d calls are under way already; try again", cap(s.busy)), http.StatusTooManyRequests)
		case r.Header.Get("Mcp-Session-Id") != "", method == "initialize" && len(slices.Collect(s.sdk.Sessions())) < maxClients:
			remembering.ServeHTTP(w, r)
		default:
			forgetting.ServeHTTP(w, r)
		}
	})
}

// requests lets a call find its HTTP request's context, of which the library
// passes on only the headers. The zero value is ready to use.
type requests struct{ open sync.Map }

func (q *requests) track(r *http.Request) (done func()) {
	id := rand.Text()
	r.Header.Set(requestHeader, id)
	q.open.Store(id, r.Context())
	return func() { q.open.Delete(id) }
}

// context returns one that ends when the caller hangs up.
func (q *requests) context(header http.Header) context.Context {
	if ctx, ok := q.open.Load(header.Get(requestHeader)); ok {
		return ctx.(context.Context)
	}
	if header.Get(requestHeader) == "" {
		return context.Background()
	}
	gone, cancel := context.WithCancel(context.Background())
	cancel()
	return gone
}
