package local

import (
	"regexp"
	"strings"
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
	requests                    // "I need it fixed"
	mentions                    // "I have a problem", which reports no outcome

	everyStance = mentions<<1 - 1
)

const negator = `not|no|never|nope|nah|nothing|none|nobody|neither|nor|cannot|cant|wont|aint|(?:do|does|did|is|are|was|were|has|have|had|could|would|should)nt`

func cue(pattern string) *regexp.Regexp { return regexp.MustCompile(`\b(?:` + pattern + `)\b`) }

var (
	clauseEnd = regexp.MustCompile(`(?i)[,;.!?]+(?:\s+|$)|\n|\s[-–—]\s|\s(?:but|though|although|however)\b`)
	// harmless are negative words that deny nothing.
	harmless = cue(`no (?:more |longer )?(?:problems?|worries|issues?|errors?|crash\w*|fail\w*|broken|hurts)|why not|cant wait|not bad|if you dont mind|without (?:any )?(?:problems?|issues?)`)

	stanceCues = map[stance]*regexp.Regexp{
		denies: cue(negator),
		doubts: cue(`still|maybe|perhaps|might|unsure|almost|nearly|partly|half|hardly|barely|far from|unable|yet|wish|hope|hopefully|if|unless|` +
			`thought|supposed|tried|trying|fail\w*|broke\w*|worse|stuck|stopped|errors?|wrong|same|un(?:re)?(?:solv|fix|finish)ed|` +
			`(?:i|we) (?:will|need to|have to|am going to)|ill|going to|about to|working on`),
		inquires: cue(`^(?:and |so )?(?:how|what|whats|when|where|why|who|which|(?:is|are|was|has|have|did|does|do|can|could|should|will) (?:i|we|it|this|that|the|my|you|there))`),
		refuses: cue(`(?:` + negator + `)(?: \w+ly| even| longer)? (?:want\w*|need\w*|interested|ready|looking|asking|ask for|wish|like to|care|keen|thanks|thank you)|` +
			`rather not|no way|never ?mind|forget (?:it|about|the)|changed my mind|^(?:please )?(?:dont|do not|never)|^not? \w+(?: \w+)? (?:please|thanks|for me|needed)`),
		defers:   cue(`later$|later on|not (?:right |just )?(?:now|yet|today)|(?:another|some other) (?:time|day)|hold (?:on|off)|hang on|let me think|think (?:about it|it over)|not sure (?:if|whether|i want)`),
		requests: cue(`want\w*|needs?|(?:would|id) like|please|help|must|should|^(?:get|make|have)`),
	}
	// outcome is what a clause that reports one has: a past form, or word that all is well.
	outcome = cue(pastForm + `|did|got|went|came|took|works|working|good|great|fine|ok|okay|better|perfect|normal|complete|success\w*|up and running|can \w+ .*(?:now|again)|thanks?|yes|yep|yeah`)
)

const (
	assent   = `agree[sd]?|accept(?:s|ed)?|approve[sd]?|consents?`
	pastForm = `\w{3,}ed|done|gone|sent|paid|made|set|built|found|bought|taken|written|chosen|put|ran`
)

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
		words := strings.TrimSpace(harmless.ReplaceAllString(plain(c.text), "fine"))
		for s, cue := range stanceCues {
			if cue.MatchString(words) {
				c.stance |= s
			}
		}
		if !outcome.MatchString(words) {
			c.stance |= mentions
		}
		if strings.HasSuffix(c.text, "?") {
			c.stance |= inquires
		}
		if c.stance&inquires != 0 { // "can it come another day?" asks for something now
			c.stance &^= defers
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

func joinClauses(clauses []clause) string {
	texts := make([]string, len(clauses))
	for i, c := range clauses {
		texts[i] = c.text
	}
	return strings.Join(texts, " ")
}

// isStatement reports whether clauses are a single remark that asks for nothing.
func isStatement(clauses []clause) bool {
	return len(clauses) == 1 && clauses[0].stance&(requests|inquires) == 0
}
