package qa

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A source is where a value stands in a page's text, so that a replay reads it afresh.
type source struct {
	// After and Before are the rest of its line. If they have no words, Below is the line above.
	After  string `json:"after,omitempty"`
	Before string `json:"before,omitempty"`
	Below  string `json:"below,omitempty"`
}

func (s survey) lines() []string { return strings.Split("\n"+s.Dialog+"\n"+s.Text, "\n") }

// sourceOf returns where value stands in line, if the page's text has that line.
func (s survey) sourceOf(value, line string) (source, bool) {
	lines := s.lines()
	at := slices.Index(lines, line)
	left, right, found := strings.Cut(line, value)
	if at < 1 || !found {
		return source{}, false
	}
	from := source{After: s.conceal(left), Before: s.conceal(right)}
	if !strings.ContainsFunc(left+right, unicode.IsLetter) {
		from.Below = s.conceal(lines[at-1])
	}
	return from, true
}

// read returns the value that now stands at a source, and its line. The numbers
// around it may have changed, if that leaves no doubt.
func (s survey) read(from source) (value, line string, ok bool) {
	exactly := func(text string) string { return regexp.QuoteMeta(s.filled(text)) }
	roughly := func(text string) string {
		parts := number.Split(s.filled(text), -1)
		for i := range parts {
			parts[i] = regexp.QuoteMeta(parts[i])
		}
		return strings.Join(parts, `[\d.,]+`)
	}
	lines := s.lines()
	for _, quote := range []func(string) string{exactly, roughly} {
		pattern, err := regexp.Compile("(?i)^" + quote(from.After) + "(.+)" + quote(from.Before) + "$")
		if err != nil {
			return "", "", false
		}
		for i := 1; i < len(lines); i++ {
			match := pattern.FindStringSubmatch(lines[i])
			switch {
			case match == nil, from.Below != "" && !sameButNumbers(lines[i-1], s.filled(from.Below)):
			case ok && match[1] != value:
				return "", "", false
			default:
				value, line, ok = match[1], lines[i], true
			}
		}
		if ok {
			break
		}
	}
	return value, line, ok
}
