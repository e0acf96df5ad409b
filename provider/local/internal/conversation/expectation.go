package conversation

import (
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/local/internal/cue"
	"github.com/turnout/turnout/provider/local/internal/prose"
)

// wellTaught is the number of examples from which they are a better guide than any cue.
const wellTaught = 10

// An expectation is the kind of message that an option waits for.
type expectation struct {
	gist     string // its description, or else its name, in plain words
	examples *sample
	confirms bool   // it waits for something to be so, or to be agreed
	factual  bool   // what it waits to hear confirmed is that something has happened
	negative bool   // it waits for a denial or a refusal
	rejects  stance // clauses that cannot mean it
}

func readExpectation(o turnout.Option) expectation {
	e := expectation{examples: newSample(o.Examples), gist: prose.Plain(prose.Described(o))}
	if e.gist == "" {
		e.gist = prose.Plain(prose.Name(o))
	}
	taught := o.Examples.Len() >= wellTaught
	examplesAlone := taught && o.Description.IsZero()
	if examplesAlone && !e.is(cue.Confirmation) && !e.is(cue.Declining) {
		e.negative = e.is(cue.Negation)
		return e
	}

	own := splitClauses(e.gist).stance()
	e.confirms = (e.is(cue.Confirmation) || e.is(cue.Deed) && !e.is(cue.Mishap)) && !strings.Contains(" "+e.gist, " ask")
	e.factual = e.confirms && e.is(cue.Fact)
	e.negative = own.has(denies) || e.is(cue.Declining) || e.confirms && own.has(complains)

	// A topic is raised as well by "my refund never came" as by "refund me", so
	// only a confirmation minds a denial.
	switch {
	case e.negative:
		e.rejects = wavers
	case e.factual:
		e.rejects = everyStance
	case examplesAlone:
	case e.confirms:
		e.rejects = everyStance &^ (intends | requests | mentions)
	case !taught || e.is(cue.Wish):
		e.rejects = refuses | undecided | recalls
	}
	if e.is(cue.Hesitation) {
		e.rejects &^= undecided
	}
	return e
}

// is reports whether the option's gist has the cue.
func (e expectation) is(kind *cue.Cue) bool { return kind.In(e.gist) }

// isAbout reports whether the option's gist has a topical word of the text.
func (e expectation) isAbout(text string) bool { return prose.Echoes(e.gist, text) }

// describesState reports whether the option waits to be told how things are, rather than asked for something.
func (e expectation) describesState() bool { return e.is(cue.Statement) && !e.awaitsAsking() }

// awaitsAsking reports whether the option waits for a wish or a question.
func (e expectation) awaitsAsking() bool { return e.is(cue.Wish) || e.is(cue.Curiosity) }

// hesitates reports whether the option is the one for people who have not decided.
func (e expectation) hesitates() bool {
	return e.is(cue.Hesitation) || e.examples.shown().has(undecided)
}

// negates reports whether the option waits for a no to the other.
func (e expectation) negates(other expectation) bool {
	return e.negative && (e.confirms || other.confirms || e.is(cue.Declining) || prose.Echoes(prose.Denied(e.gist), other.gist))
}
