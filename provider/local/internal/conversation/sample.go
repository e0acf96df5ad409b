package conversation

import (
	"strings"
	"sync"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/provider/local/internal/prose"
)

// sampleSize is how many of an option's examples are read for what it expects.
const sampleSize = 12

// A sample is a few of an option's examples, and what they show once that is asked.
type sample struct {
	texts []string
	// shown returns the stances that a quarter of them take, and that the option
	// therefore expects whatever its description suggests.
	shown func() stance
	// openings returns the bare reply, if any, that each has before its first comma.
	openings func() []bareReply
}

func newSample(examples turnout.Examples) *sample {
	s := &sample{texts: examples.Sample(sampleSize)}
	for i, text := range s.texts {
		s.texts[i] = strings.Clone(text) // it may be a slice of something large
	}
	s.shown, s.openings = sync.OnceValue(s.readStances), sync.OnceValue(s.readOpenings)
	return s
}

func (s *sample) readStances() (shown stance) {
	counts := map[stance]int{}
	for _, example := range s.texts {
		said := splitClauses(prose.Clip(example))
		taken := said.stance()
		if said.reportOutcome() {
			taken &^= mentions
		}
		for one := stance(1); one < everyStance; one <<= 1 {
			if !taken.has(one) {
				continue
			}
			if counts[one]++; 4*counts[one] >= len(s.texts) {
				shown |= one
			}
		}
	}
	return shown
}

func (s *sample) readOpenings() []bareReply {
	openings := make([]bareReply, len(s.texts))
	for i, example := range s.texts {
		first, _, _ := strings.Cut(example, ",")
		openings[i] = readBare(first)
	}
	return openings
}
