package collect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/span"
)

// A candidate is a mention read as the value of one field.
type candidate struct {
	mention
	value    any  // nil if it cannot be read, as with 3/4/2027
	bare     bool // its shape does not say what it is
	named    bool // the words beside it name the field
	foreign  bool // it is a number of something that the field does not mention
	doubtful bool // only a model may take it
}

// minReference is the fewest digits that "order 123" needs to be an order's number rather than a quantity.
const minReference = 3

// cut returns all that has the shape of the field's value, whether or not it is meant as that.
func (r *Reading) cut(f Field) []candidate {
	if f.Type == "pattern" || f.Type == "choice" {
		return r.cutOwn(f)
	}
	var found []candidate
	for _, m := range r.mentions {
		c, text := candidate{mention: m, bare: m.Kind == span.Number}, strings.ToLower(m.Text)
		terms := strings.Join(words(f.Name+" "+f.About+" "+f.Ask), " ")
		reference := allDigits(text) && len(text) >= minReference && cues.Reference.MatchString(m.lead)
		switch {
		case f.Numeric() && (c.bare || string(m.Kind) == f.Type):
			foreign := c.bare && !filler(m.next()) && !mentions(terms, m.next()) // "2 weeks", asked for an amount
			if f.Type == "money" && (reference || foreign || strings.HasPrefix(text, "-")) || reference && !f.namedBy(m) {
				continue
			}
			c.value, c.foreign = number(text), foreign && !cues.Counted.MatchString(m.next())
		case f.Type == "phone" && (m.Kind == span.Phone || c.bare && allDigits(text)):
			if c.value = phone(text); c.value == nil || cues.Reference.MatchString(m.lead) {
				continue
			}
		case string(m.Kind) != f.Type:
			continue
		case f.Type == "date":
			c.value = date(text, m.lead+" "+terms, r.now)
		default:
			c.value = m.Text
		}
		found = append(found, c)
	}
	return found
}

// cutOwn cuts by a field's own pattern or choices.
func (r *Reading) cutOwn(f Field) []candidate {
	var found []candidate
	for _, m := range find(f.ownShapes(), r.message) {
		c := candidate{mention: m, bare: allDigits(m.Text)}
		if f.Type == "pattern" {
			c.value = matching(f.Pattern, m.Text)
		} else if i := slices.IndexFunc(f.Choices, func(choice string) bool { return strings.EqualFold(tidy(choice), m.Text) }); i >= 0 {
			c.value, c.bare = f.Choices[i], c.bare || onlyFiller(m.Text)
			c.denied = c.denied || strings.HasSuffix(" "+m.lead, " no ")
			c.vague = c.vague || onlyFiller(m.Text) && !onlyFiller(m.trail) // "no idea" is not "no"
		}
		partOfOther := slices.ContainsFunc(r.mentions, func(other mention) bool {
			return overlap(m, other) && (other.Kind == span.Email || c.bare && other.Kind != span.Number && other.Text[0] != '#')
		})
		if c.value != nil && !partOfOther {
			found = append(found, c)
		}
	}
	return found
}

// matching returns text in the case that the pattern wants. Only a code, with a digit, is
// recased: otherwise any word of six letters would match [A-Z]{6}.
func matching(pattern, text string) any {
	whole, err := regexp.Compile(`^(?:` + pattern + `)$`)
	if err != nil {
		return nil
	}
	for _, form := range []string{text, strings.ToUpper(text), strings.ToLower(text)} {
		if whole.MatchString(form) && (form == text || strings.ContainsAny(text, "0123456789")) {
			return form
		}
	}
	return nil
}

func overlap(a, b mention) bool { return a.Start < b.End && b.Start < a.End }
