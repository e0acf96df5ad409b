package cue

// Messages that have no topic of their own, and mean something only as replies.
var (
	// BareYes agrees, or says that it is so.
	BareYes = nothingBut(
		"{yes}, y, sure, correct, exactly, affirmative, uh huh, mhm, thats (right|correct), [im] afraid so, 👍",
		"{pronoun} [sure|certainly] (do|did|does|am|is|are|was|have|has|would|can)",
	)

	// BareNo declines, or says that it is not so.
	BareNo = nothingBut(
		"no+, nope, nah, naw, n, negative, never, none, no way, [i] dont think so, 👎",
		"not (really|at all|any ?more|that i know of), ([im] afraid|absolutely|definitely|certainly|of course) not",
		"(im|its|were) not, {pronoun} (do|did|does|is|are|was|have|has|would)(nt| not), {pronoun} (am not|cant)",
	)

	// BareDone reports that an instruction was followed.
	BareDone = nothingBut("[yes|yep|all|its|thats|im|just] (done|finished) [it|that], [i|just] did (it|that), all set")

	// BareOkay takes an offer, but after anything else only acknowledges.
	BareOkay = nothingBut(
		"ok, okay, k, kk, alright, all right, fine, sure thing, sounds good, [sure] why not, no problem",
		"please, please do, go ahead, go on, do it, lets do it",
	)

	// LoneYes is a yes that does not say to what, as "I do" would.
	LoneYes = nothingBut("y, yes, yeah, yep, yup, correct")
)
