package local

import (
	"regexp"
	"slices"
	"strings"

	"github.com/turnout/turnout"
)

// "It is not fixed" resembles "it is fixed" in words and in embedding alike. So
// an option is shown only those clauses of a message that could mean it. The
// cues are English, and match text as [plain] writes it.

// A stance is a set of ways in which a clause fails to assert what it mentions.
type stance uint8

const (
	denies   stance = 1 << iota // "it is not fixed"
	doubts                      // "it's still broken", "maybe"
	inquires                    // "is it fixed?"
	refuses                     // "I don't want a demo"
	defers                      // "I'll book one later"
)

const negator = `not|no|never|nope|nah|nothing|none|nobody|neither|nor|cannot|cant|wont|aint|(?:do|does|did|is|are|was|were|has|have|had|could|would|should)nt`

func cue(pattern string) *regexp.Regexp { return regexp.MustCompile(`\b(?:` + pattern + `)\b`) }

var (
	clauseEnd = regexp.MustCompile(`(?i)[,;.!?]+(?:\s+|$)|\n|\s[-–—]\s|\s(?:but|though|although|however)\b`)
	// harmless are negative words that deny nothing.
	harmless = cue(`no (?:problems?|worries|more \w+|longer \w+)|why not|cant wait|not bad|if you dont mind|without (?:any )?(?:problems?|issues?)`)

	stanceCues = map[stance]*regexp.Regexp{
		denies: cue(negator),
		doubts: cue(`still|maybe|perhaps|might|unsure|almost|nearly|partly|half|hardly|barely|far from|unable|yet|wish|hope|hopefully|if|unless|` +
			`thought|supposed|tried|trying|fail\w*|broke\w*|worse|stuck|stopped|errors?|wrong|same|un(?:re)?(?:solv|fix|finish)ed|` +
			`(?:i|we) (?:will|need to|have to|am going to)|ill|going to|about to|working on`),
		inquires: cue(`^(?:and |so )?(?:how|what|whats|when|where|why|who|which|(?:is|are|was|has|have|did|does|do|can|could|should|will) (?:i|we|it|this|that|the|my|you|there))`),
		refuses: cue(`(?:` + negator + `)(?: \w+ly| even| longer)? (?:want\w*|need\w*|interested|ready|looking|asking|ask for|wish|like to|care|keen|thanks|thank you)|` +
			`rather not|no way|never ?mind|forget (?:it|about|the)|changed my mind|^(?:please )?(?:dont|do not|never)|^not? \w+(?: \w+)? (?:please|thanks|for me|needed)`),
		defers: cue(`later$|later on|not (?:right |just )?(?:now|yet|today)|(?:another|some other) (?:time|day)|hold (?:on|off)|hang on|let me think|think (?:about it|it over)|not sure (?:if|whether|i want)`),
	}

	// confirmation marks an option that waits for something to be so, or to be agreed.
	confirmation = cue(`confirm\w*|(?:says?|reports?) (?:that )?(?:it|the|their|everything|they (?:have|are))|fixed|resolved|solved|done|finished|completed?|ready|satisfied|` + assent)
	// wish marks an option that waits for someone to want something.
	wish = cue(`wants?|would like|requests?|asks? (?:for|to)`)
)

const assent = `agree[sd]?|accept(?:s|ed)?|approve[sd]?|consents?`

func plain(text string) string { return strings.Join(splitWords(text), " ") }

type clause struct {
	text   string
	stance stance
}

func splitClauses(text string) []clause {
	var clauses []clause
	start := 0
	for _, end := range append(clauseEnd.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		c := clause{text: strings.TrimSpace(text[start:end[1]])}
		start = end[1]
		words := strings.TrimSpace(harmless.ReplaceAllString(plain(c.text), ""))
		for s, cue := range stanceCues {
			if cue.MatchString(words) {
				c.stance |= s
			}
		}
		if strings.HasSuffix(c.text, "?") {
			c.stance |= inquires
		}
		if c.text != "" {
			clauses = append(clauses, c)
		}
	}
	return clauses
}

func stanceOf(clauses []clause) (s stance) {
	for _, c := range clauses {
		s |= c.stance
	}
	return s
}

const (
	// stanceSample is how many of an option's examples show what it expects.
	stanceSample = 12
	// wellTaught is the number of examples from which they are a better guide than any cue.
	wellTaught = 10
)

// An expectation is the kind of message that an option waits for.
type expectation struct {
	gist     string // its description, or else its name
	confirms bool
	negative bool   // it waits for a denial or a refusal
	rejects  stance // clauses that cannot mean it
}

func expect(o turnout.Option) expectation {
	e := expectation{gist: plain(exclusion.ReplaceAllString(clip(prose(o.Description)), ""))}
	if e.gist == "" {
		e.gist = plain(name(o))
	}
	own := stanceOf(splitClauses(e.gist))
	e.negative = own&denies != 0 || declining.MatchString(e.gist)
	e.confirms = confirmation.MatchString(e.gist) && !strings.Contains(" "+e.gist, " ask")

	// A topic is raised as well by "my refund never came" as by "refund me", so
	// only a confirmation rejects every stance.
	switch {
	case e.negative || e.confirms && own&doubts != 0 && !strings.Contains(e.gist, "if "):
		e.negative = true
	case e.confirms:
		e.rejects = denies | doubts | inquires | refuses | defers
	case o.Examples.Len() >= wellTaught && !wish.MatchString(e.gist):
	default:
		e.rejects = refuses | defers
	}

	// A stance that a quarter of its examples take is one that it expects.
	examples := o.Examples.Sample(stanceSample)
	counts := map[stance]int{}
	for _, example := range examples {
		taken := stanceOf(splitClauses(clip(example)))
		for s := range stanceCues {
			if taken&s != 0 {
				if counts[s]++; 4*counts[s] >= len(examples) {
					e.rejects &^= s
				}
			}
		}
	}
	return e
}

var (
	// declining marks an option that waits for a refusal, though it has no negator.
	declining = cue(`declines?|declined|refuses?|rejects?|disagrees?|turns? down`)
	// denied finds what a description negates: "interested" in "they are not interested".
	denied = cue(`(?:` + negator + `) (?:been |be |yet )?(\w+)`)
)

// hear returns the part of a message that could mean the option. It may be empty.
func (e expectation) hear(clauses []clause) (heard []clause) {
	for _, c := range clauses {
		clash := c.stance & e.rejects
		switch {
		case e.contradicted(c):
		case clash == 0:
			heard = append(heard, c)
		case clash&defers != 0, e.confirms && clash != inquires:
			heard = nil // "I sent it, but it failed" takes back what came before
		}
	}
	return heard
}

// contradicted reports whether c asserts the very thing that the option waits to hear denied.
func (e expectation) contradicted(c clause) bool {
	if !e.confirms || c.stance&^inquires != 0 {
		return false
	}
	words := splitWords(c.text)
	return slices.ContainsFunc(denied.FindAllStringSubmatch(e.gist, -1), func(m []string) bool { return slices.Contains(words, m[1]) })
}
