package learner

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/turnout/turnout"
)

// Learning takes time in proportion to options × examples. These limits keep it to minutes.
const (
	maxOptions  = 10_000
	maxExamples = 200_000
)

// Nowhere stands in for the index of an option, where there is no such option.
const Nowhere = -1

// A Choice is a question of any kind, in the one form that the model answers.
type Choice struct {
	Subject string           // the text to judge
	ReplyTo string           // what was said just before it, if anything
	Options []turnout.Option // in the order of the question's outcomes
	None    int              // the index of "none of these", or Nowhere
}

// Check refuses a choice that is too large, or whose examples are missing.
func (c Choice) Check() error {
	var examples int
	for _, o := range c.Options {
		if o.Examples.Len() == 0 && !o.Examples.IsZero() {
			return fmt.Errorf("%w: option %q has the digest of its examples but not their texts", turnout.ErrBadRequest, o.ID)
		}
		examples += o.Examples.Len()
	}
	if len(c.Options) > maxOptions || examples > maxExamples {
		return fmt.Errorf("%w: %d options with %d examples, but the embedded model takes at most %d and %d; split the question",
			turnout.ErrBadRequest, len(c.Options), examples, maxOptions, maxExamples)
	}
	return nil
}

// key identifies all that is learnt from the options.
func (c Choice) key() string {
	hash := sha256.New()
	fmt.Fprintln(hash, c.None)
	for _, o := range c.Options {
		for _, field := range []string{o.ID, o.Name, o.Description.String(), o.Examples.Digest()} {
			fmt.Fprintf(hash, "%d:%s", len(field), field)
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// recurs reports whether another process is likely to be offered the same
// options: someone wrote examples for them, or they belong to a conversation.
// Options that a program lists on the spot, such as a page's controls, do not.
func (c Choice) recurs() bool {
	return c.ReplyTo != "" || slices.ContainsFunc(c.Options, func(o turnout.Option) bool { return !o.Examples.IsZero() })
}
