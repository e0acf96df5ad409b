package conversation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/provider/local/internal/cue"
	"github.com/turnout/turnout/provider/local/internal/prose"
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
	kind      promptKind
	point     string // what "yes" would affirm, in plain words
	verifies  bool   // it asks whether something is right, so "no" calls for a correction
	doYouMind bool   // people say both "yes" and "no" to agree to it
	yesIsBad  bool   // "Is it still broken?"
	negated   bool   // "Don't you want it?", to which a lone "yes" could mean either
}

// wantsReport reports whether the answer should tell how something went.
func (p prompt) wantsReport() bool { return p.kind == check || p.kind == instruction }

// hopesForYes reports whether it checks on good news: "Does it work now?"
func (p prompt) hopesForYes() bool { return p.kind == check && !p.yesIsBad }

var (
	// sentence does not end at the point of a number such as 2.50.
	sentence = lazy.Compile(`(?:[^.!?\n]|\.\d)+[.!?]*`)
	// preamble is what may come before a question proper: "Just to check, is it …".
	// It ends in a mark, which a question's first word and two more must follow.
	preamble = lazy.Compile(`(?i)^.*(?:[,:;—]|\s-) +(?:and |so |but )?(` +
		cue.Pattern("{auxiliary}, what, which, how, when, where, why, who") + `\b\S* \S+ \S)`)
)

// readPrompt finds the last question in the bot's reply, and what sort it is.
func readPrompt(reply string) prompt {
	for _, s := range slices.Backward(sentence.FindAllString(reply, -1)) {
		if strings.HasSuffix(s, "?") {
			question := prose.Plain(preamble.ReplaceAllString(strings.TrimSpace(s), "$1"))
			return readQuestion(strings.TrimSuffix(question, " or not"))
		}
	}
	if reply == "" {
		return prompt{}
	}
	return readStatement(prose.Plain(reply))
}

// readStatement reads a reply that has no question mark.
func readStatement(words string) prompt {
	if _, offered, ok := cue.Proposal.Cut(words); ok {
		return prompt{kind: offer, point: cmp.Or(strings.TrimSpace(offered), words)}
	}
	if cue.OpenQuestion.In(words) {
		return prompt{kind: openPrompt, point: words}
	}
	return prompt{kind: instruction, point: words}
}

func readQuestion(words string) prompt {
	p := prompt{
		point:     strings.TrimSpace(cue.YesOrNo.Replace(words, "")),
		verifies:  cue.IsThatRight.In(words) && !strings.Contains(words, "work"),
		doYouMind: strings.Contains(words, "you mind"),
		negated:   cue.Negation.In(words),
	}
	beforeOffer, offered, offers := cue.Offer.Cut(words)
	opensWithOffer := offers && beforeOffer == ""                               // "How about Monday?"
	asksIfAble := strings.HasPrefix(words, "can you") && cue.GoodNews.In(words) // "Can you log in now?"

	switch {
	case cue.AnythingElse.In(words):
		p.kind = lastCall
	case cue.EitherOr.In(words) && !strings.Contains(words, " any "): // "any pain or fever" wants a yes or a no
		p.kind = eitherOr
	case cue.HowDidItGo.In(words):
		p.kind = check
	case cue.OpenQuestion.In(words) && !opensWithOffer:
		p.kind = openPrompt
	case offers && !asksIfAble:
		p.kind = offer
		if slices.ContainsFunc(strings.Fields(offered), prose.IsTopical) {
			p.point = strings.TrimSpace(offered)
		}
	case p.verifies:
		p.kind = offer
	case cue.BadNews.In(words) && !cue.Mending.In(words) && !strings.Contains(words, "stopped"):
		p.kind, p.yesIsBad = check, true
	case cue.GoodNews.In(words):
		p.kind = check
	case p.negated && cue.Wish.In(words): // "You don't want a receipt?"
		p.kind = offer
	case cue.YesOrNo.In(words) || p.negated:
		p.kind = enquiry
	}
	return p
}
