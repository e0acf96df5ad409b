package shop

import (
	"crypto/rand"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// An account guards nothing of worth, so its password is kept as it was typed.
type account struct {
	Email, Password string
	Name            string
	Newsletter      bool
	Orders          []*order // the latest first
}

// demoAccount is the one that the sign-in page offers to everyone.
func demoAccount() *account {
	return &account{Email: "demo@example.com", Password: "steep-4-minutes", Name: "Demo customer"}
}

func (s *shop) findAccount(email string) *account {
	if email = strings.ToLower(email); email == s.demo.Email {
		return s.demo
	}
	found, _ := s.accounts.Get(email)
	return found
}

// verify returns the account with that email and password, or nil.
func (s *shop) verify(email, password string) *account {
	if found := s.findAccount(email); found != nil && found.Password == password {
		return found
	}
	return nil
}

// private sends a stranger to sign in first.
func private(act action) action {
	return func(v *visit) http.Handler {
		if v.account == nil {
			return redirect("/sign-in?" + url.Values{"next": {v.URL.Path}}.Encode())
		}
		return act(v)
	}
}

func (s *shop) showSignIn(v *visit) http.Handler { return s.signInPage(v, http.StatusOK, "") }

func (s *shop) signInPage(v *visit, status int, problem string) http.Handler {
	return s.page(v, status, "sign-in", "Sign in", struct {
		Demo    *account
		Problem string
	}{s.demo, problem})
}

// resumable are the pages that a visitor returns to after signing in.
var resumable = []string{"/checkout", "/orders", "/settings"}

func (s *shop) signIn(v *visit) http.Handler {
	found := s.verify(v.field("email"), v.Form.Get("password"))
	if found == nil {
		return s.signInPage(v, http.StatusUnprocessableEntity, "That email and password do not match.")
	}
	id := rand.Text()
	s.sessions.Add(id, found)
	v.setCookie(sessionCookie, id)
	if next := v.field("next"); slices.Contains(resumable, next) {
		return redirect(next)
	}
	return redirect("/")
}

func (s *shop) signOut(v *visit) http.Handler {
	s.sessions.Remove(v.cookie(sessionCookie))
	return redirect("/")
}

func (s *shop) showSettings(v *visit) http.Handler {
	return s.page(v, http.StatusOK, "settings", "Settings", nil)
}

func (s *shop) saveSettings(v *visit) http.Handler {
	name := v.field("name")
	if !fits(name) {
		return tell(http.StatusUnprocessableEntity, "Enter a short name for us to greet you by.")
	}
	v.account.Name, v.account.Newsletter = name, v.Form.Has("newsletter")
	return tell(http.StatusOK, "Your changes have been saved.")
}

// fits reports whether text may be kept as a required field.
func fits(text string) bool { return text != "" && len(text) <= maxField }
