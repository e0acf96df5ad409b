package steps

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/span"
)

// This file plans the steps that are about the page as a whole: keys, scrolling,
// waiting, tabs and dialogs.

const (
	// waitLimit is how long a step that says to wait does so.
	waitLimit = 10 * time.Second
	// maxScrolls is how often to scroll for something that loads on scrolling.
	maxScrolls = 10
)

var (
	keyNames = map[string]string{
		"ctrl": "Control", "cmd": "Meta", "command": "Meta", "option": "Alt", "return": "Enter", "esc": "Escape", "del": "Delete",
		"spacebar": "Space", "pageup": "PageUp", "pagedown": "PageDown",
		"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
	}
	keyNoise = strings.NewReplacer(" ", "", "arrow", "")
	keyJoint = lazy.Compile(`\b[+-]`)
)

// key spells a key as browsers do: "ctrl + a" is Control+a.
func key(text string) string {
	text, _ = unquote(text)
	parts := keyJoint.Split(keyNoise.Replace(strings.ToLower(text)), -1)
	for i, part := range parts {
		if utf8.RuneCountInString(part) > 1 {
			parts[i] = cmp.Or(keyNames[part], strings.ToUpper(part[:1])+part[1:])
		}
	}
	return strings.Join(parts, "+")
}

func (p *policy) press(ctx context.Context, in instruction) (move, error) {
	action := p.onPage(agent.Press, key(in.first().value))
	if text := in.first().target; text != "" {
		c, _, err := p.find(ctx, p.controls(clickable), text)
		if action.Target = c; err != nil {
			return move{}, err
		}
	} else if focused := p.controls(func(c agent.Control) bool { return c.Is(agent.Focused) && c.Can(agent.Press) }); len(focused) > 0 {
		action.Target = focused[0]
	}
	m := finish(action)
	m.quiet = action.Value != "Enter" // most keys only move a caret or the focus
	return m, nil
}

func (p *policy) scroll(ctx context.Context, in instruction) (move, error) {
	r := in.first()
	action := p.onPage(agent.Scroll, strings.Replace(strings.ToLower(cmp.Or(r.value, "down")), "end", "bottom", 1))
	regions := p.controls(func(c agent.Control) bool { return c.Can(agent.Scroll) && c.Role != agent.RolePage })
	switch {
	case r.target != "" && r.value != "":
		c, _, err := p.match(regions, anyhow, r.target)
		if isAbsent(err) {
			c, _, err = p.find(ctx, regions, r.target)
		}
		return finish(agent.Action{Verb: agent.Scroll, Target: c, Value: action.Value}), err
	case len(regions) == 1 && !action.Target.Can(agent.Scroll):
		action.Target = regions[0]
	}
	if r.target == "" {
		m := finish(action)
		m.quiet = action.Value == "top" || action.Value == "bottom"
		return m, nil
	}
	return p.scrollTo(r.target, action)
}

// scrollTo brings something onto the screen, scrolling for it if it has yet to load.
func (p *policy) scrollTo(text string, scroll agent.Action) (move, error) {
	if c, _, err := p.match(p.controls(onPageItself), exactly, text); err == nil {
		return move{actions: []agent.Action{{Verb: agent.Hover, Target: c}}, finishes: true, quiet: true}, nil
	}
	view := p.now.View
	at := strings.Index(strings.ToLower(view.Text), strings.ToLower(plainest(p.expand(text)).name))
	atEnd := p.stage > 0 && !p.now.History[p.seen-1].Worked()
	switch {
	case at >= 0 && (atEnd || at >= view.OnScreen && at-view.OnScreen < screenful):
		return finish(), nil
	case atEnd || p.stage == maxScrolls:
		return move{}, cannot("scrolling did not reach %s", quoted(text))
	case at < 0:
		scroll.Value = "bottom"
	case at < view.OnScreen:
		scroll.Value = "up"
	}
	m := p.proceed(scroll)
	m.optional = true
	return m, nil
}

// screenful is about as much text as a screen holds.
const screenful = 2000

// await waits for some time, or for something to appear or to go.
func (p *policy) await(in instruction) (move, error) {
	r := in.first()
	if p.since.IsZero() {
		p.since = time.Now()
	}
	waited := time.Since(p.since)
	if r.target == "" {
		seconds, _ := strconv.Atoi(r.value)
		if p.waits > 0 && waited >= time.Duration(seconds)*time.Second {
			return finish(), nil
		}
		return p.pause(), nil
	}
	switch shown := p.shows(r.target); {
	case shown == (r.value == ""):
		return finish(), nil
	case in.kind == wait && waited < waitLimit && p.waits < int(2*waitLimit/time.Second):
		return p.pause(), nil
	case shown:
		return move{}, cannot("%s is still there", quoted(r.target))
	}
	return p.linger(cannot("the page does not show %s", quoted(r.target)))
}

var textWords = lazy.Compile(`(?i)^(?:the )?(?:text|message|words?|heading) | (?:text|message|heading)$`)

// shows reports whether the page has the given words, or a control by that name.
func (p *policy) shows(text string) bool {
	text = p.expand(text)
	if aResult.MatchString(strings.TrimSuffix(article.ReplaceAllString(text, ""), "s")) && len(p.results()) > 0 {
		return true
	}
	name, _ := unquote(textWords.ReplaceAllString(text, ""))
	view, wanted := p.now.View, plainWords(article.ReplaceAllString(name, ""))
	shown := view.Text + "\n" + view.Dialog
	if len(wanted) == 0 && view.Shows(name) || runAt(plainWords(shown), wanted) >= 0 && hasFigures(shown, name) {
		return true
	}
	_, _, err := p.match(p.controls(onPageItself), exactly[:1], text) // “Save” is not “Saved”
	return !isAbsent(err)
}

