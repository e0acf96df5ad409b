// Package cue is the embedded model's English: lists of words and phrases that
// hint at what a text does, such as refuse, offer or complain. It finds them,
// and leaves what they are worth to its callers.
//
// A cue reads plain text, which is words in lower case, without apostrophes and
// with one space between them. It matches whole words. Commas separate its
// phrases, which are written like this:
//
//	rather not         these words
//	go (ahead|for it)  one of several
//	not [quite] ready  words that may be left out
//	[just|go]... ask   words that may be left out or repeated
//	problems?, yes+    a letter that may be left out, or repeated
//	fail*              any ending, or none
//	too _              any word; _ly is any word that ends in "ly"
//	^no, later$        at the start, at the end
//	{negator} ready    one of a class, from classes.go
//
// The lists are filed by the text that they read: any clause (stance.go), a
// message (bare.go, answer.go), the question that it replies to (prompt.go), or
// an option's description (option.go).
//
// Weights were fitted to these lists, so a change to one needs a refit and a
// new revision of the model.
package cue

import (
	"regexp"
	"strings"
	"sync"
	"testing"

	lru "github.com/hashicorp/golang-lru/v2"
)

// A Cue is a list of phrases. It is safe for concurrent use.
type Cue struct {
	compiled func() *regexp.Regexp
}

// anyOf returns a cue that finds any of the phrases. Where two start at the
// same place, the one that is listed first is found.
func anyOf(lists ...string) *Cue {
	return newCue(func() string { return `\b` + Pattern(lists...) + `\b` })
}

// nothingBut returns a cue for a text that is made of the phrases alone, with
// perhaps a courtesy before or after them.
func nothingBut(lists ...string) *Cue {
	return newCue(func() string {
		phrase, courtesy := Pattern(lists...), Pattern("{courtesy}")
		return `^(?:` + courtesy + ` )*` + phrase + `(?: (?:` + phrase + `|` + courtesy + `))*$`
	})
}

// newCue puts off all work until the cue is used, as most commands use none.
// A test does it at once, so that a slip in a list cannot hide.
func newCue(pattern func() string) *Cue {
	c := &Cue{sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern()) })}
	if testing.Testing() {
		c.compiled()
	}
	return c
}

// Every turn tries the same cues on the same options and examples, so recent
// results are kept. Together these limits hold them to about 3 MB.
const (
	rememberedSearches = 8192
	longestRemembered  = 256 // bytes
)

type search struct {
	cue  *Cue
	text string
}

var remembered = sync.OnceValue(func() *lru.Cache[search, bool] {
	cache, _ := lru.New[search, bool](rememberedSearches) // fails only on a size below 1
	return cache
})

// In reports whether text has one of the phrases.
func (c *Cue) In(text string) bool {
	if len(text) > longestRemembered {
		return c.compiled().MatchString(text)
	}
	found, known := remembered().Get(search{c, text})
	if !known {
		found = c.compiled().MatchString(text)
		remembered().Add(search{c, strings.Clone(text)}, found) // text may be a slice of something large
	}
	return found
}

// Cut is [strings.Cut] around the first of the phrases in text.
func (c *Cue) Cut(text string) (before, after string, found bool) {
	at := c.compiled().FindStringIndex(text)
	if at == nil {
		return text, "", false
	}
	return text[:at[0]], text[at[1]:], true
}

// All returns each of the phrases in text.
func (c *Cue) All(text string) []string { return c.compiled().FindAllString(text, -1) }

// Replace returns text with other words in place of each of the phrases.
func (c *Cue) Replace(text, with string) string {
	if !c.In(text) {
		return text
	}
	return c.compiled().ReplaceAllLiteralString(text, with)
}
