package local

import (
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/lazy"
)

// A clue is one thing about an answer that bears on which option it picks.
const (
	clueAlways = iota

	// How the answer stands to one option.
	clueFit       // the probability that its topic is the option's
	clueFitOdds   // the same as log odds
	clueTwinTopic // that its topic is the one which the option shares with its opposite
	clueUnheard   // no clause of it could mean the option
	clueRival     // that its topic is another option's
	clueNamed     // it uses a word that is the option's alone
	clueSpurned   // it uses one only in a denial or a refusal
	clueTorn      // it names another option too, and spurns neither
	clueOthers    // it spurns another option, and not this
	clueQuestion  // it asks for information, and the option expects no questions

	// What it resembles.
	clueSoundsPro
	clueSoundsCon
	clueSoundsUndecided

	// What its words say.
	clueYes
	clueNo
	clueUndecided
	clueRefuses
	clueDenies
	clueDeniesPoint // it denies the very thing that was asked
	clueCommands    // it repeats an offer as an order
	clueAffirms     // it repeats what was asked, and denies nothing
	clueAttests     // and in the word that matters
	clueReports     // it tells of an outcome, where one was asked for
	clueComplains
	clueSupposes
	cluePending   // it wants or plans what it was asked to report
	cluePostpones // it plans something for another time
	cluePraises
	clueScorns

	clues
)

var (
	opensYes  = lazy.Compile(`^(?:oh |well |um |ok )?(?:` + yesWord + `|sure)\b`)
	opensNo   = lazy.Compile(`^(?:oh |well |um |sorry )?(?:nope|nah|no (?:no|i|im|ive|id|it|its|we|that|thats|they|thanks|thank|not|dont|still|just))\b`)
	goAhead   = cue(`go (?:ahead|for it|on then)|lets do (?:it|that)|(?:id|would) love|ill take it|i do (?:want|need)|^(?:i am|im|we are|were) (?:ready|willing|keen|happy to)`)
	objection = cue(`too \w+|already \w+ \w+|(?:one|it|that) already|instead|rather|waste|myself|elsewhere|(?:fine|happy|good|ok|okay) (?:as|without|with (?:my|what|the (?:current|old|basic|free)))`)
	praise    = cue(`great|perfect\w*|fine|good|lovely|fair|ideal|love|brilliant|excellent|wonderful|awesome|works|suits|properly|sorted|fixed|cheers|please|ok|okay|alright|happy|glad\w*|helpful|thanks|kind|nice|right|correct|exactly|deal`)
	scorn     = cue(`useless|outrageous|ridiculous|rubbish|terrible|awful|horrible|bad|hate|rejects?|refuse|decline|disagree|unacceptable|pass|stop|sick of|enough|confus\w+|should be|expired|impossible|rid of|leave it|leaving`)
	excess    = cue(`too \w+|so (?:expensive|slow)`)
	condition = cue(`if|unless|as long as|provided|only`)
	someTime  = cue(`tomorrow|tonight|next \w+|after|once|when|in (?:a|an|the|\w+ \w+s)|soon|one day|myself`)
	// crux finds the words of a statement that say what is so: "sent", or "open" in "the door is open".
	crux = cue(pastForm + `|works|working|\w+$`)
	// favour opens a question that is really a request.
	favour = cue(`(?:can|could|would|will|may) (?:you|u|i|we|someone|somebody) (?:please |just )?(?:\w+)|(?:how|what) about`)
	// curious opens one that is not, whatever follows.
	curious = cue(`^(?:will|would) i|you (?:tell|explain|repeat|say|remind)|i ask`)
	// noMore says that something bad is over, unless it is about something good.
	noMore = cue(`^no more|^no \w+ (?:any ?more|now|since)|(?:hasnt|not) \w+ (?:since|again)`)
	// ceased says that something was once so.
	ceased = cue(`quit|stopped|lost|gave up|given up|used to|no longer|any ?more|without|free of|zero`)
	// errand is an order to get on with what was offered.
	errand        = cue(`^(?:book|put|sign|switch|move|send|set|count|do|order|add|place|start|take|get|confirm|process) (?:me|us|it|them|that)`)
	wanting       = cue(`^(?:can|could) i (?:get|have)|i (?:want|need)|(?:id|would) like`)
	politeOpening = cue(`^(?:(?:please|just|then|and|ok|okay|lets|yes|do) )+`)
)

