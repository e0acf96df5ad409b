package browser

import (
	"context"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"

	"github.com/turnout/turnout/agent"
)

const (
	// maxKeyed is the longest text that is tried again a key at a time, as a mask needs.
	maxKeyed = 200
	// maxNudges is how many arrow keys may be spent on a slider that has no field.
	maxNudges = 500
)

// A field is a control's state, as field.js reports it.
type field struct {
	// Kind is an input's type, or "select", "lines" (an editor) or "stepper" (an ARIA slider).
	Kind  string `json:"kind"`
	Value string `json:"value"`
	// Shown is the value and the text around it.
	Shown    string `json:"shown"`
	Editable bool   `json:"editable"`
	Disabled bool   `json:"disabled"`
	Secret   bool   `json:"secret"`
	DropZone bool   `json:"dropZone"`
	// Boxes marks a code that is typed a character to a box.
	Boxes  bool `json:"boxes"`
	Ticked bool `json:"ticked"`
	// Rival is the radio button of the same group that is on.
	Rival string `json:"rival"`
	// Expanded is "true" or "false" for what opens or stays pressed, and otherwise empty.
	Expanded string   `json:"expanded"`
	Locale   string   `json:"locale"`
	Choices  []string `json:"choices"`
	Chosen   []int    `json:"chosen"`
	Multiple bool     `json:"multiple"`
}

func inspect(ctx context.Context, n node) (field, error) {
	return evaluate[field](ctx, n.frame, "turnout.inspect", n.id)
}

// fill replaces what a field holds, and reads it back.
func (p *Page) fill(ctx context.Context, n node, value string) (effect agent.Effect, err error) {
	before, err := inspect(ctx, n)
	if before.Secret {
		p.KeepSecret(value)
	}
	switch {
	case err != nil || before.Disabled:
		return problem("it is disabled"), err
	case before.Kind == "select":
		return p.choose(ctx, n, value)
	case before.Kind == "stepper":
		effect, err = p.nudge(ctx, n, before, value)
	case !before.Editable:
		return problem("it does not take text"), nil
	case before.Kind == "range" || before.Kind == "color" || dateLayouts[before.Kind] != "":
		effect, err = p.pick(ctx, n, before, value)
	default:
		effect, err = p.write(ctx, n, before, value)
	}
	effect.Undo = func(ctx context.Context) error { return restored(p.fill(ctx, n, before.Value)) }
	return effect, err
}

// readBack completes an effect with whether the field now holds what it should.
func readBack(ctx context.Context, n node, before field, effect agent.Effect, want string, same func(want, held string) bool) (agent.Effect, error) {
	after, err := inspect(ctx, n)
	if gone(err) {
		return effect, nil
	}
	effect.Changed = effect.Changed || after.Value != before.Value
	switch effect.Verified = err == nil && same(want, after.Value); {
	case effect.Verified:
	case after.Secret || n.tab.page.secrets.Scrub(want) != want: // part of a secret would not be masked
		effect.Problem = "the field did not keep it"
	default:
		effect.Problem = "the field holds “" + shorten(n.tab.page.secrets.Scrub(after.Value)) + "” instead"
	}
	return effect, err
}

