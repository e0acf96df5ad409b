package app

import (
	"context"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/secret"
)

// maxLoadTime is for a first page; one that takes longer is not coming.
const maxLoadTime = time.Minute

// A Visit is where to start, and what to arrive with.
type Visit struct {
	URL         string
	Secrets     []agent.Secret
	Cookies     []browser.Cookie
	SignIn      *browser.SignIn
	DownloadDir string
}

// A Tab is a page that may serve one run after another. A secret that it has
// met in any of them stays masked in all that it returns.
type Tab struct {
	page    *browser.Page
	browser *browser.Browser
	hidden  secret.Set
}

// Open loads a page in a fresh context.
func (c *Chromium) Open(ctx context.Context, v Visit) (*Tab, error) {
	if err := agent.CheckURL(v.URL); err != nil {
		return nil, err
	}
	b, err := c.browser()
	if err != nil {
		return nil, err
	}
	t := &Tab{browser: b}
	for _, s := range v.Secrets {
		t.hidden.Add(s.Value)
	}
	for _, cookie := range v.Cookies {
		t.hidden.Add(cookie.Value)
	}
	ctx, cancel := context.WithTimeout(ctx, maxLoadTime)
	defer cancel()
	opts := browser.PageOptions{Secrets: t.hidden.Values(), DownloadDir: v.DownloadDir, SignIn: v.SignIn, Cookies: v.Cookies}
	if t.page, err = b.Open(ctx, v.URL, opts); err != nil {
		return nil, t.hidden.Error(err)
	}
	return t, nil
}

// hide masks a value from now on, and reports whether it was not masked before.
func (t *Tab) hide(value string) (isNew bool) {
	known := len(t.hidden.Values())
	t.hidden.Add(value)
	t.page.KeepSecret(value)
	return len(t.hidden.Values()) > known
}

// Observe implements [agent.Env].
func (t *Tab) Observe(ctx context.Context) (agent.View, error) {
	view, err := t.page.Observe(ctx)
	return secret.Scrubbed(&t.hidden, view), t.hidden.Error(err)
}

// Act implements [agent.Env].
func (t *Tab) Act(ctx context.Context, a agent.Action) (agent.Effect, error) {
	effect, err := t.page.Act(ctx, a)
	return secret.Scrubbed(&t.hidden, effect), t.hidden.Error(err)
}

// A Page is a stretch of a page's content. Lengths are in characters.
type Page struct {
	Truncated  bool   `json:"truncated"`
	TrueLength int    `json:"true_length"`
	Content    string `json:"content"`
}

// Content returns the page in a format: limit characters at most, from offset on.
func (t *Tab) Content(ctx context.Context, format string, offset, limit int) (*Page, error) {
	text, err := t.page.Content(ctx, browser.Format(format))
	if err != nil {
		return nil, t.hidden.Error(err)
	}
	return Excerpt(t.hidden.Scrub(text), offset, limit), nil
}

// Excerpt returns limit characters of a text at most, from offset on.
func Excerpt(text string, offset, limit int) *Page {
	all := []rune(text)
	start := min(offset, len(all))
	end := start + min(limit, len(all)-start)
	return &Page{Truncated: end < len(all), TrueLength: len(all), Content: string(all[start:end])}
}

// Screenshot returns the screen as a JPEG, with secrets masked.
func (t *Tab) Screenshot(ctx context.Context) ([]byte, error) {
	image, err := t.page.Screenshot(ctx)
	return image, t.hidden.Error(err)
}

// SaveSignIn writes the page's cookies and web storage to a file.
func (t *Tab) SaveSignIn(ctx context.Context, path string) error {
	signIn, err := t.page.SignIn(ctx)
	if err != nil {
		return err
	}
	return signIn.Save(path)
}

// Alive reports whether the tab's browser still runs.
func (t *Tab) Alive() bool { return t.browser.Alive() }

// Close closes the page, and forgets its cookies.
func (t *Tab) Close() error { return t.page.Close() }