// An answer is a message that replies to a closed question.
type answer struct {
	asked   prompt
	topic   string   // the words at issue
	crux    string   // those of them that say what is so
	clauses []clause // from its last "but" on
	tone    []float64
}

// clearTone is the probability from which a tone counts without a cue.
const clearTone = 0.7

func (a answer) hesitates() bool {
	return stanceOf(a.clauses)&undecided != 0 || a.tone[toneUndecided] >= clearTone
}

// stated returns the yes or no that the clauses say outright, if they do.
func (a answer) stated() bareReply {
	for i, c := range a.clauses {
		switch kind := bareKind(c.words); {
		case a.asked.minding && kind != bareOkay, strings.HasSuffix(c.text, "?") || kind == bareOkay && i < len(a.clauses)-1:
		case kind.to(a.asked) != notBare:
			return kind.to(a.asked)
		case opensNo.MatchString(c.words), (a.asked.kind == check && !a.asked.gloomy || a.asked.kind == enquiry) && c.words == "not yet":
			return bareNo
		case opensYes.MatchString(c.words) && a.asked.kind != instruction,
			a.asked.kind == offer && goAhead.MatchString(c.words) && c.stance&(denies|supposes) == 0:
			return bareYes
		}
	}
	return notBare
}

// clues returns those that are the same for every option.
func (a answer) clues() (v [clues]float64) {
	kind, taken := a.asked.kind, stanceOf(a.clauses)
	reports := kind == check || kind == instruction
	some := func(test func(clause) bool) bool { return slices.ContainsFunc(a.clauses, test) }
	says := func(cue *lazy.Regexp) bool { return some(func(c clause) bool { return cue.MatchString(c.words) }) }
	over := func(c clause) bool {
		return kind == check && c.stance&denies != 0 && noMore.MatchString(c.words) && !mending.MatchString(c.words)
	}
	denying := func(c clause) bool {
		return (a.asked.gloomy || !over(c)) && bareKind(c.words) == notBare && c.stance&(inquires|undecided) == 0 && (c.stance&denies != 0 || kind == enquiry && ceased.MatchString(c.words))
	}
	deniesPoint := some(func(c clause) bool { return denying(c) && echoes(c.words, a.topic) > 0 })
	repeats := some(func(c clause) bool {
		return !denying(c) && c.stance&(inquires|undecided|refuses|recalls) == 0 && echoes(c.words, a.topic) > 0
	})
	repeats = repeats && (kind != offer || !says(objection))
	stated := a.stated()
	yes, no := stated == bareYes, stated == bareNo
	if a.asked.gloomy {
		yes, no = no, yes
		if !says(success) {
			deniesPoint, repeats = repeats, deniesPoint
		}
	}

	v[clueSoundsUndecided] = a.tone[toneUndecided]
	switch kind {
	case offer:
		v[clueSoundsPro], v[clueSoundsCon] = a.tone[toneWilling]+a.tone[toneGood]/2, a.tone[toneUnwilling]+a.tone[toneBad]/2
	case check:
		v[clueSoundsPro], v[clueSoundsCon] = a.tone[toneGood]+a.tone[toneWilling]/2, a.tone[toneBad]+a.tone[toneUnwilling]/2
	case instruction:
		v[clueSoundsPro], v[clueSoundsCon] = a.tone[toneGood], a.tone[toneBad]+a.tone[toneUnwilling]/2
	case lastCall:
		v[clueSoundsCon] = a.tone[toneGood] + a.tone[toneWilling] + a.tone[toneUnwilling]
	case enquiry, eitherOr, openPrompt: // neither answer is the welcome one
	}

	for clue, holds := range map[int]bool{
		clueAlways:      true,
		clueYes:         yes,
		clueNo:          no,
		clueUndecided:   taken&undecided != 0 && (kind == offer || !no) || says(unready) && (kind != enquiry || !deniesPoint || taken&wavers != 0),
		clueRefuses:     taken&refuses != 0 && kind != enquiry && kind != check,
		clueDenies:      some(denying) && (!a.asked.gloomy || !repeats),
		clueDeniesPoint: deniesPoint,
		clueCommands: kind == offer && some(func(c clause) bool {
			order := politeOpening.ReplaceAllString(c.words, "")
			verb, _, _ := strings.Cut(order, " ")
			if c.stance&(denies|undecided|supposes) == 0 && wanting.MatchString(c.words) && echoes(c.words, a.topic) > 0 {
				return true
			}
			return c.stance&(denies|inquires|undecided|supposes) == 0 && (echoes(verb, a.topic) > 0 && !strings.HasSuffix(verb, "s") && !strings.HasSuffix(verb, "ing") ||
				errand.MatchString(order) && !objection.MatchString(order) && !scorn.MatchString(order))
		}),
		clueAffirms:   repeats && kind != offer,
		clueAttests:   !a.asked.gloomy && kind != offer && repeats && some(func(c clause) bool { return !denying(c) && echoes(c.words, a.crux) > 0 }),
		clueReports:   reports && taken&(denies|complains|supposes|intends|inquires|requests) == 0 && some(func(c clause) bool { return c.stance&mentions == 0 }),
		clueComplains: reports && some(func(c clause) bool { return c.stance&complains != 0 && !over(c) && (!a.asked.gloomy || !denying(c)) }),
		clueSupposes:  taken&(supposes|recalls) != 0 && !yes || yes && says(condition),
		cluePending:   reports && (taken&intends != 0 || taken&requests != 0 && repeats),
		cluePostpones: a.postpones(),
		cluePraises: kind != enquiry && some(func(c clause) bool {
			return c.stance&(denies|inquires|undecided) == 0 && (!reports || c.stance&requests == 0) && praise.MatchString(c.words) || over(c)
		}),
		clueScorns: kind != enquiry && says(scorn) || kind == offer && says(objection) && taken&denies == 0,
	} {
		if holds {
			v[clue] = 1
		}
	}
	return v
}

