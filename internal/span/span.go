// Package span cuts candidate values from a text, so that a model has only to
// pick one. Every span is the text's own words, exactly as they stand.
package span

import (
	"regexp"
	"slices"
	"strings"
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
)

// shapes are tried in order. A span inside an earlier one is left out, unless
// that one is a quotation. Where a pattern has groups, the span is the one that matched.
var shapes = []struct {
	kind    Kind
	pattern *regexp.Regexp
}{
	{Quoted, regexp.MustCompile(`"([^"]+)"|“([^”]+)”|«\s*([^»]+?)\s*»|` + "`([^`]+)`" + `|(?:^|[\s(:])['‘]((?:[^'’]|\b['’]\b)+)['’]\B`)},
	{Email, regexp.MustCompile(`[\pL\d][\pL\d._%+'-]*@[\pL\d-]+(?:\.[\pL\d-]+)+`)},
	{URL, regexp.MustCompile(`\b(?:https?://|www\.)[^\s"<>]*[^\s"<>.,;:!?)]`)},
	{Date, regexp.MustCompile(`(?i)\b(?:\d{4}-\d{2}-\d{2}\b|\d{1,2}[/.-]\d{1,2}[/.-](?:\d{4}|\d{2})\b|` + day + `(?: of)? ` + month + `(?:,? \d{4}\b)?|` + month + `\.? ` + day + `(?:,? \d{4}\b)?)`)},
	{Time, regexp.MustCompile(`(?i)\b(?:\d{1,2}(?::\d{2}){0,2} ?[ap]m|\d{1,2}(?::\d{2}){1,2})\b`)},
	{Money, regexp.MustCompile(`(?i)-?\p{Sc} ?` + digits + `|\b` + digits + ` ?(?:\p{Sc}|` + currency + `)|\b(?:USD|EUR|GBP|CHF) ?` + digits)},
	{Phone, regexp.MustCompile(`(?:\+\d{1,3}[ .-]?(?:\(\d{1,4}\)|\d{1,4})|\(\d{2,5}\)|\b\d{3,5})(?:[ .-]?\d{2,4}){1,3}[ .-]\d{3,6}\b|\+\d{7,15}\b`)},
	{Code, regexp.MustCompile(`#\w+|\b[A-Za-z]\w*(?:[-./:]\w+)+|\b[A-Za-z]+[\d_]\w*|\b\d+-?[A-Za-z]\w*(?:-\w+)*|\b\d+(?:\.\d+){2,}`)},
	{Number, regexp.MustCompile(`(?:\B-)?\b` + digits + `%?`)},
	{Name, regexp.MustCompile(`(?:^|[^\pL\d])(\p{Lu}[\pL'’-]*(?: \p{Lu}[\pL'’-]*)*)`)},
}

// Cut returns the spans of text that have the shape of a value, the most
// definite kinds first and each kind in reading order.
func Cut(text string) []Span {
	var spans []Span
	taken := make([]bool, len(text))
	for _, shape := range shapes {
		for _, at := range shape.pattern.FindAllStringSubmatchIndex(text, -1) {
			start, end := innermost(at)
			if slices.Contains(taken[start:end], true) {
				continue
			}
			spans = append(spans, Span{Text: text[start:end], Kind: shape.kind, Start: start, End: end})
			for i := start; i < end && shape.kind != Quoted; i++ {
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
	clauseEnd = regexp.MustCompile(`[,;:.!?]+(?:\s+|$)|\s\|\s|\n`)
	word      = regexp.MustCompile(`\S+`)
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
