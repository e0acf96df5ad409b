package local

import (
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/lazy"
)

// "It is not fixed" resembles "it is fixed" in words and in embedding alike. So
// an option is shown only those clauses of a message that could mean it. The
// cues are English, and match text as [plain] writes it.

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

const (
	negator   = `not|no|never|nope|nah|nothing|none|nobody|neither|nor|cannot|cant|wont|aint|(?:do|does|did|is|are|was|were|has|have|had|could|would|should)nt`
	assent    = `agree[sd]?|accept(?:s|ed)?|approve[sd]?|consents?`
	pastForm  = `\w{3,}ed|done|gone|sent|paid|made|set|built|found|bought|taken|written|chosen|put|ran|read`
	trouble   = `fail\w*|broke\w*|worse|stuck|errors?|wrong|incorrect|crash\w*|faulty|dead|persists?|un(?:re)?(?:solv|fix|finish)ed`
	pondering = `check|think|see|ask|look|talk|speak|discuss|consult|decide|find|consider|compare|confirm with|run (?:it|this|that)|sleep on|mull`
)

// cue finds whole words. It remembers, since every turn tries it on the same options and examples.
func cue(pattern string) *lazy.Regexp { return lazy.Remembering(`\b(?:` + pattern + `)\b`) }

var (
	clauseEnd = lazy.Compile(`(?i)[,;.!?…]+(?:\s+|$)|\n|\s[-–—]\s|\s(?:but|though|although|however|because)\b`)
	// joints are words that join clauses only in some company.
	joints = []struct {
		written *lazy.Regexp
		read    string
	}{
		{lazy.Compile(`(?i)\b(anything|everything) but\b`), "$1 except"},
		{lazy.Compile(`(?i)\b(too \w+),? so\b`), "$1 but"},
		{lazy.Compile(`(?i)\b so (i|we|please|yes|no|just|let's)\b`), ", $1"},
		{lazy.Compile(`(?i)((?:n'?t|not) \w+(?: \w+)+) so (\w+)$`), "$1, $2"},
	}
	// clinging is a refusal that wants something kept.
	clinging = cue(`(?:dont|do not|wouldnt) want to (?:lose|miss(?: out on)?|give up)`)
	// harmless are negative words that deny nothing.
	harmless = cue(`(?:no|not any|without(?: any)?) (?:more |longer |further )?(?:problems?|worries|issues?|trouble|complaints|objections?|doubt|` + trouble + `|hurts)|` +
		`(?:errors?|problem|issue|warning)s? (?:message )?(?:is |are |has |have )?(?:gone|went away|thankfully|luckily|got (?:\w+ ){1,2}back|disappeared|cleared)|` +
		`(?:(?:dont|cant) see )?why not|cant wait|not (?:bad|a problem|an issue)|(?:if you|i) (?:dont|wouldnt) mind|(?:cant|wont|wouldnt) say no|couldnt be \w+er|` +
		`m(?:ight|ay) as well|nothing against|no longer (?:a problem|an issue)|no reason not to|never (?:been )?better|nothing (?:is )?wrong|no (?:changes|mistakes)|nothing to (?:change|add)|(?:wouldnt|cant|never) \w+ without`)

	stanceCues = map[stance]*lazy.Regexp{
		denies:    cue(negator),
		complains: cue(trouble + `|still|stopped \w+|it stopped|same (?:\w+ )?(?:as \w+|thing|problem|issue|fault)|the same$|far from|unable|bounced|refused|denied|pending|rejected|remains \w+ed|timed out|(?:thrown|kicked) \w* ?out|hardly|barely|yet|forgot|then (?:it )?(?:\w+ (?:\w+ )?again|dropped|died|froze|quit|cut out|went (?:off|out|down|dark|dead))|for (?:a|an|about \w+|a few) (?:second|minute|moment|bit|while|hour|day)s? (?:and|then|before)|(?:problem|issue|it)s? (?:is|came|has come) back again|keeps \w+ing`),
		supposes:  cue(`almost|nearly|partly|half\w*|wish|hope|hopefully|if|unless|thought|supposed|tried|trying|as long as|provided|meant to|only (?:after|when|once)|until|(?:love|like) it to`),
		intends:   cue(`(?:i|we) (?:will|need to|have to|plan to)|ill|will do|going to|gonna|about to|working on|^(?:im |i am |just )?\w+ing (?:it|that|them|now|my \w+ now)(?: now)?$`),
		inquires:  cue(`^(?:and |so )?(?:how|what|whats|when|where|why|who|which|(?:is|are|was|has|have|did|does|do|can|could|should|will) (?:i|we|this|the|my|you|there)|(?:is|was|does|can|will) (?:it|that))`),
		refuses: cue(`(?:` + negator + `)(?: \w+ly| even| longer)? (?:want\w*|wanna|need\w*|require\w*|interest\w*|ready|looking|asking|ask for|wish|like to|care|keen|thanks|thank you|here (?:to|for|about)|calling)|` +
			`(?:im|i am|were|we are) not (?:going to|gonna|trying to|after)|(?:i|we) (?:wont|will not|refuse)|(?:this|it|its|is) (?:not|isnt) about|nothing to do with|` +
			`rather not|prefer not|no way$|never ?mind|forget (?:it|about|the)|^(?:skip|scrap) the|changed my mind|^(?:please |just )?(?:dont|do not|never|neither)|` +
			`^not? (?:\w+ ){1,3}(?:please|thanks|for me|needed|required|necessary|today|this time)|(?:anything|everything) except|last thing i|` +
			`decided (?:against|not)|gone off the idea|no (?:point|intention|plans?|hurry|use) (?:\w+ing|in|of|to|for)|not what i (?:want|need)|(?:id|would|will|ill) never|i doubt|(?:can|will|ill) (?:do|manage) without|can wait|^forget \w+$|^hold the|overkill|(?:not|isnt) for (?:me|us)$|out of the question|spare me`),
		wavers: cue(`maybe|perhaps|possibly|(?:i|we|it|^) ?(?:might|may)(?:$| (?:[^h ]\w*|h[^a]\w*))|dunno|idk|undecided|unsure$|two minds|on the fence|torn between|im torn|depends|(?:hard|early|soon) to (?:say|tell)|` +
			`(?:(?:not|nt) (?:\w+ )?(?:sure|certain)|unsure|(?:dont|do not) (?:\w+ly )?(?:know|remember|recall)|no (?:idea|clue)|cant (?:tell|say|remember|recall))(?:$| (?:\w+ (?:is|will|would)|(?:if|whether) (?:[^i]|i[^ ]|i [^c])\w*|yet|i (?:\w+ )?(?:want|need)|about (?:it|that)|really|tbh))|` +
			`(?:cant|cannot|havent|not) (?:\w+ )?(?:decided?|choose|ma[kd]e up my mind)|still (?:deciding|thinking|considering|weighing)|` +
			`(?:wondering|debating) (?:whether|if) (?:to|i should)|leaning|(?:ill|will) probably|second thoughts|(?:hard|tough) to (?:choose|decide|pick)|keep changing my mind|thinking about (?:it|the|that)|(?:toying|flirting) with`),
		defers: cue(`later$|later on|not (?:right |just |quite )?(?:now|yet|today)|(?:another|some other) (?:time|day)|hold (?:on|off)|hang on|^wait$|bear with|` +
			`(?:let me|lemme|(?:i|we) (?:need|have|want) to|ill|i will|gotta) (?:just |go |first |have to |need to )*(?:think|decide|sleep on|(?:check|talk|speak|discuss) (?:it |this )?with|ask my)|(?:let me|lemme) (?:just |go )?(?:` + pondering + `)|` +
			`think (?:about it|it over)|(?:get|come) back to (?:you|it|that|this)|(?:ill|will) (?:let you know|tell you)|(?:give me|one|just) (?:a |a few |\d+ )?(?:sec|second|mins?|minutes?|moment)$|` +
			`give me (?:a|a few|some) (?:sec|second|minutes?|moment|time|days?)|(?:can i|ill|will) (?:decide|choose|answer|confirm (?:it )?(?:tomorrow|once|when|after))|at some point|some ?day|eventually`),
		recalls:  cue(`(?:i|we) (?:used to|(?:was|were) (?:going to|gonna|about to|thinking)|(?:had )?(?:thought about|considered)|(?:almost|nearly) \w+ed)|at first|originally`),
		requests: cue(`want\w*|needs?|(?:would|id) like|please|help|must|should|^(?:get|make|have)`),
	}
	// outcome is what a clause that reports one has: a past form, or word that all is well.
	outcome = cue(pastForm + `|did|got|went|came|took|gave|works|working|good|great|fine|ok|okay|better|perfect|normal|complete|success\w*|up and running|can \w+ .*(?:now|again)|thanks?|yes|yep|yeah`)
	// relief says that something which was wrong is right again.
	relief = cue(`(?:works?|working|is|are|its|all|seems) (?:\w+ )?(?:fine|perfectly|great|ok|okay|fixed|sorted|resolved|normal)|(?:works|working) (?:now|again)|(?:fine|ok|okay) now|(?:fixed|sorted|solved) (?:it|itself)|found (?:it|them|my \w+(?: in the end| after all| now|$))|turned up|went away|thankfully|luckily|got (?:\w+ ){1,2}back|(?:leak|noise|pain|problem|error)\w* (?:has|have) (?:stopped|gone)$|cleared up`)
	// denied finds what a text negates: "interested" in "they are not interested".
	denied = cue(`(?:` + negator + `) (?:been |be |yet |a |an |the |any |make |making |have |got |see |\w+ly )*(\w+)`)
)

