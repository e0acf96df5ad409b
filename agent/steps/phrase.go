package steps

import (
	"slices"
	"strconv"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
)

// A phrase is one way to read the words that name a target: "the second Edit
// link in the row for Ada".
type phrase struct {
	name  string
	words []string
	// noun is the sort of control that it says, if it does.
	noun *noun
	// nth counts from 1, or is -1 for the last. It is 0 if no place is given.
	nth int
	// byRow means that nth counts rows, of which a table's header is none.
	byRow bool
	// near are the words that must stand around the control.
	near     []string
	inDialog bool
}

// A noun is what people call a sort of control.
type noun struct {
	names string
	fits  func(agent.Control) bool
	// loose marks a noun that people also use for other sorts.
	loose bool
}

var nouns = []noun{
	{`radio(?: button)?`, hasRole("radio", "menuitemradio"), false},
	{`check ?box|tick ?box`, isBox, false},
	{`(?:input )?text ?(?:box|field|area|input)|text input (?:box|field)`, isTextBox, false},
	{`(?:input )?(?:field|box)|input|bar|editor`, func(c agent.Control) bool { return isField(c) || c.Is(agent.Disabled) }, false},
	{`slider`, hasRole("slider"), true},
	{`spinner|stepper`, hasRole("spinbutton"), true},
	{`drop-? ?down(?: menu| list)?|combo ?box|select|picker|menu`, func(c agent.Control) bool { return isDropdown(c) || isMenuButton(c) }, true},
	{`switch|toggle`, isBox, true},
	{`button|icon`, isButton, true},
	{`(?:hyper)?link|page|section|chapter`, isLink, true},
	{`tab|window`, hasRole("tab", agent.RoleWindow), true},
	{`(?:menu )?(?:option|item|entry)|suggestion`, isOption, true},
	{`table|grid`, hasRole("table", "grid", "treegrid"), true},
	{`list|feed`, hasRole("list", "listbox", "combobox", "feed"), true},
	{`row|card|panel|column|area|zone|one`, func(agent.Control) bool { return true }, true},
}

// nounPatterns finds each noun after a name, alone, or before a name.
var nounPatterns = func() []*lazy.Regexp {
	var patterns []*lazy.Regexp
	for _, n := range nouns {
		patterns = append(patterns, whole(`(?:(.+?) )??(?:`+n.names+`)|(?:`+n.names+`) (?:(?:called|named|labell?ed|titled|marked|saying|that says|with the (?:text|label|name)|to|for|of) )?(.+)`))
	}
	return patterns
}()

var (
	ordinals = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth")
	ordinal  = whole(`(` + strings.Join(ordinals, "|") + `|last|top|\d+(?:st|nd|rd|th)) (.+)`)
	article  = lazy.Compile(`(?i)^(?:the|a|an|my|this|that) `)
	// placeJoint stands between a name and what is near it.
	placeJoint = lazy.Compile(`(?i) (?:next to|beside|near|alongside|in|inside|within|on|under|below|for|of|from|at) `)
	// placeWords say what sort of place it is, and are not expected on the page.
	placeWords  = strings.Fields("row line entry item card section group panel form list table area box menu column page that which has have contains containing says named called labelled labeled where")
	dialogWords = words("dialog modal popup pop window")
	// hedge is a word that makes a step conditional or plural. Such a phrase can only be a name.
	hedge       = anyOf(`if|unless|until|without|except|only|not|don['’]t|never|or|every|each|all|any|twice|times|` + extremes)
	superlative = anyOf(extremes)
	// plural finds the word that makes a phrase mean several things, as in "Like on all posts".
	plural = lazy.Compile(`(?:^| (?:on|in|for|of|from) )(all|every|each|both) `)
)

const extremes = `cheapest|dearest|best|newest|latest|oldest|largest|smallest|highest|lowest|most|least`

// phrases returns the readings of the words for a target, the most literal first.
func phrases(text string) []phrase {
	all := namings(text)
	for _, at := range placeJoint.FindAllStringIndex(mask(text), maxJoints) {
		place := strings.Fields(text[at[1]:])
		near := keywords(strings.Join(without(place, placeWords), " "))
		inDialog := hasAny(near, dialogWords) && !hedge.MatchString(text[at[1]:])
		if inDialog {
			near = nil
		}
		row, _ := nthOf(article.ReplaceAllString(text[at[1]:], ""))
		for _, ph := range namings(text[:at[0]]) {
			ph.near, ph.inDialog = near, inDialog
			if row != 0 && len(near) == 1 { // "in the second row"
				ph.near, ph.nth, ph.byRow = nil, row, true
			}
			all = append(all, ph)
		}
	}
	return all
}

// namings returns text as a name, and then without its article, ordinal and noun in turn.
func namings(text string) []phrase {
	var all []phrase
	var ph phrase
	add := func(name string) {
		ph.name, _ = unquote(name)
		ph.words = words(ph.name)
		all = append(all, ph)
	}
	add(text)
	if bare := article.ReplaceAllString(text, ""); bare != text {
		text = bare
		add(text)
	}
	if nth, rest := nthOf(text); nth != 0 {
		ph.nth, text = nth, rest
		add(text)
	}
	for i, pattern := range nounPatterns {
		if at := pattern.FindStringSubmatchIndex(mask(text)); at != nil {
			ph.noun = &nouns[i]
			add(article.ReplaceAllString(text[max(at[2], at[4], 0):max(at[3], at[5], 0)], ""))
			break
		}
	}
	return all
}

// nthOf cuts the ordinal from "second link". It returns 0 if there is none.
func nthOf(text string) (nth int, rest string) {
	match := ordinal.FindStringSubmatch(text)
	if match == nil {
		return 0, text
	}
	switch word := strings.ToLower(match[1]); {
	case word == "last":
		return -1, match[2]
	case word == "top":
		return 1, match[2]
	case isNumber(word):
		nth, _ = strconv.Atoi(word[:len(word)-2])
		return nth, match[2]
	default:
		return slices.Index(ordinals, word) + 1, match[2]
	}
}

// plainest returns the reading of text with all but the name taken off.
func plainest(text string) phrase {
	all := namings(text)
	return all[len(all)-1]
}

// counts reports whether a phrase is only a place among fields or boxes: "the third text box".
func (ph phrase) counts() bool {
	return ph.nth != 0 && ph.name == "" && ph.noun != nil && !ph.noun.loose
}

// admits reports whether a control is of the sort and in the place that the phrase says.
func (ph phrase) admits(c agent.Control) bool {
	return (ph.noun == nil || ph.noun.loose && ph.name != "" || ph.noun.fits(c)) &&
		(!ph.byRow || !c.Is(agent.InHeader)) &&
		(!ph.inDialog || c.Is(agent.InDialog)) &&
		(len(ph.near) == 0 || hasAll(words(c.Context+" "+c.Section+" "+c.Name), ph.near))
}