var unready = cue(`not (?:\w+ )?ready|(?:havent|not) (?:\w+ )?(?:tried|tested|checked|looked)|(?:rather|prefer) not (?:to )?(?:say|answer)|not (?:answering|telling)|(?:cant|dont) (?:\w+ly )?(?:remember|recall|know)|not sure|no idea|(?:may|might|could) (?:have|be)|to be seen|neither \w+ nor|too (?:soon|early) to`)

// reworded returns text without its harmless negatives, which would sound unwilling.
func (a answer) reworded(text string) string {
	if !slices.ContainsFunc(a.clauses, func(c clause) bool { return c.reworded }) {
		return text
	}
	var words []string
	for _, c := range a.clauses {
		words = append(words, c.words)
	}
	return strings.Join(words, ", ")
}

// spurnObjections counts an objection as a refusal: "plus is too dear" does not pick plus.
func (a answer) spurnObjections() {
	for i, c := range a.clauses {
		if excess.MatchString(c.words) || scorn.MatchString(c.words) {
			a.clauses[i].stance |= refuses
		}
	}
}

func (a answer) postpones() bool {
	return slices.ContainsFunc(a.clauses, func(c clause) bool { return c.stance&intends != 0 && someTime.MatchString(c.words) })
}

// asks reports whether the answer asks for information.
func (a answer) asks() bool {
	return slices.ContainsFunc(a.clauses, func(c clause) bool {
		return c.stance&inquires != 0 && (!favour.MatchString(c.words) || curious.MatchString(c.words))
	})
}

// name sets the clues that come of the words which are one option's alone.
func (a answer) name(v *[clues]float64, e expectation, rivals []expectation) {
	var gists []string
	for _, rival := range rivals {
		gists = append(gists, rival.gist)
	}
	others := strings.Join(gists, " ")
	for _, c := range a.clauses {
		spurns := c.stance&(denies|refuses) != 0
		for word := range strings.FieldsSeq(c.words) {
			switch own, other := echoes(word, e.gist) > 0, echoes(word, others) > 0; {
			case own && !other && spurns && !e.negative:
				v[clueSpurned] = 1
			case own && !other:
				v[clueNamed] = 1
			case other && !own && spurns:
				v[clueOthers] = 1
			case other && !own:
				v[clueTorn] = 1
			}
		}
	}
	v[clueOthers] *= 1 - v[clueSpurned]
}