func plain(text string) string { return strings.Join(splitWords(text), " ") }

type clause struct {
	text     string
	words    string // as the cues read it
	stance   stance
	reworded bool // a harmless negative was taken out of words
	turns    bool // it follows a "but", and so outweighs what came before
}

func splitClauses(text string) []clause {
	var clauses []clause
	var start int
	var turns bool
	for _, j := range joints {
		text = j.written.ReplaceAllString(text, j.read)
	}
	for _, end := range append(clauseEnd.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		c := clause{text: strings.TrimSpace(text[start:end[1]]), turns: turns}
		said := plain(text[start:end[0]])
		c.words = harmless.ReplaceAllString(clinging.ReplaceAllString(said, "want to keep"), "fine")
		c.reworded = c.words != said
		joint := plain(text[end[0]:end[1]])
		start, turns = end[1], joint == "but" || joint == "however"
		if rest, ok := strings.CutPrefix(c.words, "but "); ok {
			c.words, c.turns = rest, true
		}
		for s, cue := range stanceCues {
			if cue.MatchString(c.words) {
				c.stance |= s
			}
		}
		if !outcome.MatchString(c.words) {
			c.stance |= mentions
		}
		if strings.HasSuffix(c.text, "?") {
			c.stance |= inquires
		}
		if c.stance&inquires != 0 && !strings.Contains(c.words, "decide") { // "can it come another day?" asks for something now
			c.stance &^= undecided | recalls
		}
		if c.words != "" {
			clauses = append(clauses, c)
		}
	}
	return clauses
}

