package local

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout"
)

// Learning takes time in proportion to options × examples. These limits keep it to minutes.
const (
	maxOptions  = 10_000
	maxExamples = 200_000
)

// maxTextBytes is how much of a text is read. The encoder stops sooner.
const maxTextBytes = 8 << 10

// A choice is a question of any kind, in the one form that the model answers.
type choice struct {
	subject string
	replyTo string
	options []turnout.Option // in the order of the question's outcomes
	none    int              // the index of "none of these", or -1
}

// answer returns the probability of each of q's outcomes, or a [refusal].
func (d *Decider) answer(ctx context.Context, q turnout.Question, state turnout.Content) ([]float64, error) {
	if q.Reasoned {
		return nil, needsReasoning
	}
	if isInstructed(q) {
		return d.follow(ctx, q, state)
	}
	c, err := asChoice(q, state)
	if err != nil {
		return nil, err
	}
	return d.choose(ctx, c)
}

// asChoice recasts a question that was written with this model in mind, or returns a [refusal].
func asChoice(q turnout.Question, state turnout.Content) (choice, error) {
	if q.Subject == "" {
		q.Subject = prose(state)
	}
	c := choice{subject: clip(q.Subject), replyTo: clip(q.ReplyTo), options: byOutcome(q), none: -1}
	if q.Kind == turnout.Choice {
		c.none = slices.IndexFunc(q.Options, func(o turnout.Option) bool { return o.ID == q.None })
		return c, nil
	}
	for i, o := range c.options {
		if o.Examples.IsZero() && !slices.ContainsFunc(splitWords(o.Name+" "+prose(o.Description)), isTopical) {
			return c, refusal(fmt.Sprintf("the embedded model compares texts and cannot follow instructions: "+
				"give outcome %q of this %s examples, or describe the texts that it fits", q.Outcomes()[i], q.Kind))
		}
	}
	return c, nil
}

// byOutcome returns an option for each of q's outcomes, in their order.
func byOutcome(q turnout.Question) []turnout.Option {
	if q.Kind == turnout.Choice {
		return q.Options
	}
	outcomes := q.Outcomes()
	options := make([]turnout.Option, len(outcomes))
	for i, o := range q.Options {
		if q.Kind == turnout.Noul {
			i = slices.Index(outcomes, o.ID)
		}
		if o.ID = ""; i >= 0 { // "true" and "2" say nothing about a text
			options[i] = o
		}
	}
	return options
}

// check refuses a choice that is too large, or whose examples are missing.
func (c choice) check() error {
	var examples int
	for _, o := range c.options {
		if o.Examples.Len() == 0 && !o.Examples.IsZero() {
			return fmt.Errorf("%w: option %q has the digest of its examples but not their texts", turnout.ErrBadRequest, o.ID)
		}
		examples += o.Examples.Len()
	}
	if len(c.options) > maxOptions || examples > maxExamples {
		return fmt.Errorf("%w: %d options with %d examples, but the embedded model takes at most %d and %d; split the question",
			turnout.ErrBadRequest, len(c.options), examples, maxOptions, maxExamples)
	}
	return nil
}

// key identifies all that is learnt from the options.
func (c choice) key() string {
	hash := sha256.New()
	fmt.Fprintln(hash, c.none)
	for _, o := range c.options {
		for _, field := range []string{o.ID, o.Name, o.Description.String(), o.Examples.Digest()} {
			fmt.Fprintf(hash, "%d:%s", len(field), field)
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// recurs reports whether another process is likely to be offered the same
// options: someone wrote examples for them, or they belong to a conversation.
// Options that a program lists on the spot, such as a page's controls, do not.
func (c choice) recurs() bool {
	return c.replyTo != "" || slices.ContainsFunc(c.options, func(o turnout.Option) bool { return !o.Examples.IsZero() })
}

// prose returns content's text or, of JSON, its string values without the keys.
func prose(content turnout.Content) string {
	if content.IsText() {
		return content.String()
	}
	var values []string
	text := content.String()
	dec := json.NewDecoder(strings.NewReader(text))
	for token, err := dec.Token(); err == nil; token, err = dec.Token() {
		if s, ok := token.(string); ok && !strings.HasPrefix(text[dec.InputOffset():], ":") {
			values = append(values, s)
		}
	}
	return strings.Join(values, "\n")
}

func clip(text string) string {
	return strings.ToValidUTF8(strings.TrimSpace(text[:min(len(text), maxTextBytes)]), "")
}
