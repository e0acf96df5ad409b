// Package rank orders many short texts by the words that they share with a
// query. It needs no model, and takes milliseconds over tens of thousands.
package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
)

// lengthPenalty is how much a text loses for words that the query lacks: enough
// that "Orders" beats "Orders and returns policy" for the query "orders".
const lengthPenalty = 0.08

// A Field is part of a text, and how much a match in it counts.
type Field struct {
	Text   string
	Weight float64
}

// Scores rates each of n texts against query; fields returns the parts of one.
// Rare words count for more, and a text with no word of the query scores 0.
func Scores(query string, n int, fields func(i int) []Field) []float64 {
	terms := map[string]int{}
	for _, word := range Words(query) {
		if _, known := terms[word]; !known && !stopWords[word] {
			terms[word] = len(terms)
		}
	}
	type match struct {
		text, term int
		weight     float64
	}
	var matches []match
	holders, best := make([]float64, len(terms)), make([]float64, len(terms))
	words := map[string][]string{} // a section or a row repeats across many texts
	for i := range n {
		clear(best)
		for _, field := range fields(i) {
			if _, split := words[field.Text]; !split {
				words[field.Text] = Words(field.Text)
			}
			weight := field.Weight / (1 + lengthPenalty*float64(len(words[field.Text])))
			for _, word := range words[field.Text] {
				if term, ok := terms[word]; ok {
					best[term] = max(best[term], weight)
				}
			}
		}
		for term, weight := range best {
			if weight > 0 {
				matches, holders[term] = append(matches, match{i, term, weight}), holders[term]+1
			}
		}
	}
	scores := make([]float64, n)
	for _, m := range matches {
		scores[m.text] += m.weight * math.Log(1+float64(n)/holders[m.term])
	}
	return scores
}

// Order returns the indexes of scores, the highest first. Equals keep their order.
func Order(scores []float64) []int {
	order := make([]int, len(scores))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	return order
}

// Words cuts text into lower-case words with their commonest English endings
// removed. In scripts without spaces, each character is a word.
func Words(text string) []string {
	var words []string
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }) {
		if strings.ContainsFunc(word, unspaced) {
			words = append(words, strings.Split(word, "")...)
		} else {
			words = append(words, stem(strings.ToLower(word)))
		}
	}
	return words
}

func unspaced(r rune) bool {
	return r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

func stem(word string) string {
	for _, ending := range [...][2]string{{"ies", "y"}, {"ss", "ss"}, {"s", ""}} {
		if root, ok := strings.CutSuffix(word, ending[0]); ok && len(root) > 2 {
			word = root + ending[1]
			break
		}
	}
	for _, ending := range [...]string{"ing", "ed", "e"} {
		if root, ok := strings.CutSuffix(word, ending); ok && len(root) > 2 {
			return root
		}
	}
	return word
}

var stopWords = func() map[string]bool {
	set := map[string]bool{}
	for _, word := range Words("a an and are as at be by for from i is it its me my of on or that the then this to with") {
		set[word] = true
	}
	return set
}()
