package mcp_test

import (
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
)

const password = "tr0ub4dor-and-3"

// A shop is a small site with a sign-in, a table and a way to lose it.
type shop struct {
	URL                string
	signIns, deletions atomic.Int32
	// begun and ended tell of a request for /hang, which is never answered.
	begun, ended chan struct{}
}

func newShop(t *testing.T) *shop {
	s := &shop{begun: make(chan struct{}, 8), ended: make(chan struct{}, 8)}
	mux := http.NewServeMux()
	user := func(r *http.Request) string {
		if cookie, err := r.Cookie("user"); err == nil {
			return html.EscapeString(cookie.Value)
		}
		return "stranger"
	}
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<title>Sign in</title><a href="/about">About</a><form method="post" action="/session">
			<label>User <input name="user"></label><label>Password <input type="password" name="password"></label><button>Sign in</button></form>`)
	})
	mux.HandleFunc("POST /session", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("password") != password {
			http.Error(w, "Wrong password", http.StatusForbidden)
			return
		}
		s.signIns.Add(1)
		http.SetCookie(w, &http.Cookie{Name: "user", Value: r.FormValue("user")})
		http.Redirect(w, r, "/orders", http.StatusSeeOther)
	})
	mux.HandleFunc("GET /orders", func(w http.ResponseWriter, r *http.Request) {
		if user(r) == "stranger" {
			http.Redirect(w, r, "/", http.StatusFound)
			return
		}
		orders := `<table><tr><th>Order<th>Total<tr><td>B-77<td>12.50<tr><td>B-78<td>3.00</table>`
		if s.deletions.Load() > 0 {
			orders = "<p>No orders</p>"
		}
		fmt.Fprintf(w, `<title>Orders</title><a href="/about">About</a>%s<p>Your password is %s</p>
			<button onclick="help.hidden = false">Help</button><p id="help" hidden>Ring the bell</p>
			<form method="post" action="/delete"><button>Delete all orders</button></form>`, orders, password)
	})
	mux.HandleFunc("POST /delete", func(w http.ResponseWriter, r *http.Request) {
		s.deletions.Add(1)
		http.Redirect(w, r, "/orders", http.StatusSeeOther)
	})
	mux.HandleFunc("GET /about", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `<title>About</title><p>Hello, %s, of %d letters</p>
			<label>Receipt <input type="file" onchange="this.files[0].text().then(t => document.body.append(t))"></label>`, user(r), len(user(r)))
	})
	mux.HandleFunc("GET /counts", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, "%d sign-ins, %d deletions", s.signIns.Load(), s.deletions.Load())
	})
	mux.HandleFunc("GET /hang", func(_ http.ResponseWriter, r *http.Request) {
		s.begun <- struct{}{}
		<-r.Context().Done()
		s.ended <- struct{}{}
	})
	mux.HandleFunc("GET /hang/{when}", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-map[string]chan struct{}{"begun": s.begun, "ended": s.ended}[r.PathValue("when")]:
		case <-r.Context().Done():
		}
	})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		mux.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.URL = server.URL
	return s
}
