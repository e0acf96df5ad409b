package conversation

import (
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/provider/local/internal/cue"
	"github.com/turnout/turnout/provider/local/internal/prose"
)

// A stance is a set of ways in which a clause fails to assert what it mentions.
type stance uint16

const (
	denies    stance = 1 << iota // "it is not fixed"
	complains                    // "it's still broken"
	supposes                     // "it's almost fixed", "I thought it was"
	intends                      // "I'll fix it"
	inquires                     // "is it fixed?"
	refuses                      // "I don't want a demo"
	wavers                       // "maybe a demo"
	defers                       // "I'll book one later"
	recalls                      // "I was going to book one"
	requests                     // "I need it fixed"
	mentions                     // "I have a problem", which reports no outcome

	everyStance = mentions<<1 - 1
	undecided   = wavers | defers
)

// has reports whether s has any of the given stances.
func (s stance) has(some stance) bool { return s&some != 0 }

var stanceCues = []struct {
	stance stance
	cue    *cue.Cue
}{
	{denies, cue.Negation}, {complains, cue.Complaint}, {supposes, cue.Supposition}, {intends, cue.Intention},
	{inquires, cue.Inquiry}, {refuses, cue.Refusal}, {wavers, cue.Wavering}, {defers, cue.Deferral},
	{recalls, cue.Recollection}, {requests, cue.Request},
}

// A clause is a part of a message that takes one stance.
type clause struct {
	stance
	text     string // as it was written, with the punctuation that ends it
	words    string // as the cues read it
	reworded bool   // a negative that denies nothing was taken out of words
	afterBut bool   // it outweighs what came before
}

var (
	// clauseEnd is punctuation, a dash between spaces, or a word that joins clauses.
	clauseEnd = lazy.Compile(`(?i)[,;.!?…]+(?:\s+|$)|\n|\s[-–—]\s|\s(?:but|though|although|however|because)\b`)

	// rewrites deal with words that join clauses only in some company.
	rewrites = []struct {
		written *lazy.Regexp
		read    string
	}{
		{lazy.Compile(`(?i)\b(anything|everything) but\b`), "$1 except"},      // "anything but that"
		{lazy.Compile(`(?i)\b(too \w+),? so\b`), "$1 but"},                    // "too far, so post it"
		{lazy.Compile(`(?i)\b so (i|we|please|yes|no|just|let's)\b`), ", $1"}, // "it broke so I need one"
		{lazy.Compile(`(?i)((?:n'?t|not) \w+(?: \w+)+) so (\w+)$`), "$1, $2"}, // "I don't carry cash so card"
	}
)

// splitClauses returns the clauses of text that have words.
func splitClauses(text string) (all clauses) {
	for _, r := range rewrites {
		text = r.written.ReplaceAllString(text, r.read)
	}
	var start int
	var lastJoint string
	for _, end := range append(clauseEnd.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		c := readClause(text[start:end[0]], text[end[0]:end[1]])
		c.afterBut = c.afterBut || lastJoint == "but" || lastJoint == "however"
		if c.words != "" {
			all = append(all, c)
		}
		start, lastJoint = end[1], prose.Plain(text[end[0]:end[1]])
	}
	return all
}

func readClause(body, ending string) clause {
	c := clause{text: strings.TrimSpace(body + ending)}
	said := prose.Plain(body)
	c.words = cue.FalseAlarm.Replace(cue.FalseRefusal.Replace(said, "want to keep"), "fine")
	c.reworded = c.words != said
	c.words, c.afterBut = strings.CutPrefix(c.words, "but ")

	for _, s := range stanceCues {
		if s.cue.In(c.words) {
			c.stance |= s.stance
		}
	}
	if !cue.Outcome.In(c.words) {
		c.stance |= mentions
	}
	if c.hasQuestionMark() {
		c.stance |= inquires
	}
	// "Can it come another day?" asks for something now, and "can I decide later?" does not.
	if c.has(inquires) && !strings.Contains(c.words, "decide") {
		c.stance &^= undecided | recalls
	}
	return c
}

func (c clause) hasQuestionMark() bool { return strings.HasSuffix(c.text, "?") }

// clauses are a message, or a part of one.
type clauses []clause

func (cs clauses) some(test func(clause) bool) bool { return slices.ContainsFunc(cs, test) }

// say reports whether any of the clauses has the cue.
func (cs clauses) say(phrases *cue.Cue) bool {
	return cs.some(func(c clause) bool { return phrases.In(c.words) })
}

// stance returns every stance that any of the clauses takes.
func (cs clauses) stance() (s stance) {
	for _, c := range cs {
		s |= c.stance
	}
	return s
}

func (cs clauses) reportOutcome() bool {
	return cs.some(func(c clause) bool { return !c.has(mentions) })
}

// isStatement reports whether the clauses are a single remark or denial.
func (cs clauses) isStatement() bool {
	return len(cs) == 1 && !cs[0].has(inquires) && (cs[0].has(denies) || !cs[0].has(requests))
}

// upshot returns the clauses from the last "but" on.
func (cs clauses) upshot() clauses {
	for i, c := range slices.Backward(cs) {
		if c.afterBut {
			return cs[i:]
		}
	}
	return cs
}

// text returns the clauses as they were written.
func (cs clauses) text() string {
	texts := make([]string, len(cs))
	for i, c := range cs {
		texts[i] = c.text
	}
	return strings.Join(texts, " ")
}
