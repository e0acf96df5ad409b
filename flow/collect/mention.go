package collect

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/span"
)

// A mention is a span of the message, and what the words around it make of it.
type mention struct {
	span.Span
	lead, trail string // the rest of its clause, as far as the spans beside it, in lower case
	follows     bool   // its lead is the trail of a number, and may say what that one counts
	denied      bool   // "not 30"
	vague       bool   // "over 30", "30 or 40"
}

// next returns the word after the mention, or "".
func (m mention) next() string { return cues.Word.FindString(m.trail) }

func (m mention) numeric() bool { return m.Kind == span.Number || m.Kind == span.Money }

// find returns the mentions of the given shapes in reading order, without those that are part
// of a longer word, and ordinals that rank something, as in "the 2nd floor".
func find(shapes span.Shapes, message string) []mention {
	spans := slices.DeleteFunc(shapes.Cut(message), func(s span.Span) bool {
		ranks := s.Kind == span.Date && cues.DayAlone.MatchString(strings.ToLower(s.Text)) && !cues.AfterDay.MatchString(strings.ToLower(message[s.End:]))
		return ranks || cues.GluedBefore.MatchString(message[max(0, s.Start-2*utf8.UTFMax):s.Start]) || cues.GluedAfter.MatchString(message[s.End:])
	})
	slices.SortFunc(spans, func(a, b span.Span) int { return a.Start - b.Start })
	found := make([]mention, len(spans))
	from := 0
	for i, s := range spans {
		to := len(message)
		if i+1 < len(spans) {
			to = spans[i+1].Start
		}
		gap, rest := strings.ToLower(message[from:s.Start]), strings.ToLower(message[s.End:])
		before := cues.Clause.Split(gap, -1)
		m := mention{Span: s, lead: before[len(before)-1], trail: cues.Clause.Split(strings.ToLower(message[s.End:to]), -1)[0]}
		m.denied = cues.Negation.MatchString(cues.Complaint.ReplaceAllString(m.lead, "")) || cues.Rejection.MatchString(rest)
		m.vague = cues.VagueBefore.MatchString(m.lead) || cues.VagueAfter.MatchString(rest)
		m.follows = i > 0 && found[i-1].numeric() && len(before) == 1
		if i > 0 && found[i-1].runsInto(m, gap) {
			found[i-1].vague, m.vague = true, true
		}
		found[i], from = m, s.End
	}
	return found
}

// runsInto reports whether two mentions are alternatives, a range, or pieces of one number.
func (m mention) runsInto(next mention, gap string) bool {
	return cues.Either.MatchString(gap) || !m.denied &&
		(gap == " " && m.numeric() && next.numeric() || cues.Range.MatchString(gap) && (m.numeric() || next.numeric()))
}

// ownShapes returns the shapes of a field that states its own: its pattern, or its choices from the longest down.
func (f Field) ownShapes() span.Shapes {
	sources := []string{cues.Anchors.ReplaceAllString(f.Pattern, "")}
	if f.Type == typeChoice {
		sources = nil
		for _, choice := range f.Choices {
			sources = append(sources, regexp.QuoteMeta(tidy(choice)))
		}
		slices.SortStableFunc(sources, func(a, b string) int { return len(b) - len(a) })
	}
	pattern, err := regexp.Compile(`(?i)` + strings.Join(sources, "|"))
	if err != nil {
		return nil // Check reports it
	}
	return span.Shapes{{Kind: span.Code, Pattern: lazy.Of(pattern), Whole: true}}
}
