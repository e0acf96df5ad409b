package browser

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"

	"github.com/turnout/turnout/agent"
)

// maxKeyed is the longest text that is tried again a key at a time, as a mask needs.
const maxKeyed = 200

// write enters text through the browser's own editing, as a paste and then a key would.
func (p *Page) write(ctx context.Context, n node, before field, text string) (effect agent.Effect, err error) {
	if text = strings.ReplaceAll(text, "\r\n", "\n"); before.Kind != "lines" {
		text = strings.NewReplacer("\n", " ", "\r", " ", "\t", " ").Replace(text) // as keys, these would submit or leave
	}
	if at, err := p.aimAt(ctx, n, anywhereIn); err != nil || at.Problem != "" && !at.Near {
		return agent.Effect{Problem: at.Problem}, err
	}
	for _, keyed := range []bool{before.Boxes, true} {
		if focused, err := evaluate[bool](ctx, n.frame, "turnout.selectAll", n.id); err != nil || !focused {
			return followedBy(effect, unfocusable), err
		}
		out, err := p.watch(ctx, n, otherInput, func() error { return enter(ctx, n, text, keyed) })
		if err != nil {
			return effect, err
		}
		effect, err = readBack(ctx, n, before, followedBy(effect, out.Effect), text, sameEntry)
		if err != nil || effect.Problem == "" || keyed || effect.Submitted || len(text) > maxKeyed || strings.ContainsFunc(text, unicode.IsControl) {
			return effect, err
		}
	}
	return effect, nil
}

// enter replaces the selection with text. At least the last character is a real
// key, since many pages look for suggestions only when one is released.
func enter(ctx context.Context, n node, text string, keyed bool) error {
	pasted, typed := text, ""
	if last, size := utf8.DecodeLastRuneInString(text); keyed {
		pasted, typed = "", text
	} else if last < utf8.RuneSelf && unicode.IsPrint(last) {
		pasted, typed = text[:len(text)-size], string(last)
	}
	if text == "" || keyed {
		if err := n.tab.keys(ctx, keystroke("Delete")); err != nil {
			return err
		}
	}
	if pasted != "" {
		if _, err := call(ctx, n.tab.session, input.InsertText, input.InsertTextParams{Text: pasted}); err != nil {
			return err
		}
	}
	for _, r := range typed {
		// The page may move the focus, and the rest must not go to another control.
		if held, err := evaluate[bool](ctx, n.frame, "turnout.holdsFocus", n.id); err != nil || !held {
			return err
		}
		if err := n.tab.keys(ctx, keyEvents(r, 0)); err != nil {
			return err
		}
	}
	return nil
}
