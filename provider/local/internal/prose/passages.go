package prose

import (
	"strings"

	"github.com/turnout/turnout/internal/lazy"
)

// passageBytes is about as much English as the encoder reads at once.
const passageBytes = 900

// fullStop ends a sentence, and not a number such as 2.50.
var fullStop = lazy.Compile(`[.!?]+\s+|[。！？\n]+`)

// Passages cuts text into runs of sentences that the encoder can read whole.
func Passages(text string) []string { return split(text, passageBytes) }

// Sentences cuts text into its sentences.
func Sentences(text string) []string { return split(text, 0) }

// split cuts text between sentences, into pieces of at most the given size.
// A longer sentence is a piece by itself, and is cut between words if the
// encoder could not read it all.
func split(text string, size int) []string {
	var pieces []string
	start, end := 0, 0
	cut := func(at int) {
		if piece := strings.TrimSpace(text[start:at]); piece != "" {
			pieces = append(pieces, piece)
		}
		start = at
	}
	for _, stop := range append(fullStop.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		if stop[1]-start > size {
			cut(end)
		}
		for end = stop[1]; end-start > passageBytes; {
			space := strings.LastIndexByte(text[start:start+passageBytes], ' ')
			if space <= 0 {
				break
			}
			cut(start + space)
		}
	}
	cut(len(text))
	return pieces
}
