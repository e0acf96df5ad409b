package cue

// The ways in which a clause may mention something without asserting it.
var (
	// Negation says that it is not so: "it is not fixed".
	Negation = anyOf("{negator}")

	// Complaint says that something is wrong, often with no negative: "it's still broken".
	Complaint = anyOf(
		"{trouble}, unable, bounced, refused, denied, rejected, timed out, (thrown|kicked) * ?out, stopped _, it stopped, forgot",
		// Nothing has changed.
		"still, yet, pending, far from, hardly, barely, remains _ed, keeps _ing",
		"same [_] (as _|thing|problem|issue|fault), the same$",
		// It got better, but not for long.
		"then [it] (_ [_] again|dropped|died|froze|quit|cut out|went (off|out|down|dark|dead))",
		"for (a|an|about _|a few) (second|minute|moment|bit|while|hour|day)s? (and|then|before)",
		"(problem|issue|it)s? (is|came|has come) back again",
	)

	// Supposition stops short of saying so: "it's almost fixed", "I thought it was".
	Supposition = anyOf(
		"almost, nearly, partly, half*, tried, trying",
		"wish, hope, hopefully, (love|like) it to, thought, supposed, meant to",
		"if, unless, as long as, provided, only (after|when|once), until",
	)

	// Intention is of something that is yet to be done: "I'll fix it", "sending it now".
	Intention = anyOf(
		"(i|we) (will|need to|have to|plan to), ill, will do, going to, gonna, about to, working on",
		"^[im|i am|just] _ing (it|that|them|now|my _ now) [now]$",
	)

	// Inquiry is a question, even with no question mark: "is it fixed".
	Inquiry = anyOf(
		"^[and|so] (how|what|whats|when|where|why|who|which)",
		"^[and|so] (is|are|was|has|have|did|does|do|can|could|should|will) (i|we|this|the|my|you|there)",
		"^[and|so] (is|was|does|can|will) (it|that)",
	)

	// Refusal turns something down: "I don't want a demo".
	Refusal = anyOf(
		// It is not wanted.
		"{negator} [_ly|even|longer] (want*|wanna|need*|require*|interest*|ready|wish|like to|care|keen|thanks|thank you)",
		"rather not, prefer not, no way$, not what i (want|need), (not|isnt) for (me|us)$, out of the question",
		"(anything|everything) except, last thing i, i doubt, overkill, spare me",
		"(can|will|ill) (do|manage) without, can wait",
		// It is not what they came about.
		"{negator} [_ly|even|longer] (looking|asking|ask for|here (to|for|about)|calling)",
		"(this|it|its|is) (not|isnt) about, nothing to do with",
		// They will not do it.
		"(im|i am|were|we are) not (going to|gonna|trying to|after), (i|we) (wont|will not|refuse), (id|would|will|ill) never",
		"no (point|intention|plans?|hurry|use) (_ing|in|of|to|for)",
		// They have thought better of it.
		"never ?mind, forget (it|about|the), ^forget _$, changed my mind, decided (against|not), gone off the idea",
		// They give an order against it.
		"^[please|just] (dont|do not|never|neither), ^(skip|scrap|hold) the",
		"^(no|not) _ [_] [_] (please|thanks|for me|needed|required|necessary|today|this time)",
	)

	// Wavering has not made up its mind: "maybe a demo".
	Wavering = anyOf(
		"maybe, perhaps, possibly, depends, leaning, (ill|will) probably",
		"(i|we|it|^) ?(might|may)($| {not have})",
		// Not knowing counts only if it is about the decision: "not sure how to pay" asks for help.
		"dunno, idk, unsure$, (hard|early|soon) to (say|tell)",
		"{not sure}$, {not sure} (yet|really|tbh|about (it|that))",
		"{not sure} (_ (is|will|would)|(if|whether) {not i can}|i [_] (want|need))",
		// They are choosing.
		"undecided, two minds, on the fence, torn between, im torn, second thoughts, keep changing my mind",
		"(cant|cannot|havent|not) [_] (decided?|choose|(make|made) up my mind), (hard|tough) to (choose|decide|pick)",
		"still (deciding|thinking|considering|weighing), (wondering|debating) (whether|if) (to|i should)",
		"thinking about (it|the|that), (toying|flirting) with",
	)

	// Deferral puts the answer off: "I'll book one later".
	Deferral = anyOf(
		// To another time.
		"later$, later on, not [right|just|quite] (now|yet|today), (another|some other) (time|day)",
		"at some point, some ?day, eventually",
		// For a moment.
		"hold (on|off), hang on, ^wait$, bear with",
		"(give me|one|just) [a|a few|{number}] (sec|second|mins?|minutes?|moment)$",
		"give me (a|a few|some) (sec|second|minutes?|moment|time|days?)",
		// Until they have thought, or asked.
		"{i must} [just|go|first|have to|need to]... (think|decide|sleep on|(check|talk|speak|discuss) [it|this] with|ask my)",
		"(let me|lemme) [just|go] {think it over}, think (about it|it over)",
		// With a promise to answer.
		"(get|come) back to (you|it|that|this), (ill|will) (let you know|tell you)",
		"(can i|ill|will) (decide|choose|answer|confirm [it] (tomorrow|once|when|after))",
	)

	// Recollection is of what was once meant: "I was going to book one".
	Recollection = anyOf(
		"(i|we) (used to|(was|were) (going to|gonna|about to|thinking))",
		"(i|we) [had] (thought about|considered), (i|we) (almost|nearly) _ed, at first, originally",
	)

	// Request asks for something: "I need it fixed".
	Request = anyOf("want*, needs?, (would|id) like, please, help, must, should, ^(get|make|have)")

	// Outcome is what a clause needs if it is to report one: a past form, or word that all is well.
	Outcome = anyOf(
		"{past form}, did, got, went, came, took, gave",
		"works, working, good, great, fine, ok, okay, better, perfect, normal, complete, success*, up and running",
		"can _ {anything}(now|again), thanks?, yes, yep, yeah",
	)
)

// What a negative does and does not deny.
var (
	// Denial is a negative and the word that it denies, which comes last: "not really interested".
	Denial = anyOf("{negator} [been|be|yet|a|an|the|any|make|making|have|got|see|_ly]... _")

	// FalseRefusal sounds like a refusal, but wants something kept.
	FalseRefusal = anyOf("(dont|do not|wouldnt) want to (lose|miss [out on]|give up)")

	// FalseAlarm has negative words, but means that all is well.
	FalseAlarm = anyOf(
		// There is no trouble.
		"(no|not any|without [any]) [more|longer|further] (problems?|worries|issues?|trouble|complaints|objections?|doubt|{trouble}|hurts)",
		"(errors?|problem|issue|warning)s? [message] [is|are|has|have] (gone|went away|thankfully|luckily|got _ [_] back|disappeared|cleared)",
		"not (bad|a problem|an issue), no longer (a problem|an issue), couldnt be _er, never [been] better",
		"nothing [is] wrong, no (changes|mistakes), nothing to (change|add)",
		// They are willing.
		"[(dont|cant) see] why not, no reason not to, nothing against, (might|may) as well, (if you|i) (dont|wouldnt) mind",
		"cant wait, (cant|wont|wouldnt) say no, (wouldnt|cant|never) _ without",
	)
)
