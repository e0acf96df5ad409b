package steps

import (
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
)

// A label is a control with its words cut once.
type label struct {
	*agent.Control
	name, hint []string
}

// A likeness is a way in which a control can answer to a phrase, given also
// the [spellings] of its words.
type likeness func(ph phrase, spelt [][]string, l label) bool

// The ways in which a control may be matched. Each list has the closest first.
var (
	literally = []likeness{sameText}
	byName    = []likeness{sameText, sameWords}
	// exactly are the ways to be the very thing named.
	exactly = slices.Concat(byName, []likeness{sameButForNumbers, sameAsHint, synonymous})
	// verbatim are the ways in which the name itself has all the words, in order.
	verbatim = slices.Concat(exactly, []likeness{startsName, withinName})
	anyhow   = slices.Concat(verbatim, []likeness{partlyAround, initials, nameless})
	// checkable are the ways to be what a check is about. Part of a name will not
	// do, or “Save draft” could vouch for a Save that has gone.
	checkable = slices.Concat(exactly, []likeness{wholeNameAround, nameless})
)

func sameText(ph phrase, _ [][]string, l label) bool {
	return ph.name != "" && strings.EqualFold(ph.name, l.Name)
}

func sameWords(ph phrase, _ [][]string, l label) bool { return same(ph.words, l.name) }

func sameButForNumbers(ph phrase, _ [][]string, l label) bool {
	return same(ph.words, unnumbered(l.name))
}

func sameAsHint(ph phrase, _ [][]string, l label) bool { return same(ph.words, l.hint) }

func synonymous(_ phrase, spelt [][]string, l label) bool {
	return slices.ContainsFunc(spelt, func(s []string) bool { return same(s, l.name) || same(s, l.hint) })
}

func startsName(ph phrase, _ [][]string, l label) bool {
	return runAt(l.name, ph.words) == 0 || runAt(unnumbered(l.name), ph.words) == 0
}

func withinName(ph phrase, spelt [][]string, l label) bool {
	return slices.ContainsFunc(spelt, func(s []string) bool { return runAt(l.name, s) >= 0 || runAt(l.hint, s) >= 0 }) &&
		!contradicts(ph.words, slices.Concat(l.name, l.hint))
}

// partlyAround finds some words in the control's row or section: "Ada's Delete", "billing postcode".
func partlyAround(ph phrase, _ [][]string, l label) bool {
	wanted, isTable := without(ph.words, minor), l.Can(agent.Read)
	return (isTable || hasAny(l.name, wanted) || hasAny(l.hint, wanted)) &&
		hasAll(words(l.Name+" "+l.Hint+" "+l.Context+" "+l.Section), wanted) &&
		(isTable || !contradicts(ph.words, l.name))
}

// wholeNameAround is partlyAround for a phrase that has all of the control's name: "Ada's balance".
func wholeNameAround(ph phrase, spelt [][]string, l label) bool {
	return hasAll(ph.words, l.name) && partlyAround(ph, spelt, l)
}

func initials(ph phrase, _ [][]string, l label) bool {
	return abbreviates(ph.name, l.name) || abbreviates(l.Name, ph.words)
}

// nameless lets a phrase that gives only a sort, "the checkbox", match any control of it.
func nameless(ph phrase, _ [][]string, _ label) bool { return ph.name == "" }

// same reports whether two names differ only in where their words are cut.
func same(a, b []string) bool {
	if len(a) == 0 || len(b) == 0 || a[0][0] != b[0][0] {
		return false
	}
	return slices.Equal(a, b) || len(a) != len(b) && !slices.ContainsFunc(a, isNumber) && strings.Join(a, "") == strings.Join(b, "")
}

// abbreviates reports whether short is the initials of a name: UK, FAQs.
func abbreviates(short string, name []string) bool {
	short = strings.TrimSuffix(short, "s")
	if len(short) < 2 || len(short) != len(name) || short != strings.ToUpper(short) {
		return false
	}
	for i, word := range name {
		if !strings.EqualFold(word[:1], short[i:i+1]) {
			return false
		}
	}
	return true
}

// unnumbered returns a name without a chapter's number before it or a count after it.
func unnumbered(name []string) []string {
	for len(name) > 1 && isNumber(name[0]) {
		name = name[1:]
	}
	if last := len(name) - 1; last > 0 && isNumber(name[last]) {
		return name[:last]
	}
	return name
}
