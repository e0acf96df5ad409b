package local

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A bare reply, such as "yes", has no topic of its own. It means something only
// as an answer to what was said before it.
type bareReply int

const (
	notBare bareReply = iota
	bareYes
	bareNo
	bareDone
	bareOkay // agrees to an offer, but otherwise only acknowledges
)

// maxBareBytes spares longer messages the search for a bare reply.
const maxBareBytes = 48

func only(pattern string) *regexp.Regexp {
	const courtesy = `please|thanks|thank you|oh|well|um|great|ok|okay`
	return regexp.MustCompile(`^(?:(?:` + courtesy + `) )*(?:` + pattern + `)(?: (?:` + pattern + `|` + courtesy + `))*$`)
}

var (
	bareCues = [...]*regexp.Regexp{
		bareYes: only(`y|yes|yeah|yea|yep|yup|sure|correct|absolutely|definitely|certainly|of course|indeed|exactly|thats right|` +
			`please do|go ahead|do it|lets do it|sounds good|why not|(?:i|it|we) (?:do|did|does|am|is|are|have|has|would)`),
		bareNo:   only(`n|no|nope|nah|not really|not at all|no way|(?:i|it|we) (?:dont|didnt|doesnt|isnt|havent|hasnt)`),
		bareDone: only(`(?:yes |yep |all |its |thats |im )?(?:done|finished)|did it|did that`),
		bareOkay: only(`ok|okay|k|alright|all right|fine`),
	}

	sentence     = regexp.MustCompile(`[^.!?\n]+[.!?]*`)
	openQuestion = cue(`^(?:\w+ )?(?:what|whats|which|how|when|where|why|who)|or|(?:tell|give|send) me|anything else`)
	offer        = cue(`(?:would|do) you (?:like|want|agree|accept|confirm)|(?:shall|should|may|can) (?:i|we)|want (?:me )?to|ready|(?:that|this) (?:ok|okay|right|correct|alright)`)
	awaits       = cue(`(?:let me know|tell me|say so|reply) (?:when|once|if)|confirm`)
	agreement    = cue(assent + `|confirms?|go ahead|proceed`)
)

func bareKind(text string) bareReply {
	if len(text) > maxBareBytes || strings.Contains(text, "?") {
		return notBare
	}
	words := plain(text)
	return bareReply(1 + slices.IndexFunc(bareCues[1:], func(cue *regexp.Regexp) bool { return cue.MatchString(words) }))
}

// readBare returns what a bare reply may stand for, the likeliest first. It
// returns nothing if the reply settles nothing.
func (c choice) readBare(kind bareReply) []reading {
	var question string
	for _, s := range sentence.FindAllString(c.replyTo, -1) {
		if strings.HasSuffix(s, "?") {
			question = strings.TrimSpace(s)
		}
	}
	asked := plain(question)
	offerAt := offer.FindStringIndex(asked)
	offered := offerAt != nil
	if kind == bareOkay && offered {
		kind = bareYes
	}
	if text := c.taught(kind); text != "" {
		return []reading{{text: text}}
	}

	// A question that is itself in doubt, "Is it still broken?", turns yes into no.
	straight := question != "" && !openQuestion.MatchString(asked) &&
		(offered || stanceOf(splitClauses(question))&(denies|doubts) == 0)
	positive := func(e expectation) bool { return !e.negative }
	switch {
	case kind == bareNo && straight && offered:
		return c.sole(func(e expectation) bool { return e.negative && (e.confirms || declining.MatchString(e.gist)) })
	case kind == bareNo && straight:
		return []reading{{text: question, admits: func(e expectation) bool { return e.negative && e.confirms }}}
	case kind == bareYes && straight && offered:
		offering := strings.TrimPrefix(strings.TrimSpace(asked[offerAt[1]:]), "to ")
		agrees := func(e expectation) bool { return !e.negative && !e.factual && agreement.MatchString(e.gist) }
		agreed := c.sole(agrees)
		others := func(e expectation) bool { return !e.negative && (agreed == nil || !agrees(e)) }
		return append([]reading{{text: cmp.Or(offering, question), admits: others}}, agreed...)
	case kind == bareYes && straight:
		return []reading{{text: question, admits: positive}}
	case question == "" && (kind == bareDone && c.replyTo != "" || kind == bareYes && awaits.MatchString(plain(c.replyTo))):
		return c.sole(func(e expectation) bool { return e.confirms && !e.negative })
	}
	return nil
}

// taught returns an option's name or example that is a bare reply of the given
// kind, if there is one: the author has then said where such a reply leads.
func (c choice) taught(kind bareReply) (text string) {
	for i := range c.options {
		for _, s := range c.samples(i) {
			if strings.EqualFold(s.text, c.subject) {
				return s.text
			}
			if text == "" && bareKind(s.text) == kind {
				text = s.text
			}
		}
	}
	return text
}

// sole reads the reply as a text of the option that is admitted, if just one is.
func (c choice) sole(admits func(expectation) bool) []reading {
	var readings []reading
	for i, o := range c.options {
		if samples := c.samples(i); i != c.none && len(samples) > 0 && admits(expect(o)) {
			readings = append(readings, reading{text: samples[len(samples)-1].text, admits: admits})
		}
	}
	if len(readings) != 1 {
		return nil
	}
	return readings
}
