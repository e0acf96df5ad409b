package browser

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/turnout/turnout/agent"
)

// The bits of the protocol's modifiers.
const (
	alt = 1 << iota
	control
	meta
	shift
)

var (
	modifiers = map[string]int64{"alt": alt, "option": alt, "control": control, "ctrl": control, "meta": meta, "cmd": meta, "command": meta, "shift": shift}
	keyNames  = map[string]string{
		"return": "enter", "esc": "escape", "del": "delete", "space": " ",
		"up": "arrowup", "down": "arrowdown", "left": "arrowleft", "right": "arrowright",
	}
	// editing names what shortcuts do, as on macOS the system and not the browser binds them.
	editing = map[string]string{"a": "selectAll", "c": "copy", "v": "paste", "x": "cut", "z": "undo"}
)

// keystroke returns the events of a key such as "Enter" or "Control+a", or nil if there is no such key.
func keystroke(chord string) []input.DispatchKeyEventParams {
	var held int64
	for {
		name, rest, _ := strings.Cut(chord, "+")
		bit := modifiers[strings.ToLower(strings.TrimSpace(name))]
		if bit == 0 || rest == "" {
			break
		}
		held, chord = held|bit, strings.TrimSpace(rest)
	}
	r, ok := keyRune(chord)
	if !ok {
		return nil
	}
	if held&^shift != 0 {
		r = unicode.ToLower(r)
	} else if held == shift {
		r = unicode.ToUpper(r)
	}
	return keyEvents(r, held)
}

func keyRune(name string) (rune, bool) {
	if r, size := utf8.DecodeRuneInString(name); size > 0 && size == len(name) {
		return r, true
	}
	name = strings.ToLower(strings.ReplaceAll(name, " ", ""))
	if alias, ok := keyNames[name]; ok {
		name = alias
	}
	var matches []rune
	for r, key := range kb.Keys {
		if strings.ToLower(key.Key) == name {
			matches = append(matches, r)
		}
	}
	if len(matches) == 0 {
		return 0, false
	}
	return slices.Min(matches), true
}

func keyEvents(r rune, held int64) []input.DispatchKeyEventParams {
	down := input.DispatchKeyEventParams{Type: "keyDown", Modifiers: held, Key: string(r), Text: string(r)}
	if r == '\n' {
		r = '\r'
	}
	if key, ok := kb.Keys[r]; ok {
		down.Key, down.Code, down.WindowsVirtualKeyCode, down.Text = key.Key, key.Code, key.Windows, key.Text
		if key.Shift {
			down.Modifiers |= shift
		}
		if !key.Print {
			down.Text = ""
		}
	}
	if held&^shift != 0 {
		down.Text = ""
	}
	up := down
	up.Type, up.Text = "keyUp", ""
	if command, ok := editing[down.Key]; ok && (held == control || held == meta) {
		down.Commands = []string{command}
	}
	return []input.DispatchKeyEventParams{down, up}
}

// keys sends events, all at once, and waits until the last has been handled.
func (t *tab) keys(ctx context.Context, events []input.DispatchKeyEventParams) error {
	var last pending[cdp.Empty]
	for _, event := range events {
		last = post(t.session, input.DispatchKeyEvent, event)
	}
	_, err := last.wait(ctx)
	return err
}

var unfocusable = agent.Effect{Problem: "it does not take the keyboard's focus"}

// focus reports whether keys will now go to n.
func (n node) focus(ctx context.Context) (bool, error) {
	return evaluate[bool](ctx, n.frame, "turnout.takeFocus", n.id)
}

// press sends a key to n, or for the page to whatever has the focus.
func (p *Page) press(ctx context.Context, n node, chord string) (agent.Effect, error) {
	events := keystroke(chord)
	if events == nil {
		return problem("there is no key called %q", chord), nil
	}
	if n.id != "" {
		if focused, err := n.focus(ctx); err != nil || !focused {
			return unfocusable, err
		}
	}
	from := n.tab.address()
	out, err := p.watch(ctx, n, keying, func() error { return n.tab.keys(ctx, events) })
	out.Undo = p.wayBack(n.tab, from, out)
	return out.Effect, err
}
