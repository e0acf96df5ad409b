package browser

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"

	"github.com/turnout/turnout/agent"
)

const (
	// labelLength bounds what describes a control. It is well under the 1,500
	// characters that the scripts gather, so a secret which they cut is cut away.
	labelLength = 300
	// minPassword is the length from which a password that was not typed by us is
	// masked everywhere. Masking a shorter one would garble the page.
	minPassword = 4
)

// A snapshot is one document as observe.js saw it.
type snapshot struct {
	URL      string   `json:"url"`
	Origin   string   `json:"origin"`
	Title    string   `json:"title"`
	Headings []string `json:"headings"`
	// Above is the text that has been scrolled past, and Text the rest.
	Above     string          `json:"above"`
	Text      string          `json:"text"`
	Dialog    string          `json:"dialog"`
	Loading   string          `json:"loading"`
	Scrolls   bool            `json:"scrolls"`
	Errors    []string        `json:"errors"`
	Controls  []agent.Control `json:"controls"`
	Frames    []frameSlot     `json:"frames"`
	Passwords []string        `json:"passwords"`

	partial bool // a frame's document is still on its way
}

// A frameSlot is a visible frame's place in its parent.
type frameSlot struct {
	ID      cdp.FrameID   `json:"id"`
	At      int           `json:"at"` // how many of the parent's controls come before it
	Section string        `json:"section"`
	States  []agent.State `json:"states"`
	Focused bool          `json:"focused"`
	// Due means that it has been given a document to load, and is worth waiting for.
	Due bool `json:"due"`
}

// wholeSnapshot observes the top document, and does so again while a visible frame is still loading.
func (t *tab) wholeSnapshot(ctx context.Context, top *frame) (snapshot, error) {
	const recheck = 250 * time.Millisecond // no event marks a frame's ceasing to be due
	p, start := t.page, time.Now()
	for {
		serial := locked(p, func() int { return p.serial })
		t.adoptFrames(ctx)
		seen, err := t.snapshot(ctx, top, locked(p, func() []string { return p.activity.alerts }))
		if err != nil || !seen.partial || time.Since(start) > 2*frameLimit { // time for a frame, and for one inside it
			return seen, err
		}
		if _, err := p.until(ctx, recheck, func() bool { return p.serial != serial }); err != nil {
			return seen, err
		}
	}
}

// snapshot observes a document and the frames in it. Those of the alerts that tell of a fault join its errors.
func (t *tab) snapshot(ctx context.Context, f *frame, alerts []string) (snapshot, error) {
	seen, err := evaluateJSON[snapshot](ctx, f, "turnout.observe", alerts)
	if err != nil {
		return seen, err
	}
	t.page.KeepSecret(slices.DeleteFunc(seen.Passwords, func(s string) bool { return len(s) < minPassword })...)
	seen.Passwords = nil
	prefix := strconv.Itoa(f.serial) + "."
	for i := range seen.Controls {
		c := &seen.Controls[i]
		if c.ID = prefix + c.ID; c.Form != "" {
			c.Form = prefix + c.Form
		}
		if c.Role != "link" {
			c.Origin = seen.Origin
		}
	}
	inserted := 0
	for _, slot := range seen.Frames {
		child := t.frame(slot.ID)
		if child == nil {
			seen.partial = seen.partial || slot.Due
			continue
		}
		brief, cancel := context.WithTimeout(ctx, frameLimit)
		inner, err := t.snapshot(brief, child, nil)
		cancel()
		if errors.Is(err, errDialogOpen) || ctx.Err() != nil {
			return seen, cmp.Or(context.Cause(ctx), err)
		}
		seen.partial = seen.partial || inner.partial || slot.Due && (interrupted(err) || inner.URL == "about:blank")
		if err == nil { // one frame that hangs or goes away must not hide the page
			slot.At += inserted
			seen.embed(inner, slot)
			inserted += len(inner.Controls)
		}
	}
	return seen, nil
}

// embed adds a frame's snapshot to its parent's.
func (s *snapshot) embed(inner snapshot, slot frameSlot) {
	for i := range inner.Controls {
		c := &inner.Controls[i]
		c.Section = cmp.Or(c.Section, slot.Section)
		c.States = slices.DeleteFunc(c.States, func(state agent.State) bool {
			return slices.Contains(slot.States, state) || state == agent.Focused && !slot.Focused
		})
		c.States = append(c.States, slot.States...)
	}
	text := joinLines(inner.Above, inner.Text)
	if slices.Contains(slot.States, agent.InDialog) {
		inner.Dialog = text
	}
	s.Controls = slices.Insert(s.Controls, slot.At, inner.Controls...)
	s.Text, s.Dialog = joinLines(s.Text, text), joinLines(s.Dialog, inner.Dialog)
	if !slices.Contains(slot.States, agent.Offscreen) {
		s.Loading = cmp.Or(s.Loading, inner.Loading)
	}
	s.Headings, s.Errors = append(s.Headings, inner.Headings...), append(s.Errors, inner.Errors...)
}

// view shortens what is too long, so secrets must have been masked.
func (s snapshot) view() agent.View {
	view := agent.View{URL: s.URL, Title: s.Title, Headings: s.Headings, Text: joinLines(s.Above, s.Text), Dialog: s.Dialog, Errors: s.Errors, Loading: s.Loading, Controls: s.Controls}
	view.OnScreen = len(view.Text) - len(s.Text)
	for i := range view.Controls {
		c := &view.Controls[i]
		for _, text := range []*string{&c.Name, &c.Hint, &c.Context, &c.Section, &c.Submit} {
			*text = shorten(*text)
		}
	}
	return view
}

func shorten(text string) string {
	if len(text) <= labelLength {
		return text
	}
	return strings.ToValidUTF8(text[:labelLength], "") + "…"
}

func joinLines(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "\n" + b
}
