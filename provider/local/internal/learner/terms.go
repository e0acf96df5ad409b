package learner

import (
	"cmp"
	"math"
	"slices"

	"github.com/turnout/turnout/provider/local/internal/prose"
)

// Runs of this many letters are features too, so that "charged" and "chargd" match "charge".
const minGram, maxGram = 3, 5

// functionWeight is what a function word counts for. A small flow has too few
// texts to show that such words are common.
const functionWeight = 0.35

// A term is one entry of a sparse vector.
type term struct {
	feature uint32
	value   float32
}

// Features are hashed (FNV-1a), and the lowest bit tells the two kinds apart.
const (
	wordFeature = 0 // a word or a pair of words
	gramFeature = 1 // a run of letters
	hashStart   = 2166136261
)

func hashRune(h uint32, r rune) uint32 { return (h ^ uint32(r)) * 16777619 }

// countTerms returns text's features in order, with their damped counts.
func countTerms(text string) []term {
	var terms []term
	var lastHash uint32
	var lastWeight float32
	for i, word := range prose.Words(text) {
		weight := float32(1)
		if prose.IsFunctionWord(word) {
			weight = functionWeight
		}
		runes := []rune(" " + word + " ")
		hash, pair := uint32(hashStart), lastHash
		for _, r := range runes {
			hash, pair = hashRune(hash, r), hashRune(pair, r)
		}
		terms = append(terms, term{hash<<1 | wordFeature, weight})
		if i > 0 {
			terms = append(terms, term{pair<<1 | wordFeature, (weight + lastWeight) / 2})
		}
		lastHash, lastWeight = hash, weight

		for start := range runes {
			gram := uint32(hashStart)
			for n, r := range runes[start:min(start+maxGram, len(runes))] {
				if gram = hashRune(gram, r); n+1 >= minGram {
					terms = append(terms, term{gram<<1 | gramFeature, weight})
				}
			}
		}
	}

	slices.SortFunc(terms, func(a, b term) int { return cmp.Compare(a.feature, b.feature) })
	merged := terms[:0]
	for _, t := range terms {
		if last := len(merged) - 1; last >= 0 && merged[last].feature == t.feature {
			merged[last].value = float32(math.Hypot(float64(merged[last].value), float64(t.value)))
		} else {
			merged = append(merged, t)
		}
	}
	return merged
}

// A vocabulary is the features of some texts, and how rare each is among them.
type vocabulary struct {
	features []uint32 // sorted
	// rarity has one more entry than features, for any feature that is not there.
	rarity []float32
}

func newVocabulary(texts [][]term) vocabulary {
	counts := map[uint32]int{}
	for _, terms := range texts {
		for _, t := range terms {
			counts[t.feature]++
		}
	}
	rarity := func(count int) float32 { return float32(1 + math.Log(float64(1+len(texts))/float64(1+count))) }
	var v vocabulary
	for feature := range counts {
		v.features = append(v.features, feature)
	}
	slices.Sort(v.features)
	for _, feature := range v.features {
		v.rarity = append(v.rarity, rarity(counts[feature]))
	}
	v.rarity = append(v.rarity, rarity(0))
	return v
}

// weigh turns counts, in place, into a TF-IDF vector indexed by position in the
// vocabulary. Unknown features take their share of its unit length before they
// are dropped, so a text that is mostly unknown matches nothing strongly.
func (v vocabulary) weigh(terms []term) []term {
	var squares [2]float64
	known := terms[:0]
	for _, t := range terms {
		at, ok := slices.BinarySearch(v.features, t.feature)
		if !ok {
			at = len(v.features)
		}
		value := t.value * v.rarity[at]
		squares[t.feature&1] += float64(value * value)
		if ok {
			known = append(known, term{uint32(at), value})
		}
	}
	for i, t := range known {
		known[i].value /= float32(math.Sqrt(2 * squares[v.features[t.feature]&1]))
	}
	return known
}
