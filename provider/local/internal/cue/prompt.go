package cue

// What sort of question the bot has asked.
var (
	// YesOrNo is how such a question opens.
	YesOrNo = anyOf("^[and|so] {auxiliary} [you|i|we]")
	// OpenQuestion asks for more than a yes or a no.
	OpenQuestion = anyOf(
		"^[_] (what|whats|which|how|when|where|why|who), ^(can|may) i help",
		"(tell|give|send) me (what|your|the|more|a), (can|could) you [please] (describe|explain|provide|share|tell)",
	)
	// EitherOr names alternatives.
	EitherOr = anyOf("or")
	// AnythingElse asks whether the conversation is over.
	AnythingElse = anyOf("(anything|something) (else|more|further), (other|more|further) questions")

	// Offer comes before what is offered.
	Offer = anyOf(
		"(would|do|dont|wouldnt) you [still|also] (like|want|need|wish|agree|accept|confirm|consent|care|mind) [me|us] [to]",
		"(shall|should|may|can) (i|we), want [me] to, [are you] (ready|happy|interested|willing) [to|with|in]",
		"(would|will) (that|it|this), work for you, suits?, (how|what) about, ^fancy, ^(can|could|will|would) you",
	)
	// Proposal comes before what is offered in a statement.
	Proposal = anyOf(
		"(if|whether|confirm [that]) (you (want|wish|would like|agree|accept|consent)|youd like) [me|us] [to]",
		"(reply|say|type) yes to",
	)
	// IsThatRight asks for something to be verified.
	IsThatRight = anyOf(
		"(ok|okay|right|correct|alright|acceptable|accurate|sounds? good|looks? good) [(with|for) you]$",
		"are you sure, happy with",
	)

	// HowDidItGo is an open question whose answer is good news or bad.
	HowDidItGo = anyOf("^how (did|is|was) (the|it|that|your), (everything|all) (ok|okay|alright|all right|fine|good)")
	// GoodNews is asked about in the hope of a yes.
	GoodNews = anyOf(
		"work*, fix*, solv*, resolv*, help*, better, back, trick, answer, gone, stopped",
		"able to, manage*, through, done, finished, now, yet",
		"arriv*, receiv*, get (it|the), to hand, find, found, see",
	)
	// BadNews is asked about in the hope of a no. It marks an option for such news too.
	BadNews = anyOf(
		"{trouble}, problems?, issues?, trouble, complaint, missing, unresolved",
		"still (_ing|down|slow|off*|there|not|has|have|the same|_s)",
	)
	// Mending is about whether something has been put right.
	Mending = anyOf("work*, fix*, solv*, resolv*, help*, better, back, trick, answer*, gone, sorted, ok, okay, go")

	// TellMeWhen ends an instruction to which "yes" means "done".
	TellMeWhen = anyOf("(let (me|us) know|tell (me|us)|say so|say _|reply|type _|message me) [_] (when|once|if|after|as soon), confirm")

	// Crux finds the words of a statement that say what is so: "sent", or "open" in "the door is open".
	Crux = anyOf("{past form}, works, working, _$")
)

// Opposites are pairs of words that embeddings find alike.
var Opposites = [][2]*Cue{
	{
		anyOf("keep*, stays?, continue, renew*, same, current, existing"),
		anyOf("new, different, another, cancel*, leave, end, stop, switch, change, close, delete*, lapse"),
	},
	{anyOf("over, above, more than, older, at least"), anyOf("under, below, less than, fewer than, younger")},
	{anyOf("enabled?, turn* on, subscribe"), anyOf("disabled?, turn* off, unsubscribe")},
}

// Hedge marks a topic in a question that is more than a topic: denied, conditional or in two parts.
var Hedge = anyOf("{negator}, without, unless, except, only, but, both, if, whether, because, may, might, could, would, should")