// plainWords returns the words of text in lower case, unstemmed and without punctuation.
func plainWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

var dashes = strings.NewReplacer("−", "-", "–", "-")

// hasFigures reports whether shown has every sum and number of wanted. Their
// punctuation counts, unlike that of words: $5 is neither €5 nor -5.
func hasFigures(shown, wanted string) bool {
	tight := func(text string) string {
		return strings.Join(strings.Fields(dashes.Replace(strings.ToLower(text))), "")
	}
	return !slices.ContainsFunc(span.Cut(wanted), func(s span.Span) bool {
		return (s.Kind == span.Money || s.Kind == span.Number) && !strings.Contains(tight(shown), tight(s.Text))
	})
}

var otherWindow = whole(`(?:the )?(?:new|other|next|previous|original|first|second|last|main|old)? ?(?:browser )?(?:tab|window)`)

// window switches to or closes another tab. A tab within the page is clicked.
func (p *policy) window(ctx context.Context, in instruction) (move, error) {
	verb, text := agent.Switch, in.first().target
	if in.kind == closeTab {
		verb = agent.Close
	}
	if here := p.onPage(verb, ""); in.kind == closeTab && (text == "" || p.justOpened(text)) && here.Target.Can(verb) {
		return finish(here), nil
	}
	windows := p.controls(hasRole(agent.RoleWindow))
	switch {
	case in.kind == closeTab && (text == "" || p.justOpened(text)):
		return move{}, cannot("the tab in use cannot be closed; switch to another first, and close this one by its title")
	case p.justOpened(text):
		return finish(), nil
	case len(windows) == 1 && (text == "" || otherWindow.MatchString(text)):
		return finish(agent.Action{Verb: verb, Target: windows[0]}), nil
	}
	text = cmp.Or(text, "the tab")
	if _, _, err := p.match(windows, anyhow, text); isAbsent(err) && in.kind == switchTab && !otherWindow.MatchString(text) {
		if hasAll(words(p.now.View.Title), plainest(text).words) && len(windows) > 0 {
			return finish(), nil
		}
		return instead(in.as(open, in.first())), nil
	}
	c, _, err := p.find(ctx, windows, text)
	return finish(agent.Action{Verb: verb, Target: c}), err
}

// justOpened reports whether text means a new tab that the last action opened,
// and that the run has therefore followed already.
func (p *policy) justOpened(text string) bool {
	count := func(v agent.View) int { return len(filter(v.Controls, hasRole(agent.RoleWindow))) }
	return otherWindow.MatchString(text) && hasAny(words(text), words("new second last next")) &&
		p.seen > 0 && count(p.now.View) > count(p.before) && p.now.View.URL != p.before.URL
}

// What the buttons of dialogs say, the best first.
var (
	yesButtons = []*lazy.Regexp{whole(`(?:ok(?:ay)?|yes|confirm|accept|allow|(?:i )?agree)\b.*`), whole(`continue|proceed|got it\W*|i understand`)}
	noButtons  = []*lazy.Regexp{whole(`cancel|no|no,? thanks\W*|not now|dismiss|maybe later`), whole(`close\b.*|[x×✕✖]`)}
)

// answer accepts or dismisses a dialog, native or drawn by the page.
func (p *policy) answer(in instruction) (move, error) {
	verb, names := agent.Accept, yesButtons
	if in.kind == dismiss {
		verb, names = agent.Dismiss, noButtons
	}
	if native := p.controls(hasRole(agent.RoleDialog)); len(native) > 0 {
		var action agent.Action
		var err error
		if text := in.first().value; text != "" {
			action, err = p.value(text)
		}
		action.Verb, action.Target = verb, native[0]
		return finish(action), err
	}
	buttons := p.dialogButtons()
	if len(buttons) == 0 && (in.first().target != "" || !strings.Contains(in.text, " ")) { // a plain "confirm" is a button's name
		buttons = p.controls(hasRole("button"))
	}
	if c, ok := firstNamed(buttons, names); ok && in.first().value == "" {
		return finish(agent.Action{Verb: agent.Click, Target: c}), nil
	}
	if p.seen > 0 && slices.ContainsFunc(p.now.History[p.seen-1].Notes, anAlert.MatchString) {
		return finish(), nil // an alert has one answer, which the browser has given
	}
	return p.linger(&impasse{why: "there is no dialog with such an answer", near: buttons[:min(len(buttons), maxCandidates)]})
}

var anAlert = anyOf(`alert`)

func (p *policy) dialogButtons() []agent.Control {
	return p.controls(func(c agent.Control) bool { return c.Is(agent.InDialog) && c.Can(agent.Click) && !isField(c) })
}

func firstNamed(controls []agent.Control, names []*lazy.Regexp) (agent.Control, bool) {
	for _, name := range names {
		if i := slices.IndexFunc(controls, func(c agent.Control) bool { return name.MatchString(cmp.Or(c.Name, c.Hint)) }); i >= 0 {
			return controls[i], true
		}
	}
	return agent.Control{}, false
}

// nativeButton reads "click OK" and "click Cancel" as answers to a native dialog.
func (p *policy) nativeButton(text string) (move, bool) {
	native, name := p.controls(hasRole(agent.RoleDialog)), plainest(placeJoint.Split(text, 2)[0]).name
	switch {
	case len(native) == 0:
	case yesButtons[0].MatchString(name):
		return finish(agent.Action{Verb: agent.Accept, Target: native[0]}), true
	case noButtons[0].MatchString(name):
		return finish(agent.Action{Verb: agent.Dismiss, Target: native[0]}), true
	}
	return move{}, false
}
