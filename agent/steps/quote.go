package steps

import (
	"strings"

	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/span"
)

// cutAt splits text wherever pattern matches outside quotes.
func cutAt(text string, pattern *lazy.Regexp) []string {
	var parts []string
	from := 0
	for _, at := range append(pattern.FindAllStringIndex(mask(text), -1), []int{len(text), len(text)}) {
		if part := strings.TrimSpace(text[from:at[0]]); part != "" {
			parts = append(parts, part)
		}
		from = at[1]
	}
	return parts
}

// mask hides what is quoted in text, byte for byte, so that no pattern reads it as grammar.
func mask(text string) string {
	masked := []byte(text)
	for _, s := range quotations(text) {
		copy(masked[s.Start:s.End], strings.Repeat("_", s.End-s.Start))
	}
	return string(masked)
}

const quoteMarks = "\"'`“”‘’«»"

func quotations(text string) []span.Span {
	if !strings.ContainsAny(text, quoteMarks) {
		return nil
	}
	return filter(span.Cut(text), func(s span.Span) bool { return s.Kind == span.Quoted })
}

// unquote returns what is between the quotes, if all of text is one quotation.
func unquote(text string) (inner string, quoted bool) {
	if text == `""` || text == "''" || text == "“”" {
		return "", true
	}
	if q := quotations(text); len(q) == 1 && strings.Trim(text[:q[0].Start]+text[q[0].End:], quoteMarks+" ") == "" {
		return q[0].Text, true
	}
	return text, false
}