// upshot returns the clauses from the last "but" on.
func upshot(clauses []clause) []clause {
	for i, c := range slices.Backward(clauses) {
		if c.turns {
			return clauses[i:]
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

// isStatement reports whether clauses are a single remark or denial.
func isStatement(clauses []clause) bool {
	return len(clauses) == 1 && (clauses[0].stance&(requests|inquires) == 0 || clauses[0].stance&(denies|inquires) == denies)
}

// stemLetters is how many letters two words must share to be forms of one.
const stemLetters = 4

// echoes counts the topical words of text that other has too, in some form.
func echoes(text, other string) (n int) {
	others := strings.Fields(other)
	for word := range strings.FieldsSeq(text) {
		akin := func(o string) bool {
			short, long := min(word, o), max(word, o)
			if len(short) > len(long) {
				short, long = long, short
			}
			stem := short[:min(len(short), max(stemLetters, len(short)-len("ed")))]
			return strings.HasPrefix(long, stem) && (len(stem) >= stemLetters || len(stem) == stemLetters-1 && len(long) <= stemLetters || long == short)
		}
		if isTopical(word) && !negation.MatchString(word) && slices.ContainsFunc(others, akin) {
			n++
		}
	}
	return n
}

var negation = cue(negator)

// deniedWords returns the words that text negates, with spaces between.
func deniedWords(text string) string {
	var words []string
	for _, match := range denied.FindAllStringSubmatchIndex(text, -1) {
		if word := text[match[2]:match[3]]; isTopical(word) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
