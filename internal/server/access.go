package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"encoding/json"
	"net"
	"net/http"
	"strings"
)

// An access is what a route needs, or what a caller has. Each includes those before it.
type access int

const (
	anonymous  access = iota
	conversing        // the application's token
	operating         // the server's token
	editing           // the server's token, unless flows are served read-only
)

func (a access) describe() string {
	return [...]string{
		conversing: "Takes the application's token or the server's.",
		operating:  "Takes the server's token.",
		editing:    "Takes the server's token. Refused when flows are served read-only.",
	}[a]
}

// accessOf returns what a request's bearer token or cookie allows.
func (s *Server) accessOf(r *http.Request) access {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		token = ""
		if cookie, err := r.Cookie(cookieName(r)); err == nil {
			token = cookie.Value
		}
	}
	switch {
	case same(token, s.opts.AppToken):
		return conversing
	case !same(token, s.opts.Token) && !same(token, s.session()):
		return anonymous
	case s.opts.ReadOnly:
		return operating
	}
	return editing
}

// same compares in constant time, whatever the lengths.
func same(given, want string) bool {
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(want))
	return want != "" && subtle.ConstantTimeCompare(a[:], b[:]) == 1
}

// admit reports whether a request has the access that it needs, and answers it if not.
func (s *Server) admit(w http.ResponseWriter, r *http.Request, need access) bool {
	switch has := s.accessOf(r); {
	case has >= need:
		return true
	case has == anonymous:
		w.Header().Set("WWW-Authenticate", "Bearer")
		refuse(w, http.StatusUnauthorized, "send the server's token as a bearer token, or open the link that turnout serve printed")
	case has == conversing:
		refuse(w, http.StatusForbidden, "the application's token can only hold conversations and call the decision API")
	default:
		refuse(w, http.StatusForbidden, "this server's flows are read-only")
	}
	return false
}

func (s *Server) require(need access, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if s.admit(w, r, need) {
			next.ServeHTTP(w, r)
		}
	})
}

// session is the cookie's value: as good as the token, and fit for a cookie whatever the token holds.
func (s *Server) session() string {
	sum := sha256.Sum256([]byte("studio " + s.opts.Token))
	return hex.EncodeToString(sum[:])
}

// cookieName has the port in it, as browsers share cookies between a host's ports.
func cookieName(r *http.Request) string {
	_, port, _ := net.SplitHostPort(r.Host)
	return "turnout" + port
}

// signIn gives the browser the studio's cookie, if token is the server's.
func (s *Server) signIn(w http.ResponseWriter, r *http.Request, token string) bool {
	if !same(token, s.opts.Token) {
		return false
	}
	http.SetCookie(w, &http.Cookie{
		Name: cookieName(r), Value: s.session(), Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode,
		Secure: r.Header.Get("X-Forwarded-Proto") == "https",
	})
	return true
}

func (s *Server) unlock(w http.ResponseWriter, r *http.Request) {
	var body struct{ Token string }
	switch err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(&body); {
	case err != nil:
		refuse(w, http.StatusBadRequest, `the body must be {"token": "…"}`)
	case !s.signIn(w, r, body.Token):
		refuse(w, http.StatusUnauthorized, "that is not this server's token")
	default:
		w.WriteHeader(http.StatusNoContent)
	}
}
