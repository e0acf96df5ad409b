package conversation

import (
	"crypto/sha256"
	"fmt"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/turnout/turnout"
)

// Every turn in a state offers the same options, so what they expect is kept.
// Together these limits hold that to about 8 MB.
const (
	rememberedOptions = 2048
	largestRemembered = 2 << 10 // bytes of text
)

// An optionKey is a digest of all that an expectation is read from.
type optionKey [sha256.Size]byte

var expectations = sync.OnceValue(func() *lru.Cache[optionKey, expectation] {
	cache, _ := lru.New[optionKey, expectation](rememberedOptions) // fails only on a size below 1
	return cache
})

// expect returns what an option waits for.
func expect(o turnout.Option) expectation {
	key := sha256.Sum256(fmt.Appendf(nil, "%q %q %t %q %s %d",
		o.ID, o.Name, o.Description.IsText(), o.Description, o.Examples.Digest(), o.Examples.Len()))
	e, known := expectations().Get(key)
	if known {
		return e
	}
	e = readExpectation(o)
	size := len(e.gist)
	for _, text := range e.examples.texts {
		size += len(text)
	}
	if size <= largestRemembered {
		expectations().Add(key, e)
	}
	return e
}
