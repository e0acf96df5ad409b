package server

import (
	"fmt"
	"math"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/time/rate"
)

// contentPolicy lets the studio load its own files and nothing else.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard turns away what comes from another site's page or too fast, before any route sees it.
func (s *Server) guard(listening net.Addr, next http.Handler) http.Handler {
	own, _ := netip.ParseAddrPort(listening.String())
	// A limit for each kind of caller, so that strangers cannot use up the application's.
	var limits [editing + 1]*rate.Limiter
	for i := range limits {
		limits[i] = rate.NewLimiter(rate.Limit(s.opts.Rate), int(math.Ceil(s.opts.Rate)))
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")

		switch {
		case r.URL.Path == "/healthz", r.URL.Path == "/readyz": // probes come by any name
			next.ServeHTTP(w, r)
		case !ownHost(r.Host, own.Addr().IsLoopback(), s.opts.Hosts):
			refuse(w, http.StatusForbidden, fmt.Sprintf("this server does not answer to %.100q; start it with --host if that is its name", r.Host))
		case !ownOrigin(r, s.opts.Hosts):
			refuse(w, http.StatusForbidden, "pages of another origin may not call this server")
		case !limits[s.accessOf(r)].Allow():
			header.Set("Retry-After", "1")
			refuse(w, http.StatusTooManyRequests, fmt.Sprintf("that is more than %v requests a second; slow down, or raise --rate", s.opts.Rate))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// ownHost reports whether host is a name of this server. Any other may be a
// stranger's, made to resolve here so that their page can read the answers.
func ownHost(host string, onLoopback bool, names []string) bool {
	name := (&url.URL{Host: host}).Hostname()
	if strings.EqualFold(name, "localhost") || named(name, names) {
		return true
	}
	addr, err := netip.ParseAddr(name)
	return err == nil && (addr.IsLoopback() || !onLoopback)
}

// ownOrigin reports whether a request comes from the studio, or from no page at all.
func ownOrigin(r *http.Request, names []string) bool {
	if r.Header.Get("Origin") == "" {
		return true
	}
	origin, err := url.Parse(r.Header.Get("Origin"))
	return err == nil && origin.Host != "" && (strings.EqualFold(origin.Host, r.Host) || named(origin.Host, names))
}

func named(name string, names []string) bool {
	return slices.ContainsFunc(names, func(known string) bool { return strings.EqualFold(known, name) })
}
