package cue

// How a clause of an answer takes sides.
var (
	// OpensWithYes says yes, and goes on with no comma between.
	OpensWithYes = anyOf("^[oh|well|um|ok] ({yes}|sure)")
	// OpensWithNo does the same with no. Its second word leaves out "no signal".
	OpensWithNo = anyOf(
		"^[oh|well|um|sorry] (nope|nah)",
		"^[oh|well|um|sorry] no (no|i|im|ive|id|it|its|we|that|thats|they|thanks|thank|not|dont|still|just)",
	)

	// GoAhead takes an offer without saying yes.
	GoAhead = anyOf(
		"go (ahead|for it|on then), lets do (it|that), (id|would) love, ill take it, i do (want|need)",
		"^(i am|im|we are|were) (ready|willing|keen|happy to)",
	)
	// Errand is an order to get on with what was offered.
	Errand = anyOf("^(book|put|sign|switch|move|send|set|count|do|order|add|place|start|take|get|confirm|process) (me|us|it|them|that)")
	// PoliteOpening is what may come before an order.
	PoliteOpening = anyOf("^((please|just|then|and|ok|okay|lets|yes|do) )+")
	// Wanting asks for a thing.
	Wanting = anyOf("^(can|could) i (get|have), i (want|need), (id|would) like")

	// Objection is a reason not to take an offer.
	Objection = anyOf(
		"too _, waste, already _ _, (one|it|that) already, instead, rather, myself, elsewhere",
		"(fine|happy|good|ok|okay) (as|without|with (my|what|the (current|old|basic|free)))",
	)
	// Excess is an objection to one of two alternatives: "plus is too dear".
	Excess = anyOf("too _, so (expensive|slow)")
	// Condition makes a yes less than a yes.
	Condition = anyOf("if, unless, as long as, provided, only")

	// Praise is approval of any kind.
	Praise = anyOf(
		"great, perfect*, fine, good, lovely, fair, ideal, love, brilliant, excellent, wonderful, awesome, nice",
		"works, suits, properly, sorted, fixed, happy, glad*, helpful, kind, cheers, thanks, please",
		"ok, okay, alright, right, correct, exactly, deal",
	)
	// Scorn is disapproval of any kind.
	Scorn = anyOf(
		"useless, outrageous, ridiculous, rubbish, terrible, awful, horrible, bad, unacceptable, impossible, expired",
		"hate, sick of, enough, confus_, should be",
		"rejects?, refuse, decline, disagree, pass, stop, rid of, leave it, leaving",
	)

	// CannotSay does not know the answer yet, or will not give it.
	CannotSay = anyOf(
		"not [_] ready, (havent|not) [_] (tried|tested|checked|looked), to be seen, too (soon|early) to",
		"(cant|dont) [_ly] (remember|recall|know), not sure, no idea, (may|might|could) (have|be), neither _ nor",
		"(rather|prefer) not [to] (say|answer), not (answering|telling)",
	)
	// SomeOtherTime puts a plan off.
	SomeOtherTime = anyOf("tomorrow, tonight, next _, after, once, when, in (a|an|the|_ _s), soon, one day, myself")
)

// What a clause says has changed.
var (
	// Relief says that something which was wrong is right again.
	Relief = anyOf(
		"(works?|working|is|are|its|all|seems) [_] (fine|perfectly|great|ok|okay|fixed|sorted|resolved|normal)",
		"(works|working) (now|again), (fine|ok|okay) now, (fixed|sorted|solved) (it|itself), thankfully, luckily",
		"found (it|them), found my _( in the end| after all| now|$), turned up, got _ [_] back",
		"went away, cleared up, (leak|noise|pain|problem|error)* (has|have) (stopped|gone)$",
	)
	// NoMore says that something is over, which is good news unless it has [Mending] too.
	NoMore = anyOf("^no more, ^no _ (any ?more|now|since), (hasnt|not) _ (since|again)")
	// Ceased says that something was once so, which answers "Do you smoke?" with a no.
	Ceased = anyOf("quit, stopped, lost, gave up, given up, used to, no longer, any ?more, without, free of, zero")
	// Weary marks a refusal of what they already have.
	Weary = anyOf("any ?more, no longer")
	// AlreadyHas says that a wish has been met.
	AlreadyHas = anyOf("already, (have|got) (one|my own)")
)

// What a question or a denial in a message is really for.
var (
	// AsksAFavour opens a question that is really a request, unless it has [AsksToKnow] too.
	AsksAFavour = anyOf("(can|could|would|will|may) (you|u|i|we|someone|somebody) [please|just] _, (how|what) about")
	// AsksToKnow opens a question that wants information.
	AsksToKnow = anyOf("^(will|would) i, you (tell|explain|repeat|say|remind), i ask")

	// Disowning denies the speaker's own doing, or how things are.
	Disowning = anyOf(
		"^[and] (no|not), nothing, isnt, is not, its not, wasnt, was not",
		"(im|i am|were|we are|i have|ive|i did|we have|we did) (not|never), (i|we) (havent|didnt|arent|never)",
	)
	// Inability is a denial that calls for help: "I can't log in".
	Inability = anyOf("cant, cannot, wont, couldnt")
	// RefersBack ends a refusal that is of what the clause before named.
	RefersBack = anyOf("(another|one|it|that|any ?more|after all)$")
)
