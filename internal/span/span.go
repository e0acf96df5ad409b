// Package span cuts candidate values from a text, so that a model has only to
// pick one. Every span is the text's own words, exactly as they stand.
package span

import (
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/lazy"
)

// A Kind says what a span looks like.
type Kind string

// The kinds of span, the most definite first.
const (
	Quoted Kind = "quoted"
	Email  Kind = "email"
	URL    Kind = "url"
	Date   Kind = "date"
	Time   Kind = "time"
	Money  Kind = "money"
	Phone  Kind = "phone"
	Code   Kind = "code" // letters with digits or inner punctuation: B-77, os.path
	Number Kind = "number"
	Name   Kind = "name" // capitalised words
	Phrase Kind = "phrase"
)

// A Span is a piece of a text.
type Span struct {
	Text       string
	Kind       Kind
	Start, End int
}

const (
	month    = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b`
	day      = `\d{1,2}(?:st|nd|rd|th)?\b`
	digits   = `\d+(?:[.,]\d+)*`
	currency = `(?:USD|EUR|GBP|JPY|CHF|CAD|AUD|INR|dollars?|euros?|pounds?|bucks)\b`
	email    = `[\p{L}\d][\p{L}\d._%+'-]*@[\p{L}\d-]+(?:\.[\p{L}\d-]+)+`
	url      = `\b(?:https?://|www\.)[^\s"<>]*[^\s"<>.,;:!?)]`
	clock    = `\b(?:\d{1,2}(?::\d{2}){0,2} ?[ap]m|\d{1,2}(?::\d{2}){1,2})\b`
)

// A Shape is what one kind of span looks like.
type Shape struct {
	Kind    Kind         `json:"kind"`
	Pattern *lazy.Regexp `json:"pattern"`
	// Whole makes the span the whole match, whatever groups the pattern has.
	Whole bool `json:"-"`
}

// Shapes are tried in order. A span that overlaps an earlier one is left out, unless that one is a quotation.
type Shapes []Shape

// written are the shapes of an instruction, whose values are used as they stand.
// Where a pattern has groups, the span is the one that matched.
var written = Shapes{
	{Kind: Quoted, Pattern: lazy.Compile(`"([^"]+)"|“([^”]+)”|«\s*([^»]+?)\s*»|` + "`([^`]+)`" + `|(?:^|[\s(:])['‘]((?:[^'’]|\b['’]\b)+)['’]\B`)},
	{Kind: Email, Pattern: lazy.Compile(email)},
	{Kind: URL, Pattern: lazy.Compile(url)},
	{Kind: Date, Pattern: lazy.Compile(`(?i)\b(?:\d{4}-\d{2}-\d{2}\b|\d{1,2}[/.-]\d{1,2}[/.-](?:\d{4}|\d{2})\b|` + day + `(?: of)? ` + month + `(?:,? \d{4}\b)?|` + month + `\.? ` + day + `(?:,? \d{4}\b)?)`)},
	{Kind: Time, Pattern: lazy.Compile(`(?i)` + clock)},
	{Kind: Money, Pattern: lazy.Compile(`(?i)-?\p{Sc} ?` + digits + `|\b` + digits + ` ?(?:\p{Sc}|` + currency + `)|\b(?:USD|EUR|GBP|CHF) ?` + digits)},
	{Kind: Phone, Pattern: lazy.Compile(`(?:\+\d{1,3}[ .-]?(?:\(\d{1,4}\)|\d{1,4})|\(\d{2,5}\)|\b\d{3,5})(?:[ .-]?\d{2,4}){1,3}[ .-]\d{3,6}\b|\+\d{7,15}\b`)},
	{Kind: Code, Pattern: lazy.Compile(`#\w+|\b[A-Za-z]\w*(?:[-./:]\w+)+|\b[A-Za-z]+[\d_]\w*|\b\d+-?[A-Za-z]\w*(?:-\w+)*|\b\d+(?:\.\d+){2,}`)},
	{Kind: Number, Pattern: lazy.Compile(`(?:\B-)?\b` + digits + `%?`)},
	{Kind: Name, Pattern: lazy.Compile(`(?:^|[^\pL\d])(\p{Lu}[\pL'’-]*(?: \p{Lu}[\pL'’-]*)*)`)},
}

// Cut returns the spans of text that have the shape of a value, the most
// definite kinds first and each kind in reading order.
func Cut(text string) []Span { return written.Cut(text) }

// Cut returns the spans of text that have these shapes, shape by shape and each in reading order.
func (shapes Shapes) Cut(text string) []Span {
	var spans []Span
	taken := make([]bool, len(text))
	for _, shape := range shapes {
		for _, at := range shape.Pattern.FindAllStringSubmatchIndex(text, -1) {
			if shape.Whole {
				at = at[:2]
			}
			start, end := innermost(at)
			if slices.Contains(taken[start:end], true) {
				continue
			}
			spans = append(spans, Span{Text: text[start:end], Kind: shape.Kind, Start: start, End: end})
			for i := start; i < end && shape.Kind != Quoted; i++ {
				taken[i] = true
			}
		}
	}
	return spans
}

// innermost returns the bounds of the last group that matched, or of the whole match.
func innermost(at []int) (start, end int) {
	for pair := range slices.Chunk(at, 2) {
		if pair[0] >= 0 {
			start, end = pair[0], pair[1]
		}
	}
	return start, end
}

var (
	clauseEnd = lazy.Compile(`[,;:.!?]+(?:\s+|$)|\s\|\s|\n`)
	word      = lazy.Compile(`\S+`)
)

// Phrases returns each clause of text, and each run of at most maxWords words
// inside one: the candidates for a value that has no particular shape. Clauses
// come first, then the shorter runs.
func Phrases(text string, maxWords int) []Span {
	var clauses, runs []Span
	phrase := func(start, end int) Span { return Span{Text: text[start:end], Kind: Phrase, Start: start, End: end} }
	from := 0
	for _, end := range append(clauseEnd.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		words := word.FindAllStringIndex(text[from:end[0]], -1)
		for i := range words {
			for j := i; j < len(words) && j-i < maxWords; j++ {
				runs = append(runs, phrase(from+words[i][0], from+words[j][1]))
			}
		}
		if len(words) > maxWords {
			clauses = append(clauses, phrase(from+words[0][0], from+words[len(words)-1][1]))
		}
		from = end[1]
	}
	slices.SortStableFunc(runs, func(a, b Span) int { return strings.Count(a.Text, " ") - strings.Count(b.Text, " ") })
	return append(clauses, runs...)
}

// Texts returns the texts of spans, each once, in order.
func Texts(spans ...[]Span) []string {
	var texts []string
	seen := map[string]bool{}
	for _, s := range slices.Concat(spans...) {
		if !seen[s.Text] {
			texts, seen[s.Text] = append(texts, s.Text), true
		}
	}
	return texts
}
