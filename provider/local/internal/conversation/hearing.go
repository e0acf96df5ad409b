package conversation

import (
	"slices"

	"github.com/turnout/turnout/provider/local/internal/cue"
	"github.com/turnout/turnout/provider/local/internal/prose"
)

// hear returns the part of a message that could mean the option. It may be empty.
func (e expectation) hear(said clauses) (heard clauses) {
	rejects := e.rejects & said.stance()
	if rejects != 0 { // spares reading the examples
		rejects &^= e.examples.shown()
	}
	for _, c := range said {
		if e.contradictedBy(c) {
			continue
		}
		clash := c.stance & rejects
		// "I don't want it any more" does not refuse to cancel. It asks to.
		if clash.has(refuses) && e.is(cue.Riddance) && cue.Weary.In(c.words) && !cue.Riddance.In(c.words) {
			clash &^= refuses
		}
		switch {
		case clash == 0:
			heard = append(heard, c)
		case clash.has(undecided), e.confirms && clash.has(denies|complains|supposes|refuses):
			heard = nil // "I sent it, but it failed" takes back what came before
		case clash.has(refuses) && e.is(cue.Wish) && !heard.stance().has(requests|inquires) && cue.RefersBack.In(c.words):
			heard = nil // as does "I had one, I don't need another"
		}
	}
	return heard
}

// contradictedBy reports whether c turns the option on its head.
func (e expectation) contradictedBy(c clause) bool {
	switch {
	case e.negative:
		return e.negativeContradictedBy(c)
	case e.rejects == 0: // its examples decide
		return false
	case c.has(denies):
		return e.deniedBy(c)
	}
	return e.outdatedBy(c)
}

// negativeContradictedBy reports whether c affirms what the option denies, as
// "I am interested" does for "not interested", or denies something else of it.
func (e expectation) negativeContradictedBy(c clause) bool {
	denied := prose.Denied(e.gist)
	switch {
	case !prose.Echoes(c.words, denied):
		return denied != "" && prose.Echoes(prose.Denied(c.words), e.gist)
	case c.has(denies | complains | inquires):
		return false
	case cue.Relief.In(c.words) && !e.is(cue.Farewell) && !e.is(cue.Declining):
		return true
	}
	return !c.has(supposes|refuses) && (e.confirms || e.is(cue.Declining))
}

// deniedBy reports whether a denial is of the very thing that the option waits
// for, as "I haven't lost it" is of a loss.
func (e expectation) deniedBy(c clause) bool {
	asksForSomething := c.has(inquires) || c.has(requests) && !c.has(refuses)
	saysHowThingsAre := cue.Disowning.In(c.words) || e.describesState() && !cue.Inability.In(c.words)
	if asksForSomething || !saysHowThingsAre {
		return false
	}
	denied := prose.Denied(c.words)
	deniesTheSame := func(example string) bool {
		return prose.Echoes(denied, prose.Denied(prose.Plain(prose.Clip(example))))
	}
	return prose.Echoes(denied, e.gist) && !slices.ContainsFunc(e.examples.texts, deniesTheSame)
}

// outdatedBy reports whether c says that the option's trouble is over ("I found
// it"), or that its wish has been met ("I already have a card").
func (e expectation) outdatedBy(c clause) bool {
	if e.confirms || c.has(complains|inquires|requests) {
		return false
	}
	if cue.AlreadyHas.In(c.words) && e.is(cue.Wish) && prose.Echoes(c.words, e.gist) {
		return true
	}
	if !cue.Relief.In(c.words) {
		return false
	}
	ongoingTrouble := e.describesState() && e.is(cue.Ongoing) && !e.is(cue.Success) // "the tap is dripping"
	return e.is(cue.Mishap) || ongoingTrouble && prose.Echoes(c.words, e.gist)
}
