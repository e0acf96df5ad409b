package local

import (
	"slices"
	"strings"

	"github.com/turnout/turnout"
)

var (
	// confirmation marks an option that waits for something to be so, or to be agreed.
	confirmation = cue(`confirm\w*|(?:says?|reports?) (?:that )?(?:it|the|their|everything|they (?:have|are))|fixed|resolved|solved|done|finished|completed?|ready|satisfied|` + assent)
	// fact marks a confirmation that something has happened.
	fact = cue(`(?:is|are|was|were|has|have|been) (?:\w+ly |now )?(?:` + pastForm + `)|fixed|resolved|solved|done|finished|completed|works`)
	// wish marks an option that waits for someone to want something.
	wish = cue(`wants?|would like|requests?|asks? (?:for|to)`)
	// declining marks an option that waits for a refusal.
	declining = cue(`declines?|declined|refuses?|rejects?|disagrees?|turns? down|not interested|(?:does|do) not want|(?:doesnt|dont) want`)
	// denied finds what a text negates: "interested" in "they are not interested".
	denied = cue(`(?:` + negator + `) (?:been |be |yet )?(\w+)`)
)

const (
	// stanceSample is how many of an option's examples show what it expects.
	stanceSample = 12
	// wellTaught is the number of examples from which they are a better guide than any cue.
	wellTaught = 10
)

// An expectation is the kind of message that an option waits for.
type expectation struct {
	gist     string // its description, or else its name
	examples turnout.Examples
	confirms bool
	factual  bool   // what it waits to hear confirmed is that something has happened
	negative bool   // it waits for a denial or a refusal
	rejects  stance // clauses that cannot mean it
}

func expect(o turnout.Option) expectation {
	e := expectation{examples: o.Examples, gist: plain(exclusion.ReplaceAllString(clip(prose(o.Description)), ""))}
	if e.gist == "" {
		e.gist = plain(name(o))
	}
	own := stanceOf(splitClauses(e.gist))
	e.negative = own&denies != 0 || declining.MatchString(e.gist)
	e.confirms = confirmation.MatchString(e.gist) && !strings.Contains(" "+e.gist, " ask")
	e.factual = e.confirms && fact.MatchString(e.gist)

	// A topic is raised as well by "my refund never came" as by "refund me", so
	// only a confirmation minds a denial.
	switch {
	case e.negative || e.confirms && own&doubts != 0 && !strings.Contains(e.gist, "if "):
		e.negative = true
	case e.factual:
		e.rejects = everyStance
	case o.Examples.Len() >= wellTaught && o.Description.IsZero():
	case e.confirms:
		e.rejects = denies | doubts | inquires | refuses | defers
	case o.Examples.Len() >= wellTaught && !wish.MatchString(e.gist):
	default:
		e.rejects = refuses | defers
	}

	return e
}

// shown returns the stances that a quarter of the option's examples take, and
// that it therefore expects whatever its description suggests.
func (e expectation) shown() (shown stance) {
	examples := e.examples.Sample(stanceSample)
	counts := map[stance]int{}
	for _, example := range examples {
		clauses := splitClauses(clip(example))
		taken := stanceOf(clauses)
		if slices.ContainsFunc(clauses, func(c clause) bool { return c.stance&mentions == 0 }) {
			taken &^= mentions
		}
		for s := denies; s <= mentions; s <<= 1 {
			if taken&s != 0 {
				if counts[s]++; 4*counts[s] >= len(examples) {
					shown |= s
				}
			}
		}
	}
	return shown
}

// hear returns the part of a message that could mean the option. It may be empty.
func (e expectation) hear(clauses []clause) (heard []clause) {
	rejects := e.rejects & stanceOf(clauses)
	if rejects != 0 {
		rejects &^= e.shown()
	}
	for _, c := range clauses {
		clash := c.stance & rejects
		switch {
		case e.contradicted(c):
		case clash == 0:
			heard = append(heard, c)
		case clash&defers != 0, e.confirms && clash&(denies|doubts|refuses) != 0:
			heard = nil // "I sent it, but it failed" takes back what came before
		}
	}
	return heard
}

// contradicted reports whether c turns a negative option on its head: "I am
// interested" or "don't stop", when it waits for "not interested, or wants to stop".
func (e expectation) contradicted(c clause) bool {
	if !e.negative {
		return false
	}
	said := plain(c.text)
	expected, spoken := deniedWords(e.gist), deniedWords(said)
	return slices.ContainsFunc(strings.Fields(said), func(word string) bool {
		if slices.Contains(expected, word) {
			return e.confirms && c.stance&(denies|doubts|refuses|requests) == 0
		}
		return expected != nil && slices.Contains(spoken, word) && slices.Contains(strings.Fields(e.gist), word)
	})
}

func deniedWords(text string) (words []string) {
	for _, match := range denied.FindAllStringSubmatch(text, -1) {
		if isTopical(match[1]) {
			words = append(words, match[1])
		}
	}
	return words
}
