package cue

// What an option's description says that it waits for.
var (
	// Confirmation waits for something to be so, or to be agreed.
	Confirmation = anyOf(
		"confirm*, (says?|reports?) [that] (it|the|their|everything|they (have|are))",
		"fixed, resolved, solved, done, finished, completed?, ready, satisfied, {assent}",
	)
	// Fact marks a confirmation that something has happened.
	Fact = anyOf("(is|are|was|were|has|have|been) [_ly|now] {past form}, fixed, resolved, solved, done, finished, completed, works")
	// Deed waits for someone to have done something: "the customer has paid".
	Deed = anyOf("^[the] _ [_] (has|have) [_ly|now|already|been]... {past form}")
	// Success waits for good news.
	Success = anyOf("works, working, fixed, resolved, solved, gone, is back, better, satisfied, happy, improved, success*, succeeded, restored")
	// Mishap waits for bad news, which is told in any form.
	Mishap = anyOf(
		"{trouble}, problems?, issues?, complain*, leak*, locked, charged, expired, declined",
		"lost, stolen, damaged, missing, forgotten, missed, changed, moved, died",
	)
	// Statement marks a description that says how things are, and is not just a topic.
	Statement = anyOf("is, are, was, were, has, have, can, works, reports?, says?, _ {past form}")
	// Ongoing marks a statement of something that has not stopped.
	Ongoing = anyOf("(is|are|keeps) _ing")

	// Agreement waits for an offer to be taken.
	Agreement = anyOf("{assent}, confirms?, go ahead, proceed, says yes, opts? in, takes the, (is|are) (correct|right|ready|sure|happy)")
	// Declining waits for an offer to be refused.
	Declining = anyOf(
		"declines?, declined, refuses?, rejects?, disagrees?, turns? [_] [_] [_] down, says no, skips, objects, opts? out",
		"not interested, (does not|do not|doesnt|dont) want",
	)
	// Hesitation waits for a decision to be put off.
	Hesitation = anyOf(
		"unsure, undecided, not [yet] (sure|ready|decided), (not|doesnt|dont) know",
		"later, time to, more time, to think, postpone*, another (time|day), remind*",
	)
	// Amendment waits for a correction.
	Amendment = anyOf("wrong, incorrect, mistake, corrects, to correct, correction, changes?, amend, update")
	// Another waits for something other than what was offered to be asked for.
	Another = anyOf("different, another, other, alternative")
	// Farewell waits for the end of the conversation.
	Farewell = anyOf(
		"(nothing|no) (else|more|further|other), (not|doesnt) need anything, all they need",
		"done, finished, goodbye, bye, end the (chat|conversation|call)",
	)

	// Wish waits for someone to want something.
	Wish = anyOf("wants?, would like, requests?, asks? (for|to), needs, chooses, prefers, picks")
	// Riddance is the wish that a [Weary] refusal, "I don't want it any more", makes.
	Riddance = anyOf("cancel*, unsubscribe, close, return, stop, leave, end, delete")
	// Curiosity waits for a question.
	Curiosity = anyOf("(ask|asks|asking) (about|what|how|when|where|why|who|whether|if|a), questions?, to know, information, details")
)

// How an option says that it is for whatever fits no other.
var (
	// CatchAllName is such an option's whole name.
	CatchAllName = anyOf(
		"^(others?|none|none of (these|those|the above)|neither|(something|anything|everything) else|no match)$",
		"^(unknown|unclear|not applicable|n a|misc|miscellaneous|out of scope|off topic|unrelated|fallback)$",
	)
	// CatchAllDescription is how its description opens.
	CatchAllDescription = anyOf("^(no other|none of|any other|all other|(anything|everything|something) else|otherwise|does not fit|fits no)")
	// NotThat marks the "false" of a yes-or-no question that says only that "true" does not hold.
	NotThat = anyOf("{negator}, unrelated, else, other, otherwise")
)
