package conversation

import (
	"strings"

	"github.com/turnout/turnout/provider/local/internal/cue"
	"github.com/turnout/turnout/provider/local/internal/prose"
)

// saying returns the clues that are the same for every option.
func (a answer) saying() (v clues) {
	kind, taken, wantsReport := a.asked.kind, a.clauses.stance(), a.asked.wantsReport()
	yes, no := a.saysOutright()
	repeats, deniesPoint := a.takesUpThePoint()

	v[clueAlways] = 1
	v[clueSoundsPro], v[clueSoundsCon] = a.sounds()
	v[clueSoundsUndecided] = a.tone[toneUndecided]

	v.set(clueYes, yes)
	v.set(clueNo, no)
	// "No, not yet" answers a question of fact, and only puts off an offer.
	v.set(clueUndecided, taken.has(undecided) && (kind == offer || !no))
	// "I don't know him" answers "Do you know him?"
	v.set(clueUndecided, a.clauses.say(cue.CannotSay) && (kind != enquiry || !deniesPoint || taken.has(wavers)))
	v.set(clueSupposes, !yes && taken.has(supposes|recalls) || yes && a.clauses.say(cue.Condition))
	v.set(cluePostpones, a.clauses.some(postpones))

	v.set(clueRefuses, taken.has(refuses) && kind != enquiry && kind != check)
	v.set(clueDenies, a.clauses.some(a.isDenial) && (!a.asked.yesIsBad || !repeats))
	v.set(clueDeniesPoint, deniesPoint)

	v.set(clueCommands, kind == offer && a.clauses.some(a.isOrder))
	v.set(clueAffirms, kind != offer && repeats)
	v.set(clueAttests, kind != offer && repeats && !a.asked.yesIsBad && a.clauses.some(a.affirmsTheCrux))

	v.set(clueReports, wantsReport && a.clauses.reportOutcome() && !taken.has(denies|complains|supposes|intends|inquires|requests))
	v.set(clueComplains, wantsReport && a.clauses.some(a.isComplaint))
	v.set(cluePending, wantsReport && (taken.has(intends) || taken.has(requests) && repeats))

	v.set(cluePraises, kind != enquiry && a.clauses.some(a.isPraise))
	v.set(clueScorns, kind != enquiry && a.clauses.say(cue.Scorn))
	v.set(clueScorns, kind == offer && a.clauses.say(cue.Objection) && !taken.has(denies))
	return v
}

// saysOutright returns the first yes or no of the answer, if it has one. Where
// yes is bad news the two change places, so that yes is always the welcome one.
func (a answer) saysOutright() (yes, no bool) {
	welcome := bareYes
	if a.asked.yesIsBad {
		welcome = bareNo
	}
	for i, c := range a.clauses {
		if said := a.yesOrNo(c, i == len(a.clauses)-1); said != notBare {
			return said == welcome, said != welcome
		}
	}
	return false, false
}

// yesOrNo returns what a clause says outright: bareYes, bareNo, or notBare for neither.
func (a answer) yesOrNo(c clause, last bool) bareReply {
	switch p, bare := a.asked, readBare(c.words); {
	case c.hasQuestionMark(),
		p.doYouMind && bare != bareOkay,
		bare == bareOkay && !last: // "ok, …" only opens what follows
		return notBare
	case bare.to(p) != notBare:
		return bare.to(p)
	case cue.OpensWithNo.In(c.words),
		c.words == "not yet" && (p.hopesForYes() || p.kind == enquiry):
		return bareNo
	case cue.OpensWithYes.In(c.words) && p.kind != instruction,
		cue.GoAhead.In(c.words) && p.kind == offer && !c.has(denies|supposes):
		return bareYes
	}
	return notBare
}

// takesUpThePoint reports whether the answer uses the question's words to affirm
// it, or to deny it. Where yes is bad news the two change places, unless the
// answer tells of success in so many words.
func (a answer) takesUpThePoint() (repeats, deniesPoint bool) {
	for _, c := range a.clauses {
		switch {
		case !prose.Echoes(c.words, a.issue):
		case a.isDenial(c):
			deniesPoint = true
		case !c.has(inquires | undecided | refuses | recalls):
			repeats = true
		}
	}
	if a.asked.kind == offer && a.clauses.say(cue.Objection) {
		repeats = false // "the upgrade is too dear"
	}
	if a.asked.yesIsBad && !a.clauses.say(cue.Success) {
		return deniesPoint, repeats
	}
	return repeats, deniesPoint
}

// saysItIsOver reports whether c is good news in a negative form: "no more leaks".
func (a answer) saysItIsOver(c clause) bool {
	return a.asked.kind == check && c.has(denies) && cue.NoMore.In(c.words) && !cue.Mending.In(c.words)
}

// isDenial reports whether c says that something is not so, in more than a bare "no".
func (a answer) isDenial(c clause) bool {
	if c.has(inquires|undecided) || readBare(c.words) != notBare || !a.asked.yesIsBad && a.saysItIsOver(c) {
		return false
	}
	return c.has(denies) || a.asked.kind == enquiry && cue.Ceased.In(c.words)
}

func (a answer) affirmsTheCrux(c clause) bool { return !a.isDenial(c) && prose.Echoes(c.words, a.crux) }

func (a answer) isComplaint(c clause) bool {
	deniesTheTrouble := a.saysItIsOver(c) || a.asked.yesIsBad && a.isDenial(c)
	return c.has(complains) && !deniesTheTrouble
}

func (a answer) isPraise(c clause) bool {
	onlyPolite := a.asked.wantsReport() && c.has(requests) // "please help"
	return a.saysItIsOver(c) || cue.Praise.In(c.words) && !c.has(denies|inquires|undecided) && !onlyPolite
}

// isOrder reports whether c asks for what was offered: "I'd like the upgrade", "book it".
func (a answer) isOrder(c clause) bool {
	switch {
	case c.has(denies | undecided | supposes):
		return false
	case cue.Wanting.In(c.words) && prose.Echoes(c.words, a.issue):
		return true
	case c.has(inquires):
		return false
	}
	order := cue.PoliteOpening.Replace(c.words, "")
	verb, _, _ := strings.Cut(order, " ")
	imperative := !strings.HasSuffix(verb, "s") && !strings.HasSuffix(verb, "ing")
	return imperative && prose.Echoes(verb, a.issue) || cue.Errand.In(order) && !cue.Objection.In(order) && !cue.Scorn.In(order)
}

func postpones(c clause) bool { return c.has(intends) && cue.SomeOtherTime.In(c.words) }

// asksToKnow reports whether the answer asks for information.
func (a answer) asksToKnow() bool {
	return a.clauses.some(func(c clause) bool {
		return c.has(inquires) && (!cue.AsksAFavour.In(c.words) || cue.AsksToKnow.In(c.words))
	})
}
