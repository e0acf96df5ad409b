package cue

// classes are the lists that phrases name in braces.
var classes = map[string]string{
	"yes":      "yes+, yeah?, yeh, ya, yep, yup, aye, absolutely, definitely, certainly, of course, indeed",
	"assent":   "agree, agrees, agreed, accept, accepts, accepted, approve, approves, approved, consents?",
	"courtesy": "please, pls, plz, thanks, thx, ta, cheers, thank you, oh, ah, well, um, great, ok, okay, sorry, then, now, mate, sadly, unfortunately, actually",
	"negator": "not, no, never, nope, nah, nothing, none, nobody, neither, nor, cannot, cant, wont, aint, " +
		"(do|does|did|is|are|was|were|has|have|had|could|would|should)nt",

	"pronoun":       "i, it, we, they, he, she, that, there",
	"auxiliary":     "(is|are|was|were|am|do|does|did|has|have|had|can|could|will|would|shall|should|may)(nt)?, wont, cant",
	"past form":     "{stem}ed, done, gone, sent, paid, made, set, built, found, bought, taken, written, chosen, put, ran, read",
	"trouble":       "fail*, broke*, worse, stuck, errors?, wrong, incorrect, crash*, faulty, dead, persists?, un(re)?(solved|fixed|finished)",
	"not sure":      "(not|nt) [_] (sure|certain), unsure, (dont|do not) [_ly] (know|remember|recall), no (idea|clue), cant (tell|say|remember|recall)",
	"i must":        "let me, lemme, (i|we) (need|have|want) to, ill, i will, gotta",
	"think it over": "check, think, see, ask, look, talk, speak, discuss, consult, decide, find, consider, compare, confirm with, run (it|this|that), sleep on, mull",
}

// wildcards are the few classes that no list can give, as regular expressions.
var wildcards = map[string]string{
	"anything":  `.*`,
	"number":    `\d+`,
	"stem":      `\w{3,}`,                   // so that "red" and "need" are not past forms
	"not have":  `[^h ]\w*|h[^a]\w*`,        // any word but one that starts like "have"
	"not i can": `(?:[^i]|i[^ ]|i [^c])\w*`, // any words but those that start like "i can"
}
