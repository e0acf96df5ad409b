package local

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/provider/local/internal/cue"
	"github.com/turnout/turnout/provider/local/internal/learner"
	"github.com/turnout/turnout/provider/local/internal/prose"
)

// examplesLine opens the last line of a criterion that lists examples, as
// Turnout's own clients write it.
const examplesLine = "Examples: "

var (
	// excludingKey names the part of a structured criterion that says what does not fit: "not_for", but not "note".
	excludingKey = lazy.Compile(`(?i)^(?:not|except|exclu|counter|negative|does_?not)(?:[^e]|$)`)

	// figures say nothing to a model that cannot compare quantities.
	figures = prose.Set(`zero one two three four five six seven eight nine ten hundred thousand million half star stars point points level grade
		more less fewer least most above below under between within exactly before after earlier later greater smaller equal
		second seconds minute minutes hour hours day days week weeks month months year years today tomorrow yesterday percent dollars
		monday tuesday wednesday thursday friday saturday sunday january february march april june july august september october november december`)
	// degrees place a level on a scale without saying what the scale measures.
	degrees = prose.Set(`none low lowest lower medium mid middle moderate average normal high highest higher very extremely somewhat slightly quite
		not all little lot minimal minimum maximum small large`)
)

// unpack moves the examples that a criterion lists out of its description. They
// are under the key "examples", or in a last line such as: Examples: ["a", "b"].
func unpack(o turnout.Option) turnout.Option {
	text, examples := o.Description.String(), []string(nil)
	if o.Description.IsText() {
		last := strings.LastIndexByte(text, '\n') + 1
		if list, ok := strings.CutPrefix(text[last:], examplesLine); ok && json.Unmarshal([]byte(list), &examples) == nil {
			text = text[:last]
		}
	} else {
		var lines []string
		for key, value := range gjson.Parse(text).ForEach {
			if strings.EqualFold(key.Str, "examples") {
				for _, example := range value.Array() {
					examples = append(examples, wordsOf(example))
				}
			} else if !excludingKey.MatchString(key.Str) {
				lines = append(lines, wordsOf(value))
			}
		}
		text = strings.Join(lines, "\n")
	}
	o.Description = turnout.Text(strings.TrimSpace(text))
	if examples = slices.DeleteFunc(examples, func(e string) bool { return strings.TrimSpace(e) == "" }); len(examples) > 0 {
		o.Examples = turnout.NewExamples(append(o.Examples.Texts(), examples...)...)
	}
	return o
}

// wordsOf returns the strings in a JSON value. A number has none.
func wordsOf(value gjson.Result) string {
	var content turnout.Content
	if content.UnmarshalJSON([]byte(value.Raw)) != nil {
		return ""
	}
	return prose.Of(content)
}

// isCatchAll reports whether o stands for "none of these".
func isCatchAll(o turnout.Option) bool {
	return cue.CatchAllName.In(prose.Plain(prose.Name(o))) || cue.CatchAllDescription.In(prose.Plain(o.Description.String()))
}

func isLabelAlone(o turnout.Option) bool { return o.Description.IsZero() && o.Examples.IsZero() }

// substanceSample is how many of an option's examples are read for its substance.
const substanceSample = 12

// substance returns the words by which o could be told from another option,
// sorted. Numbers, codes and addresses are left out, and so are the given words.
func substance(o turnout.Option, without ...map[string]bool) []string {
	text := o.Description.String()
	if text == "" && !strings.ContainsAny(o.ID, "@:") {
		text = prose.Name(o)
	}
	text += " " + strings.Join(o.Examples.Sample(substanceSample), " ")
	words := slices.DeleteFunc(prose.Words(prose.WithoutCodes(text)), func(word string) bool {
		initial := len(word) == 1 && word[0] < utf8.RuneSelf
		return initial || !prose.IsTopical(word) || slices.ContainsFunc(without, func(set map[string]bool) bool { return set[word] })
	})
	slices.Sort(words)
	return slices.Compact(words)
}

// indistinct returns the options that have no words, or the same as another's.
func indistinct(c learner.Choice, without ...map[string]bool) (options []int) {
	gists, uses := make([]string, len(c.Options)), map[string]int{}
	for i, o := range c.Options {
		gists[i] = strings.Join(substance(o, without...), " ")
		uses[gists[i]]++
	}
	for i, gist := range gists {
		if i != c.None && (gist == "" || uses[gist] > 1) {
			options = append(options, i)
		}
	}
	return options
}
