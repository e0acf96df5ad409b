package collect

import (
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

// cut returns all that has the shape of the wanted value, whether or not it is meant as that.
func (r *Reading) cut(w Want) []candidate {
	switch w.Type {
	case typePattern, typeChoice:
		return r.cutOwn(w.Field)
	case typeDate:
		return r.cutDates(w)
	}
	var found []candidate
	for _, m := range r.mentions {
		if c, fits := w.read(m); fits {
			found = append(found, c)
		}
	}
	return found
}

// read returns a mention as the value of a number, an amount, a phone number or an address, if it could be one.
func (f Field) read(m mention) (c candidate, fits bool) {
	c, text := candidate{mention: m, bare: m.Kind == span.Number}, strings.ToLower(m.Text)
	switch {
	case f.Numeric() && (c.bare || string(m.Kind) == f.Type):
		reference := allDigits(text) && len(text) >= minReference && cues.Reference.MatchString(m.lead)
		foreign := c.bare && !filler(m.next()) && !hasWord(f.terms(), m.next()) && !f.countsParty(m) // "2 weeks", asked for an amount
		c.value, c.foreign = number(text), foreign && !cues.Counted.MatchString(m.next())
		if f.Type == typeMoney {
			return c, !reference && !foreign && !strings.HasPrefix(text, "-")
		}
		return c, !reference || f.namedBy(m)
	case f.Type == typePhone && (m.Kind == span.Phone || c.bare && allDigits(text)):
		c.value = phone(text)
		return c, c.value != nil && !cues.Reference.MatchString(m.lead)
	}
	c.value = m.Text
	return c, string(m.Kind) == f.Type
}

// terms returns all the words that the flow has for the field.
func (f Field) terms() string { return strings.Join(words(f.Name+" "+f.About+" "+f.Ask), " ") }

// cutOwn cuts by a field's own pattern or choices.
func (r *Reading) cutOwn(f Field) []candidate {
	var found []candidate
	for _, m := range find(f.ownShapes(), r.message) {
		c := candidate{mention: m, bare: allDigits(m.Text)}
		if f.Type == typePattern {
			c.value = f.matching(m.Text)
		} else if c.value = f.choice(m.Text); c.value != nil {
			c.bare = c.bare || onlyFiller(m.Text)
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

func overlap(a, b mention) bool { return a.Start < b.End && b.Start < a.End }
