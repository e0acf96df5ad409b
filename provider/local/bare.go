package local

import (
	"context"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/lazy"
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

const (
	yesWord = `yes+|yeah?|yeh|ya|yep|yup|aye|absolutely|definitely|certainly|of course|indeed`
	noWord  = `no+|nope|nah|naw`
	someone = `(?:i|it|we|they|he|she|that|there)`
)

func only(pattern string) *lazy.Regexp {
	const courtesy = `please|pls|plz|thanks|thx|ta|cheers|thank you|oh|ah|well|um|great|ok|okay|sorry|then|now|mate|sadly|unfortunately|actually`
	return lazy.Remembering(`^(?:(?:` + courtesy + `) )*(?:` + pattern + `)(?: (?:` + pattern + `|` + courtesy + `))*$`)
}

var bareCues = [...]*lazy.Regexp{
	bareYes: only(yesWord + `|y|sure|correct|exactly|affirmative|uh huh|mhm|thats (?:right|correct)|(?:im )?afraid so|👍|` +
		someone + ` (?:sure |certainly )?(?:do|did|does|am|is|are|was|have|has|would|can)`),
	bareNo: only(noWord + `|n|negative|never|none|not really|not at all|not any ?more|not that i know of|no way|(?:(?:im )?afraid|absolutely|definitely|certainly|of course) not|(?:i )?dont think so|👎|` +
		`(?:im|its|were) not|` + someone + ` (?:(?:do|did|does|is|are|was|have|has|would)(?:nt| not)|am not|cant)`),
	bareDone: only(`(?:yes |yep |all |its |thats |im |just )?(?:done|finished)(?: it| that)?|(?:i |just )?did (?:it|that)|all set`),
	bareOkay: only(`ok|okay|k|kk|alright|all right|fine|sure thing|please|please do|go ahead|go on|do it|lets do it|sounds good|(?:sure )?why not|no problem`),
}

var loneYes = only(`y|yes|yeah|yep|yup|correct`)

func bareKind(text string) bareReply {
	if len(text) > maxBareBytes || strings.Contains(text, "?") {
		return notBare
	}
	words := plain(text)
	return bareReply(1 + slices.IndexFunc(bareCues[1:], func(cue *lazy.Regexp) bool { return cue.MatchString(words) }))
}

// to returns what the reply amounts to after p: bareYes, bareNo, or notBare for neither.
func (b bareReply) to(p prompt) bareReply {
	switch {
	case p.minding && b != bareOkay:
	case b == bareOkay && p.kind == offer, b == bareDone && (p.kind == instruction || p.kind == check && !p.gloomy):
		return bareYes
	case b == bareNo, b == bareYes && (p.kind != instruction || awaits.MatchString(p.point)):
		return b
	}
	return notBare
}

// bareCertainty is how often a plain yes or no means the option that it seems to.
const bareCertainty = 0.95

// readBare returns each option's probability of being what a bare reply means.
func (d *Decider) readBare(ctx context.Context, c choice, asked prompt, kind bareReply) ([]float64, error) {
	if kind == bareOkay && asked.kind == offer {
		kind = bareYes
	}
	if text := c.taught(kind); text != "" {
		return d.judge(ctx, c, reading{text: text})
	}
	p := make([]float64, len(c.options))
	if kind = kind.to(asked); kind == notBare || asked.kind == openPrompt || kind == bareYes && asked.negated && loneYes.MatchString(plain(c.subject)) {
		return p, nil
	}
	s, err := d.findSides(ctx, c, asked, c.expectations())
	if meant, ok := map[bareReply]int{bareYes: s.yes, bareNo: s.no}[kind]; ok && meant != nowhere {
		p[meant] = bareCertainty
	}
	return p, err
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