// write enters text through the browser's own editing, as a paste and then a key would.
func (p *Page) write(ctx context.Context, n node, before field, text string) (effect agent.Effect, err error) {
	if text = strings.ReplaceAll(text, "\r\n", "\n"); before.Kind != "lines" {
		text = strings.NewReplacer("\n", " ", "\r", " ", "\t", " ").Replace(text) // as keys, these would submit or leave
	}
	if at, err := p.aimAt(ctx, n, false); err != nil || at.Problem != "" && !at.Near {
		return agent.Effect{Problem: at.Problem}, err
	}
	for _, keyed := range []bool{before.Boxes, true} {
		if focused, err := evaluate[bool](ctx, n.frame, "turnout.takeFocus", n.id, true); err != nil || !focused {
			return followedBy(effect, problem("it does not take the keyboard's focus")), err
		}
		out, err := p.watch(ctx, n, other, func() error { return enter(ctx, n, text, keyed) })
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

var (
	amount     = regexp.MustCompile(`^[^\pL\d.-]*(-?[\d,]*\.?\d+)[^\pL\d]*$`)
	dialPrefix = regexp.MustCompile(`^\+\d{1,3}\D`)
)

// sameEntry reports whether a field holds what was typed, allowing for how a mask spaces and punctuates it.
func sameEntry(typed, held string) bool {
	if strings.Join(strings.Fields(typed), " ") == strings.Join(strings.Fields(held), " ") {
		return true
	}
	if a, b := amount.FindStringSubmatch(typed), amount.FindStringSubmatch(held); a != nil && b != nil {
		x, errX := strconv.ParseFloat(strings.ReplaceAll(a[1], ",", ""), 64)
		y, errY := strconv.ParseFloat(strings.ReplaceAll(b[1], ",", ""), 64)
		if strings.ContainsAny(a[1]+b[1], ".-") || strings.Contains(a[1], ",") && !strings.Contains(b[1], ",") && len(a[1])-strings.LastIndex(a[1], ",") != len(",000") {
			return errX == nil && errY == nil && x == y && strings.ContainsAny(a[1]+b[1], ".-")
		}
	}
	bare := essence(typed)
	if !strings.ContainsFunc(typed, unicode.IsDigit) || strings.Contains(typed, "@") { // only numbers and codes are masked
		return strings.EqualFold(typed, held) || typed == "" && essence(held) == ""
	}
	return bare == essence(held) || bare == essence(dialPrefix.ReplaceAllString(held, ""))
}

// essence returns the letters and digits of text, in lower case.
func essence(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// pick sets a date, a colour or a slider, which a person would do in a picker that no page can see.
func (p *Page) pick(ctx context.Context, n node, before field, value string) (agent.Effect, error) {
	value, same := strings.TrimSpace(value), func(a, b string) bool { return a == b }
	if before.Kind == "range" {
		if math.IsNaN(number(value)) {
			return problem("%q is not a number", value), nil
		}
		value, same = strings.TrimSuffix(value, "%"), sameNumber
	} else if before.Kind != "color" && value != "" {
		var err error
		if value, err = formatDate(value, before.Kind, before.Locale); err != nil {
			return problem("%v", err), nil
		}
	}
	out, err := p.watch(ctx, n, other, func() (err error) {
		value, err = evaluate[string](ctx, n.frame, "turnout.setValue", n.id, value)
		return err
	})
	if err != nil {
		return out.Effect, err
	}
	return readBack(ctx, n, before, out.Effect, value, same)
}

// number returns NaN for what is not a number.
func number(text string) float64 {
	x, err := strconv.ParseFloat(strings.TrimSuffix(strings.TrimSpace(text), "%"), 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

func sameNumber(a, b string) bool { return number(a) == number(b) }

// nudge moves an ARIA slider with the arrow keys until it reaches or passes a value.
func (p *Page) nudge(ctx context.Context, n node, before field, value string) (agent.Effect, error) {
	want := number(value)
	if math.IsNaN(want) {
		return problem("%q is not a number", value), nil
	}
	if focused, err := evaluate[bool](ctx, n.frame, "turnout.takeFocus", n.id, false); err != nil || !focused {
		return problem("it does not take the keyboard's focus"), err
	}
	key, sign := keystroke("ArrowUp"), 1.0
	if want < number(before.Value) {
		key, sign = keystroke("ArrowDown"), -1
	}
	out, err := p.watch(ctx, n, other, func() (err error) {
		now, last := before, ""
		for i := 0; err == nil && i < maxNudges && now.Value != last && sign*(want-number(now.Value)) > 0; i++ {
			if last, err = now.Value, n.tab.keys(ctx, key); err == nil {
				now, err = inspect(ctx, n)
			}
		}
		return err
	})
	if err != nil {
		return out.Effect, err
	}
	return readBack(ctx, n, before, out.Effect, value, sameNumber)
}
