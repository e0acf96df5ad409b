package collect

import (
	"slices"
	"strings"
)

// hasWord reports whether a word that carries meaning is among those of text.
func hasWord(text, word string) bool {
	return !filler(word) && slices.ContainsFunc(words(text), func(w string) bool {
		return strings.TrimSuffix(w, "s") == strings.TrimSuffix(word, "s")
	})
}

// namedBy reports whether the words right beside a mention name the field, as in "the total is 30" and "4 guests".
func (f Field) namedBy(m mention) bool {
	if f.countsParty(m) {
		return true
	}
	terms, name := f.Name+" "+f.About, " "+strings.Join(words(f.Name), " ")
	if f.Numeric() && (hasWord(terms, m.next()) || m.follows && !filler(m.next())) {
		return hasWord(terms, m.next())
	}
	for lead := words(m.lead); len(lead) > 0; lead = lead[:len(lead)-1] {
		if strings.HasSuffix(" "+strings.Join(lead, " "), name) {
			return true
		}
		if last := lead[len(lead)-1]; !filler(last) {
			return hasWord(terms, last)
		}
	}
	return false
}

// countsParty reports whether the field is a number of people, and a mention gives the size
// of a party in words that need not be the field's own: "a table for 4", "there are 4 of us".
func (f Field) countsParty(m mention) bool {
	countsPeople := func(text string) bool { return cues.Headcount.MatchString(strings.Join(words(text), " ")) }
	if f.Type != typeNumber || !slices.ContainsFunc([]string{f.Name, f.About, f.Ask}, countsPeople) {
		return false
	}
	people := cues.PartyAfter.FindString(m.trail)
	if cues.PartyBefore.MatchString(m.lead) {
		return people != "" || filler(m.next())
	}
	return people != "" && onlyFiller(m.trail[len(people):]) // unlike "2 of us are vegan"
}
