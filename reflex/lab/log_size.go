package lab

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json/jsontext"
)

const (
	// maxRounds are those of the longest mission.
	maxRounds = maxSeconds*StepsPerSecond/decisionSteps + 1
	// maxEntries is room for a log's longest list: a consultation at every decision.
	maxEntries = maxRounds * MaxDrones

	// Once decoded, an entry takes about so many bytes at most, however short its text:
	// one in a list of structs, one in a list of numbers or names, and a field of an object.
	structBytes, scalarBytes, fieldBytes = 176, 16, 24
	// By that count a mission's log takes under 4 times its size. A file may take
	// maxSwelling times its own, and spareBytes more.
	maxSwelling, spareBytes = 5, 1 << 20
)

// scalarLists are the names, as JSON, of a log's lists of numbers or names. A world's
// drones are structs, but a log has only two worlds.
var scalarLists = map[string]bool{`"drones"`: true, `"withheld"`: true, `"scanned"`: true}

var (
	errTooLong  = fmt.Errorf("it has a list or an object of more than %d entries, which no mission writes", maxEntries)
	errTooDense = errors.New("it has far more values than a log of its size can, most of them nearly empty")
)

// checkLogSize refuses JSON that would take many times its size to decode, such as
// a list of {}. It leaves broken JSON to the decoder, which says where the break is.
func checkLogSize(text []byte) error {
	budget := decodingBudget{
		json: jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)),
		left: maxSwelling*len(text) + spareBytes,
	}
	if err := budget.spend(structBytes); errors.Is(err, errTooLong) || errors.Is(err, errTooDense) {
		return fmt.Errorf("this is not a mission log: %w", err)
	}
	return nil
}

// A decodingBudget is the bytes that the rest of some JSON may take once decoded.
type decodingBudget struct {
	json *jsontext.Decoder
	left int
}

// spend reads the next value, and pays for what it holds. If it is a list, each entry takes entryBytes.
func (b *decodingBudget) spend(entryBytes int) error {
	token, err := b.json.ReadToken()
	if err != nil {
		return err
	}
	end := jsontext.EndArray.Kind()
	switch token.Kind() {
	case '[':
	case '{':
		end, entryBytes = jsontext.EndObject.Kind(), fieldBytes
	default:
		return nil
	}
	for entries := 1; b.json.PeekKind() != end; entries++ {
		b.left -= entryBytes
		switch {
		case entries > maxEntries:
			return errTooLong
		case b.left < 0:
			return errTooDense
		case end == '}':
			err = b.spendField()
		default:
			err = b.spend(structBytes)
		}
		if err != nil {
			return err
		}
	}
	_, err = b.json.ReadToken()
	return err
}

func (b *decodingBudget) spendField() error {
	name, err := b.json.ReadValue()
	if err != nil {
		return err
	}
	if scalarLists[string(name)] {
		return b.spend(scalarBytes)
	}
	return b.spend(structBytes)
}
