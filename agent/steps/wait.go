package steps

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/span"
)

const (
	// waitLimit is how long a step waits for something to appear or to go.
	waitLimit = 10 * time.Second
	// maxPauses ends that wait sooner on a page that keeps changing, where each pause is short.
	maxPauses = 20
)

// await waits for some time, or for something to appear or to go.
func (p *policy) await(in instruction) (move, error) {
	r := in.first()
	if p.since.IsZero() {
		p.since = time.Now()
	}
	waited := time.Since(p.since)
	if r.target == "" {
		seconds, _ := strconv.Atoi(r.value)
		if p.waits > 0 && waited >= time.Duration(seconds)*time.Second && (r.value != "" || !p.stillLoading()) {
			return finish(), nil
		}
		return p.pause(), nil
	}
	switch shown := p.shows(r.target) || aSpinner.MatchString(r.target) && p.now.View.Loading != ""; {
	case shown == (r.value == ""):
		return finish(), nil
	case in.kind == wait && waited < waitLimit && p.waits < maxPauses:
		return p.pause(), nil
	case shown:
		return move{}, cannot("%s is still there", quoted(r.target))
	}
	return p.linger(cannot("the page does not show %s", quoted(r.target)))
}

var aSpinner = whole(`(?:the )?(?:loading(?: spinner| indicator)?|spinner|loader|progress bar)`)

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
	return p.present(p.controls(onPageItself), literally, text) // “Save” is not “Saved”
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
