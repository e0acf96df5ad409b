package qa

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/lazy"
)

// shortestTraced is the length from which a value is recognised inside other
// text. A shorter one, such as 2, turns up there by chance.
const shortestTraced = 3

// placeholder is {name} or {{name}}. After a backslash it is plain text.
var placeholder = lazy.Compile(`\\?(?:\{\{ ?([\pL_][\pL\d_ .-]*?) ?\}\}|\{([\pL_][\pL\d_ .-]*)\})`)

// maxFilledBytes bounds what placeholders put into one text. A fact may be made
// of earlier ones, so forty that each double the last would fill any memory.
const maxFilledBytes = 256 << 10

// literal returns text in which nothing is a placeholder.
func literal(text string) string { return placeholder.ReplaceAllString(text, `\$0`) }

// values are named texts. No method changes them.
type values []agent.Fact

func (v values) lookup(name string) (string, bool) {
	if i := slices.IndexFunc(v, func(f agent.Fact) bool { return f.Name == name }); i >= 0 {
		return v[i].Value, true
	}
	return "", false
}

func (v values) without(name string) values {
	return slices.DeleteFunc(slices.Clone(v), func(f agent.Fact) bool { return f.Name == name })
}

func (v values) with(name, value string) values {
	return append(v.without(name), agent.Fact{Name: name, Value: value})
}

// withRead adds what was read from pages, tables aside.
func (v values) withRead(read []agent.Value) values {
	for _, value := range read {
		if value.Table == nil {
			v = v.with(value.Name, value.Text)
		}
	}
	return v
}

// expand puts each placeholder's value in its place, through escape if that is
// set. One that it does not know stays, and is an error.
func (v values) expand(text string, escape func(string) string) (_ string, err error) {
	filled := 0
	return placeholder.ReplaceAllStringFunc(text, func(written string) string {
		if plain, escaped := strings.CutPrefix(written, `\`); escaped {
			return plain
		}
		value, known := v.lookup(strings.Join(placeholder.FindStringSubmatch(written)[1:], ""))
		if !known {
			err = cmp.Or(err, fmt.Errorf(`%s is no fact or value that may stand here; write \%[1]s to mean that very text`, written))
			return written
		}
		if filled += len(value); filled > maxFilledBytes {
			err = cmp.Or(err, fmt.Errorf("with %s, more than %d KB would be filled in; use shorter values", written, maxFilledBytes>>10))
			return written
		}
		if escape != nil {
			return escape(value)
		}
		return value
	}), err
}

// expandURL is expand for an address. A value may be its start; elsewhere a value is only text.
func (v values) expandURL(text string) (string, error) {
	var start string
	if at := placeholder.FindStringIndex(text); at != nil && at[0] == 0 {
		start, text = text[:at[1]], text[at[1]:]
	}
	start, err := v.expand(start, nil)
	rest, restErr := v.expand(text, func(value string) string { return strings.ReplaceAll(url.QueryEscape(value), "+", "%20") })
	return start + rest, cmp.Or(err, restErr)
}

// filled is expand for a text that conceal made.
func (v values) filled(text string) string {
	text, _ = v.expand(text, nil) // what stays unknown simply matches nothing
	return text
}

// conceal is the reverse of expand: it puts names in place of values, in whatever letter case they are shown.
func (v values) conceal(text string) string {
	var fitting values
	for _, f := range v {
		if f.Value = clip.OneLine(f.Value); f.Value != "" && len(f.Value) <= len(text) {
			fitting = append(fitting, f)
		}
	}
	slices.SortStableFunc(fitting, func(a, b agent.Fact) int { return len(b.Value) - len(a.Value) })
	var b strings.Builder
	from := 0
	for at := 0; at < len(text); at++ {
		if before, _ := utf8.DecodeLastRuneInString(text[:at]); inWord(before) {
			continue
		}
		if i := slices.IndexFunc(fitting, func(f agent.Fact) bool { return standsAt(text, at, f.Value) }); i >= 0 {
			b.WriteString(literal(text[from:at]) + "{" + fitting[i].Name + "}")
			from = at + len(fitting[i].Value)
			at = from - 1
		}
	}
	return b.String() + literal(text[from:])
}

// standsAt reports whether value is all of text, or whole words of it from at on.
func standsAt(text string, at int, value string) bool {
	end := at + len(value)
	if value == "" || end > len(text) || !strings.EqualFold(text[at:end], value) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[end:])
	return len(value) == len(text) || len(value) >= shortestTraced && !inWord(before) && !inWord(after)
}

func inWord(r rune) bool { return unicode.In(r, unicode.Latin, unicode.Digit) }
