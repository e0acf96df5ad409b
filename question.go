package turnout

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// A Request is some state and the questions about it. The questions are judged
// independently: none sees another's answer.
type Request struct {
	State     Content    `json:"state"`
	Questions []Question `json:"questions"`
}

// Kind says what sort of answer a question wants.
type Kind string

// The kinds of question.
const (
	Choice Kind = "choice" // one of the options
	Noul   Kind = "noul"   // yes or no
	Score  Kind = "score"  // a level on a scale
)

// The two outcomes of a [Noul].
const (
	True  = "true"
	False = "false"
)

// A Question is one thing to decide.
type Question struct {
	// ID ties the answer to the question. No model reads it.
	ID           string  `json:"id"`
	Kind         Kind    `json:"kind"`
	Instructions Content `json:"instructions,omitzero"`

	// Options are a choice's alternatives, or a score's levels from the lowest
	// up, whose IDs are ignored. A noul needs none, and may describe the IDs
	// [True] and [False].
	Options []Option `json:"options,omitempty"`

	// Threshold is the confidence from which the caller will act on the answer.
	Threshold float64 `json:"threshold"`

	// The fields below are for models that match words and cannot follow
	// instructions. Hosted models find the same facts in the state.

	// Subject is the words that the question is about, such as the latest
	// message. When it is empty, the whole state is the subject.
	Subject string `json:"subject,omitempty"`
	// ReplyTo is what was said just before Subject, if Subject is a reply.
	ReplyTo string `json:"reply_to,omitempty"`
	// None is the ID of the option that means "none of these", if there is one.
	None string `json:"none,omitempty"`
	// Reasoned marks a question that matching words cannot answer, such as
	// whether a goal is met. Such a model abstains.
	Reasoned bool `json:"reasoned,omitempty"`
}

// An Option is one thing that may be picked.
type Option struct {
	// ID is what an answer calls the option. Models read it too.
	ID string `json:"id"`
	// Name is what people call the option, where that differs from its ID.
	Name string `json:"name,omitempty"`
	// Description says when the option is the right pick.
	Description Content  `json:"description,omitzero"`
	Examples    Examples `json:"examples,omitzero"`
}

// Outcomes returns, in order, what an answer to q gives probabilities for: a
// choice's option IDs, [True] and [False], or a score's levels "0", "1" and so on.
func (q Question) Outcomes() []string {
	if q.Kind == Noul {
		return []string{True, False}
	}
	outcomes := make([]string, len(q.Options))
	for i, option := range q.Options {
		outcomes[i] = option.ID
		if q.Kind == Score {
			outcomes[i] = strconv.Itoa(i)
		}
	}
	return outcomes
}

// validate finds what would make the request meaningless to any provider.
// Each provider checks its own limits.
func (r Request) validate() error {
	if len(r.Questions) == 0 {
		return fmt.Errorf("%w: it has no questions", ErrBadRequest)
	}
	seen := make(map[string]bool, len(r.Questions))
	for _, q := range r.Questions {
		if q.ID == "" || seen[q.ID] {
			return fmt.Errorf("%w: question ID %q is empty or used twice", ErrBadRequest, q.ID)
		}
		seen[q.ID] = true
		if err := q.validate(); err != nil {
			return fmt.Errorf("%w: question %q: %w", ErrBadRequest, q.ID, err)
		}
	}
	return nil
}

func (q Question) validate() error {
	if !isProbability(q.Threshold) {
		return fmt.Errorf("threshold %v is not between 0 and 1", q.Threshold)
	}
	switch q.Kind {
	case Choice:
		return q.validateChoice()
	case Noul:
		return q.validateNoul()
	case Score:
		return q.validateScore()
	}
	return fmt.Errorf("kind %q is not choice, noul or score", q.Kind)
}

func (q Question) validateChoice() error {
	if len(q.Options) == 0 {
		return errors.New("a choice needs an option")
	}
	seen := make(map[string]bool, len(q.Options))
	for _, option := range q.Options {
		if option.ID == "" || seen[option.ID] {
			return fmt.Errorf("option ID %q is empty or used twice", option.ID)
		}
		seen[option.ID] = true
	}
	if q.None != "" && !seen[q.None] {
		return fmt.Errorf("%q stands for none of the options, but is not offered", q.None)
	}
	return nil
}

func (q Question) validateNoul() error {
	unused := map[string]bool{True: true, False: true}
	for _, option := range q.Options {
		if !unused[option.ID] {
			return fmt.Errorf("a noul may describe %q and %q once each, not %q", True, False, option.ID)
		}
		unused[option.ID] = false
	}
	if q.Instructions.IsZero() && !slices.ContainsFunc(q.Options, Option.described) {
		return errors.New("a noul needs instructions or a described option")
	}
	return nil
}

func (q Question) validateScore() error {
	if len(q.Options) == 0 {
		return errors.New("a score needs a level")
	}
	for level, option := range q.Options {
		if !option.described() {
			return fmt.Errorf("level %d has no description", level)
		}
	}
	return nil
}

func (o Option) described() bool {
	return o.Name != "" || !o.Description.IsZero() || !o.Examples.IsZero()
}

// isProbability is false for NaN too.
func isProbability(p float64) bool { return p >= 0 && p <= 1 }
