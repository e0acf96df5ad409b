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
	// deed marks an option that waits for someone to have done something.
	deed = cue(`^(?:the )?(?:\w+ ){1,2}(?:has|have) (?:\w+ly |now |already |been )*(?:` + pastForm + `)`)
	// mishap marks an option that waits for bad news, which is told in any form.
	mishap = cue(trouble + `|problems?|issues?|lost|stolen|damaged|missing|forgotten|missed|changed|moved|died|expired|declined|leak\w*|locked|charged|complain\w*`)
	// wish marks an option that waits for someone to want something.
	wish = cue(`wants?|would like|requests?|asks? (?:for|to)|needs|chooses|prefers|picks`)
	// declining marks an option that waits for a refusal.
	declining = cue(`declines?|declined|refuses?|rejects?|disagrees?|turns? (?:\w+ ){0,3}down|says no|skips|objects|opts? out|not interested|(?:does|do) not want|(?:doesnt|dont) want`)
	// hesitation marks an option that waits for someone to put a decision off.
	hesitation = cue(`later|unsure|undecided|not (?:yet )?(?:sure|ready|decided)|(?:not|doesnt|dont) know|(?:more )?time to|more time|to think|postpone\w*|another (?:time|day)|remind\w*`)
	// curiosity marks an option that waits for a question.
	curiosity = cue(`ask(?:s|ing)? (?:about|what|how|when|where|why|who|whether|if|a)|questions?|to know|information|details`)
	// riddance marks an option that a weary refusal, "I don't want it any more", asks for.
	riddance = cue(`cancel\w*|unsubscribe|close|return|stop|leave|end|delete`)
	weary    = cue(`any ?more|no longer`)
	// sated says that a wish has been met.
	sated = cue(`already|(?:have|got) (?:one|my own)`)
	// predicate marks a description that is a statement, and not just a topic.
	predicate   = cue(`is|are|was|were|has|have|can|works|reports?|says?|\w+ (?:` + pastForm + `)`)
	ongoing     = cue(`(?:is|are|keeps) \w+ing`)
	pronounOnly = cue(`(?:another|one|it|that|any ?more|after all)$`)
	inability   = cue(`cant|cannot|wont|couldnt`)
	// disowning is a denial of one's own doing. One of ability, "I can't log in", is a call for help.
	disowning = cue(`^(?:and )?(?:no|not)|(?:im|i am|were|we are|i have|ive|i did|we have|we did) (?:not|never)|(?:i|we) (?:havent|didnt|arent|never)|nothing|(?:isnt|is not|its not|wasnt|was not)`)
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
	if o.Examples.Len() >= wellTaught && o.Description.IsZero() && !confirmation.MatchString(e.gist) && !declining.MatchString(e.gist) {
		e.negative = negation.MatchString(e.gist)
		return e
	}
	own := stanceOf(splitClauses(e.gist))
	done := deed.MatchString(e.gist) && !mishap.MatchString(e.gist)
	e.negative = own&denies != 0 || declining.MatchString(e.gist)
	e.confirms = (done || confirmation.MatchString(e.gist)) && !strings.Contains(" "+e.gist, " ask")
	e.factual = e.confirms && fact.MatchString(e.gist)

	// A topic is raised as well by "my refund never came" as by "refund me", so
	// only a confirmation minds a denial.
	switch {
	case e.negative || e.confirms && own&complains != 0:
		e.negative = true
		e.rejects = wavers
	case e.factual:
		e.rejects = everyStance
	case o.Examples.Len() >= wellTaught && o.Description.IsZero():
	case e.confirms:
		e.rejects = everyStance &^ (intends | requests | mentions)
	case o.Examples.Len() >= wellTaught && !wish.MatchString(e.gist):
	default:
		e.rejects = refuses | undecided | recalls
	}
	if hesitation.MatchString(e.gist) {
		e.rejects &^= undecided
	}
	return e
}

// expectations returns what each option waits for.
func (c choice) expectations() []expectation {
	expected := make([]expectation, len(c.options))
	for i, o := range c.options {
		expected[i] = expect(o)
	}
	return expected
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

// negates reports whether the option waits for a no to the other.
func (e expectation) negates(other expectation) bool {
	return e.negative && (e.confirms || other.confirms || declining.MatchString(e.gist) || echoes(deniedWords(e.gist), other.gist) > 0)
}

// exemplifies reports whether one of the option's examples denies one of the words too.
func (e expectation) exemplifies(denied string) bool {
	return slices.ContainsFunc(e.examples.Sample(stanceSample), func(example string) bool {
		return echoes(denied, deniedWords(plain(clip(example)))) > 0
	})
}

// describesState reports whether the option waits to be told how things are, rather than asked for something.
func (e expectation) describesState() bool {
	return predicate.MatchString(e.gist) && !wish.MatchString(e.gist) && !curiosity.MatchString(e.gist)
}

// hesitates reports whether the option is the one for people who have not decided.
func (e expectation) hesitates() bool {
	return hesitation.MatchString(e.gist) || e.shown()&undecided != 0
}

// hear returns the part of a message that could mean the option. It may be empty.
func (e expectation) hear(clauses []clause) (heard []clause) {
	rejects := e.rejects & stanceOf(clauses)
	if rejects != 0 {
		rejects &^= e.shown()
	}
	for _, c := range clauses {
		clash := c.stance & rejects
		if clash&refuses != 0 && riddance.MatchString(e.gist) && weary.MatchString(c.words) && !riddance.MatchString(c.words) {
			clash &^= refuses
		}
		switch {
		case e.contradicted(c):
		case clash == 0:
			heard = append(heard, c)
		case clash&undecided != 0, e.confirms && clash&(denies|complains|supposes|refuses) != 0:
			heard = nil // "I sent it, but it failed" takes back what came before
		case clash&refuses != 0 && wish.MatchString(e.gist) && stanceOf(heard)&(requests|inquires) == 0 && pronounOnly.MatchString(c.words):
			heard = nil // as does "I had one, I don't need another"
		}
	}
	return heard
}

// contradicted reports whether c turns the option on its head: "I haven't lost
// it" when it waits for a loss, or "I am interested" when for "not interested".
func (e expectation) contradicted(c clause) bool {
	switch {
	case e.rejects == 0 && !e.negative:
		return false
	case e.negative:
		expected := deniedWords(e.gist)
		if c.stance&(denies|complains|inquires) == 0 && relief.MatchString(c.words) && !farewell.MatchString(e.gist) && !declining.MatchString(e.gist) && echoes(c.words, expected) > 0 {
			return true
		}
		if echoes(c.words, expected) > 0 {
			return c.stance&(denies|complains|supposes|refuses|inquires) == 0 && (e.confirms || declining.MatchString(e.gist))
		}
		return expected != "" && echoes(deniedWords(c.words), e.gist) > 0
	case c.stance&denies != 0:
		return c.stance&inquires == 0 && c.stance&(requests|refuses) != requests &&
			(disowning.MatchString(c.words) || e.describesState() && !inability.MatchString(c.words)) &&
			echoes(deniedWords(c.words), e.gist) > 0 && !e.exemplifies(deniedWords(c.words))
	}
	return c.stance&(complains|inquires|requests) == 0 && !e.confirms &&
		(relief.MatchString(c.words) && (mishap.MatchString(e.gist) || e.describesState() && !success.MatchString(e.gist) && echoes(c.words, e.gist) > 0 && ongoing.MatchString(e.gist)) || sated.MatchString(c.words) && wish.MatchString(e.gist) && echoes(c.words, e.gist) > 0)
}
