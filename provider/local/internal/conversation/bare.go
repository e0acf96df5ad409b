package conversation

import (
	"context"
	"strings"

	"github.com/turnout/turnout/provider/local/internal/cue"
	"github.com/turnout/turnout/provider/local/internal/prose"
)

// A bareReply, such as "yes", has no topic of its own. It means something only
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

func readBare(text string) bareReply {
	if len(text) > maxBareBytes || strings.Contains(text, "?") {
		return notBare
	}
	switch words := prose.Plain(text); {
	case cue.BareYes.In(words):
		return bareYes
	case cue.BareNo.In(words):
		return bareNo
	case cue.BareDone.In(words):
		return bareDone
	case cue.BareOkay.In(words):
		return bareOkay
	}
	return notBare
}

// to returns what the reply amounts to after p: bareYes, bareNo, or notBare for neither.
func (b bareReply) to(p prompt) bareReply {
	switch {
	case b == bareOkay && p.kind == offer:
		return bareYes
	case p.doYouMind:
		return notBare
	case b == bareNo:
		return bareNo
	case b == bareYes && (p.kind != instruction || cue.TellMeWhen.In(p.point)),
		b == bareDone && (p.kind == instruction || p.hopesForYes()):
		return bareYes
	}
	return notBare
}

// judgeBare returns each option's probability of being what a bare reply means.
func (t turn) judgeBare(ctx context.Context, reply bareReply) ([]float64, error) {
	if reply == bareOkay && t.asked.kind == offer {
		reply = bareYes
	}
	if text := t.taught(reply); text != "" {
		return t.judgeTopic(ctx, reading{text: text})
	}
	reply = reply.to(t.asked)
	ambiguous := reply == bareYes && t.asked.negated && cue.LoneYes.In(prose.Plain(t.Subject))
	if reply == notBare || ambiguous || t.asked.kind == openPrompt {
		return t.certainly(nowhere), nil
	}
	sides, err := t.closedQuestion().findSides(ctx)
	if err != nil {
		return nil, err
	}
	if reply == bareYes {
		return t.certainly(sides.yes), nil
	}
	return t.certainly(sides.no), nil
}

// taught returns an option's name or example that is the subject, or else a bare
// reply of the same kind, if there is one: the author has then said where it leads.
func (t turn) taught(reply bareReply) (text string) {
	for _, sample := range t.Texts() {
		if strings.EqualFold(sample, t.Subject) {
			return sample
		}
		if text == "" && readBare(sample) == reply {
			text = sample
		}
	}
	return text
}
