package learner

import (
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/lazy"
)

// maxRespelt bounds the work on a text that is all unknown words.
const maxRespelt = 12

// spellable is a word that may be mistyped. A capital, other than at the start, marks a name.
var spellable = lazy.Compile(`^[A-Z][a-z]{2,19}\b|\b[a-z]{3,20}\b`)

// respell mends typing slips, which the encoder would break into pieces that
// mean something else. A word that neither it nor the lesson knows becomes the
// lesson's commonest word that is a single slip away, if there is one.
func (r *Reader) respell(l *Lesson, text string) string {
	unknown := 0
	return spellable.ReplaceAllStringFunc(text, func(written string) string {
		word := strings.ToLower(written)
		if _, taught := l.rarityOf(word); taught || r.knows(word) {
			return written
		}
		if unknown++; unknown > maxRespelt {
			return written
		}
		best, least := written, float32(math.Inf(1))
		for slip := range slips(word) {
			if rarity, taught := l.rarityOf(slip); taught && rarity < least {
				best, least = slip, rarity
			}
		}
		return best
	})
}

// knows reports whether a word is whole in the encoder's vocabulary.
func (r *Reader) knows(word string) bool {
	tokens := r.encoder.Tokens(word)
	return len(tokens) == 3 && tokens[1] != r.encoder.Unknown()
}

func (v vocabulary) rarityOf(word string) (rarity float32, known bool) {
	hash := uint32(hashStart)
	for _, r := range " " + word + " " {
		hash = hashRune(hash, r)
	}
	if at, ok := slices.BinarySearch(v.features, hash<<1|wordFeature); ok {
		return v.rarity[at], true
	}
	return 0, false
}

// slips yields what a word may have been before a letter was dropped, added,
// changed or swapped. The first is seldom wrong.
func slips(word string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 1; i <= len(word); i++ {
			head, tail := word[:i], word[i:]
			if len(tail) > 0 && !yield(head+tail[1:]) || len(tail) > 1 && !yield(head+tail[1:2]+tail[:1]+tail[2:]) {
				return
			}
			for letter := 'a'; letter <= 'z'; letter++ {
				if !yield(head+string(letter)+tail) || len(tail) > 0 && !yield(head+string(letter)+tail[1:]) {
					return
				}
			}
		}
	}
}
