package lab

import (
	"bytes"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	// maxRounds and maxDecisions are those of the longest mission of the largest fleet.
	maxRounds    = maxSeconds*StepsPerSecond/decisionSteps + 1
	maxDecisions = maxRounds * MaxDrones
	// maxListed is room for all that each decision can add to a log's lists: its drone,
	// pick, request, question, options, answer and consultation.
	maxListed = 16 * maxDecisions
)

// checkLengths refuses JSON that lists more than any mission does, before that is given
// memory. It leaves broken JSON to the decoder, which says where the break is.
func checkLengths(text []byte) error {
	tokens := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for listed := 0; tokens.PeekKind() != 0; {
		within, length := tokens.StackIndex(tokens.StackDepth())
		if within == '[' && tokens.PeekKind() != ']' {
			listed++
		}
		if length > maxDecisions || listed > maxListed {
			return fmt.Errorf("this is not a mission log: it holds more values than the longest mission, of %d decisions", maxDecisions)
		}
		if _, err := tokens.ReadToken(); err != nil {
			break
		}
	}
	return nil //nolint:nilerr // the decoder will find the same break
}
