package conversation

import (
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/turnout/turnout/provider/local/internal/cue"
	"github.com/turnout/turnout/provider/local/internal/prose"
)

// candidates returns each option but "none of these", with its clues.
func (a answer) candidates() (candidates []candidate) {
	shared, asks := a.saying(), a.asksToKnow()
	for i, e := range a.expected {
		if i == a.None {
			continue
		}
		c := candidate{option: i, role: a.roleOf(i), clues: shared}
		c.clues.set(clueQuestion, asks && !e.examples.shown().has(inquires) && !e.is(cue.Curiosity))

		takesSide := c.role == pro || c.role == con
		c.clues.set(clueUnheard, takesSide && !a.asked.yesIsBad && e.rejects != 0 && len(e.hear(a.clauses)) == 0)
		if twin := a.twinOf(i); twin != nowhere {
			c.clues[clueTwinTopic] = a.fits[i] + a.fits[twin]
			c.clues[clueRival] = floats.Sum(a.fits) - c.clues[clueTwinTopic]
		} else {
			a.addTopicClues(&c)
			a.addNamingClues(&c)
		}
		candidates = append(candidates, c)
	}
	return candidates
}

// fewOptions is the most among which any may be an alternative, if an either-or question names none.
const fewOptions = 3

func (a answer) roleOf(option int) role {
	welcome, unwelcome := a.sides.yes, a.sides.no
	if a.asked.yesIsBad {
		welcome, unwelcome = unwelcome, welcome
	}
	switch e := a.expected[option]; {
	case option == welcome:
		return pro
	case option == unwelcome:
		return con
	case a.asked.kind != eitherOr:
		return aside
	case e.isAbout(a.asked.point):
		return alternative
	case a.namesItsAlternatives(): // so any other option is an interruption
		return aside
	case len(a.Options) <= fewOptions, a.fits[option] > 0 && !strings.Contains(e.gist, " ask"):
		return alternative
	}
	return aside
}

// namesItsAlternatives reports whether the question has words of two options or more.
func (q closedQuestion) namesItsAlternatives() bool {
	var named int
	for _, e := range q.expected {
		if e.isAbout(q.asked.point) {
			named++
		}
	}
	return named >= 2
}

// twinOf returns the option on the other side, if the two differ by a "not".
// They then share a topic, and which of them a text is more like is chance.
func (a answer) twinOf(option int) int {
	other := nowhere
	switch option {
	case a.sides.yes:
		other = a.sides.no
	case a.sides.no:
		other = a.sides.yes
	}
	if other == nowhere || a.expected[option].negative == a.expected[other].negative {
		return nowhere
	}
	return other
}

// faintFit is the probability below which a topic's fit tells no more.
const faintFit = 0.01

func (a answer) addTopicClues(c *candidate) {
	fit := a.fits[c.option]
	c.clues[clueFit] = fit
	c.clues[clueFitOdds] = math.Log((fit + faintFit) / (1 - fit + faintFit))
	for i, other := range a.fits {
		if i != c.option {
			c.clues[clueRival] = max(c.clues[clueRival], other)
		}
	}
}

// addNamingClues looks for words that are the candidate's alone, or its rivals' alone.
func (a answer) addNamingClues(c *candidate) {
	e, rivals := a.expected[c.option], a.rivalWords(c)
	for _, said := range a.clauses {
		spurns := said.has(denies | refuses)
		for word := range strings.FieldsSeq(said.words) {
			switch own, other := prose.Echoes(word, e.gist), prose.Echoes(word, rivals); {
			case own == other:
			case own && spurns && !e.negative:
				c.clues[clueSpurned] = 1
			case own:
				c.clues[clueNamed] = 1
			case spurns:
				c.clues[clueOthers] = 1
			default:
				c.clues[clueTorn] = 1
			}
		}
	}
	if c.clues[clueSpurned] == 1 {
		c.clues[clueOthers] = 0
	}
}

// rivalWords returns the gists of the options that c must be told from.
func (a answer) rivalWords(c *candidate) string {
	onlyNamed := c.role == alternative && a.namesItsAlternatives()
	var gists []string
	for i, e := range a.expected {
		if i != c.option && (!onlyNamed || e.isAbout(a.asked.point)) {
			gists = append(gists, e.gist)
		}
	}
	return strings.Join(gists, " ")
}
