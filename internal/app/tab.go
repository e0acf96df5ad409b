package app

import (
	"context"
	"fmt"
	"net/url"
	"slices"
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
	DownloadDir string
}

// A Tab is a page that may serve one run after another. A secret that it has
// met in any of them stays masked in all that it returns.
type Tab struct {
	page    *browser.Page
	browser *browser.Browser
	hidden  secret.Set
}

// CheckURL refuses an address that is not a web page's.
func CheckURL(address string) error {
	if u, err := url.Parse(address); err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" {
		return fmt.Errorf("%.80q is not a web address; write it like https://example.com/", address)
	}
	return nil
}

// Open loads a page in a fresh context.
func (c *Chromium) Open(ctx context.Context, v Visit) (*Tab, error) {
	if err := CheckURL(v.URL); err != nil {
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
	ctx, cancel := context.WithTimeout(ctx, maxLoadTime)
	defer cancel()
	opts := browser.PageOptions{Secrets: t.hidden.Values(), DownloadDir: v.DownloadDir}
	if t.page, err = b.Open(ctx, v.URL, opts); err != nil {
		return nil, t.hidden.Error(err)
	}
	return t, nil
}

// Observe implements [agent.Env].
func (t *Tab) Observe(ctx context.Context) (agent.View, error) {
	view, err := t.page.Observe(ctx)
	return secret.Scrubbed(&t.hidden, view), t.hidden.Error(err)
}

// Act implements [agent.Env].
func (t *Tab) Act(ctx context.Context, a agent.Action) (agent.Effect, error) {
	if a.Secret != "" || a.Verb == agent.Type && a.Target.Type == "password" {
		t.hidden.Add(a.Value)
	}
	effect, err := t.page.Act(ctx, a)
	return secret.Scrubbed(&t.hidden, effect), t.hidden.Error(err)
}

// hideWithheld masks the facts that a run took for secrets, and so did not show.
func (t *Tab) hideWithheld(given, shown []agent.Fact) {
	for _, fact := range given {
		if !slices.ContainsFunc(shown, func(f agent.Fact) bool { return f.Name == fact.Name }) {
			t.hidden.Add(fact.Value)
		}
	}
}

// A Page is a stretch of a page's content. Lengths are in characters.
type Page struct {
	Truncated  bool   `json:"truncated"`
	TrueLength int    `json:"true_length"`
	Content    string `json:"content"`
}

// Content returns the page in a format: limit characters at most, from offset on.
func (t *Tab) Content(ctx context.Context, format string, offset, limit int) (*Page, error) {
	if format != "text" {
		return nil, fmt.Errorf("%s is not available", format)
	}
	view, err := t.page.Observe(ctx)
	if err != nil {
		return nil, t.hidden.Error(err)
	}
	all := []rune(t.hidden.Scrub(view.Text))
	start := min(offset, len(all))
	end := start + min(limit, len(all)-start)
	return &Page{Truncated: end < len(all), TrueLength: len(all), Content: string(all[start:end])}, nil
}

// Close closes the page, and forgets its cookies.
func (t *Tab) Close() error { return t.page.Close() }
