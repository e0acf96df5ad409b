package local

import (
	"cmp"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/lazy"
)

// A promptKind is the sort of answer that the bot's last reply calls for.
type promptKind int

const (
	openPrompt  promptKind = iota // "How can I help?"
	eitherOr                      // "Card or cash?"
	offer                         // "Shall I book it?", "Is that right?"
	check                         // "Does it work now?", "Is it still broken?"
	enquiry                       // "Do you smoke?"
	instruction                   // "Restart it, and tell me when you have."
	lastCall                      // "Anything else?"
)

// A prompt is what the subject replies to.
type prompt struct {
	kind     promptKind
	point    string // what "yes" would affirm, in plain words
	setting  string // the whole reply, which says what "it" is
	verifies bool   // it asks whether something is right, so "no" calls for a correction
	minding  bool   // "Do you mind?", to which people say both "yes" and "no" to agree
	gloomy   bool   // "yes" is bad news
	negated  bool   // "Don't you want it?", to which a lone "yes" could mean either
}

const auxiliary = `(?:is|are|was|were|am|do|does|did|has|have|had|can|could|will|would|shall|should|may)(?:nt)?|wont|cant`

var (
	sentence = lazy.Compile(`(?:[^.!?\n]|\.\d)+[.!?]*`)
	// preamble is what may come before a question proper: "Just to check, …".
	preamble  = lazy.Compile(`(?i)^.*(?:[,:;—]|\s-) +(?:and |so |but )?((?:` + auxiliary + `|what|which|how|when|where|why|who)\b\S* \S+ \S)`)
	inverted  = cue(`^(?:and |so )?(?:` + auxiliary + `)(?: (?:you|i|we))?`)
	askingFor = cue(`^(?:\w+ )?(?:what|whats|which|how|when|where|why|who)|(?:tell|give|send) me (?:what|your|the|more|a)|(?:can|could) you (?:please )?(?:describe|explain|provide|share|tell)|^(?:can|may) i help`)
	choosing  = cue(`or`)
	closing   = cue(`(?:anything|something) (?:else|more|further)|(?:other|more|further) questions`)
	offering  = cue(`(?:would|do|dont|wouldnt) you (?:still |also )?(?:like|want|need|wish|agree|accept|confirm|consent|care|mind)(?: (?:me|us))?(?: to)?|(?:shall|should|may|can) (?:i|we)|want (?:me )?to|` +
		`(?:are you )?(?:ready|happy|interested|willing)(?: to| with| in)?|(?:would|will) (?:that|it|this)|work for you|suits?|(?:how|what) about|^fancy|^(?:can|could|will|would) you`)
	verifying = cue(`(?:ok|okay|right|correct|alright|acceptable|accurate|sounds? good|looks? good)(?: (?:with|for) you)?$|are you sure|happy with`)
	goodNews  = cue(`work\w*|fix\w*|(?:re)?solv\w*|help\w*|better|back|arriv\w*|receiv\w*|able to|manage\w*|through|done|finished|now|yet|trick|answer|gone|stopped|get (?:it|the)|to hand|find|found|see`)
	badNews   = cue(trouble + `|problems?|issues?|trouble|complaint|missing|unresolved|still (?:\w+ing|down|slow|off\w*|there|not|has|have|the same|\w+s)`)
	// proposal is an offer with no question mark.
	proposal = cue(`(?:if|whether|confirm(?: that)?) (?:you (?:want|wish|would like|agree|accept|consent)|youd like)(?: (?:me|us))?(?: to)?|(?:reply|say|type) yes to`)
	// checkingUp is an open question whose answer is good news or bad.
	checkingUp = cue(`^how (?:did|is|was) (?:the|it|that|your)|(?:everything|all) (?:ok|okay|alright|all right|fine|good)`)
	awaits     = cue(`(?:let (?:me|us) know|tell (?:me|us)|say so|say \w+|reply|type \w+|message me) (?:\w+ )?(?:when|once|if|after|as soon)|confirm`)
)

// readPrompt finds the last question in the bot's reply, and what sort it is.
func readPrompt(reply string) prompt {
	p := prompt{setting: reply}
	var question string
	for _, s := range sentence.FindAllString(reply, -1) {
		if strings.HasSuffix(s, "?") {
			question = strings.TrimSpace(s)
		}
	}
	asked := strings.TrimSuffix(plain(preamble.ReplaceAllString(question, "$1")), " or not")
	p.point = strings.TrimSpace(inverted.ReplaceAllString(asked, ""))
	p.verifies = verifying.MatchString(asked) && !strings.Contains(asked, "work")
	p.negated = negation.MatchString(asked)
	p.minding = strings.Contains(asked, "you mind")

	switch offerAt := offering.FindStringIndex(asked); {
	case question == "":
		if p.point = plain(reply); reply != "" && !askingFor.MatchString(p.point) {
			p.kind = instruction
		}
		if at := proposal.FindStringIndex(p.point); at != nil {
			p.kind, p.point = offer, cmp.Or(strings.TrimSpace(p.point[at[1]:]), p.point)
		}
	case closing.MatchString(asked):
		p.kind = lastCall
	case choosing.MatchString(asked) && !strings.Contains(asked, " any "):
		p.kind = eitherOr
	case checkingUp.MatchString(asked):
		p.kind = check
	case askingFor.MatchString(asked) && (offerAt == nil || offerAt[0] > 0):
	case offerAt != nil && (!strings.HasPrefix(asked, "can you") || !goodNews.MatchString(asked)):
		p.kind = offer
		if offered := strings.TrimSpace(asked[offerAt[1]:]); slices.ContainsFunc(strings.Fields(offered), isTopical) {
			p.point = offered
		}
	case p.verifies:
		p.kind = offer
	case badNews.MatchString(asked) && !mending.MatchString(asked) && !strings.Contains(asked, "stopped"):
		p.kind, p.gloomy = check, true
	case goodNews.MatchString(asked):
		p.kind = check
	case p.negated && wish.MatchString(asked):
		p.kind = offer
	case inverted.MatchString(asked) || p.negated:
		p.kind = enquiry
	}
	return p
}
