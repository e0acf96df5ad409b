package shop

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
)

// Cookies are not kept apart by port, so these names must be the shop's own.
const (
	cartCookie    = "shop_cart"
	sessionCookie = "shop_session"
)

// An action does what a visit asks, with the shop locked, and returns the answer to send.
type action func(*visit) http.Handler

// A visit is a request that has been read whole, and whose it is.
type visit struct {
	*http.Request
	body []byte
	// cart is empty and account is nil for a stranger.
	cart    *cart
	account *account
	cookies []*http.Cookie
}

func (s *shop) serve(act action) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v, err := &visit{Request: r}, r.ParseForm()
		if err == nil {
			v.body, err = io.ReadAll(r.Body)
		}
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		answer := s.perform(act, v)
		for _, cookie := range v.cookies {
			http.SetCookie(w, cookie)
		}
		answer.ServeHTTP(w, r)
	}
}

func (s *shop) perform(act action, v *visit) http.Handler {
	s.mu.Lock()
	defer s.mu.Unlock()
	v.account, _ = s.sessions.Get(v.cookie(sessionCookie))
	if v.cart, _ = s.carts.Get(v.cookie(cartCookie)); v.cart == nil {
		v.cart = new(cart)
	}
	return act(v)
}

func (v *visit) cookie(name string) string {
	cookie, err := v.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

func (v *visit) setCookie(name, value string) {
	v.cookies = append(v.cookies, &http.Cookie{Name: name, Value: value, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
}

func (v *visit) field(name string) string { return strings.TrimSpace(v.Form.Get(name)) }

// A screen is what a page's template is given.
type screen struct {
	Title   string
	Form    url.Values
	Account *account
	InCart  int
	Main    any
}

// page answers with the template of that name, whose .Main is main.
func (s *shop) page(v *visit, status int, name, title string, main any) http.Handler {
	return s.render(status, name+".html", screen{title, v.Form, v.account, v.cart.count(), main})
}

func (s *shop) render(status int, name string, data any) http.Handler {
	var html bytes.Buffer
	if err := s.pages.ExecuteTemplate(&html, name, data); err != nil {
		return plain(http.StatusInternalServerError, err.Error())
	}
	return content{status, mediaTypes[".html"], html.Bytes()}
}

func (s *shop) notFound(v *visit) http.Handler {
	return s.page(v, http.StatusNotFound, "missing", "Page not found", nil)
}

func redirect(to string) http.Handler { return http.RedirectHandler(to, http.StatusSeeOther) }

func plain(status int, text string) http.Handler {
	return content{status, mediaTypes[".txt"], []byte(text)}
}

func asJSON(status int, v any) http.Handler {
	body, err := json.Marshal(v)
	if err != nil {
		return plain(http.StatusInternalServerError, err.Error())
	}
	return content{status, "application/json", body}
}

// A notice tells a script or an API client how its request went.
type notice struct {
	Message string `json:"message"`
	InCart  int    `json:"in_cart,omitempty"`
}

func tell(status int, message string) http.Handler { return asJSON(status, notice{Message: message}) }

// mediaTypes stands in for package mime, which on Windows believes the registry.
var mediaTypes = map[string]string{
	".css":  "text/css; charset=utf-8",
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
	".txt":  "text/plain; charset=utf-8",
}

// A content is an answer that is ready to send.
type content struct {
	status    int
	mediaType string
	body      []byte
}

func (c content) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", c.mediaType)
	w.Header().Set("Content-Security-Policy", "default-src 'self'")
	w.Header().Set("Cache-Control", "no-store") // the next shop on this port may be another variant
	w.WriteHeader(c.status)
	_, _ = w.Write(c.body) // a visitor who has left needs no answer
}
