package hosted

import (
	"fmt"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/internal/plainjson"
)

const (
	// MaxOptions is the most in a choice, by the hosts' documentation.
	MaxOptions = 255
	// MaxLevels is the most in a score, likewise.
	MaxLevels = 10
	// ExamplesSent shows the range of an option, while the most options that a
	// question can have still fit a model's context.
	ExamplesSent = 5
)

// Some hosts insist on words where a question has none.
const (
	DefaultInstructions = "Judge the input by the criteria given."
	DefaultCriterion    = "Any other case."
)

// CheckLimits refuses questions that the host would refuse.
func (c *Client) CheckLimits(questions []turnout.Question) error {
	for _, q := range questions {
		switch n := len(q.Options); {
		case q.Kind == turnout.Choice && n > MaxOptions:
			return fmt.Errorf("%w: question %q has %d options and %s takes %d; split it into stages, or use the local provider",
				turnout.ErrBadRequest, q.ID, n, c.Name, MaxOptions)
		case q.Kind == turnout.Score && n > MaxLevels:
			return fmt.Errorf("%w: question %q has %d levels and %s takes %d; merge some levels",
				turnout.ErrBadRequest, q.ID, n, c.Name, MaxLevels)
		}
	}
	return nil
}

// Criterion returns all that a hosted model is told about an option besides its
// ID. It is text, which every host takes, unless the description is structured.
func Criterion(option turnout.Option) (turnout.Content, error) {
	examples := option.Examples.Sample(ExamplesSent)
	if option.Name == "" && len(examples) == 0 {
		return option.Description, nil
	}
	if !option.Description.IsText() {
		return turnout.JSON(struct {
			Name        string          `json:"name,omitempty"`
			Description turnout.Content `json:"description"`
			Examples    []string        `json:"examples,omitempty"`
		}{option.Name, option.Description, examples})
	}
	var lines []string
	for _, line := range []string{option.Name, option.Description.String()} {
		if line != "" {
			lines = append(lines, line)
		}
	}
	if len(examples) > 0 {
		quoted, err := plainjson.Marshal(examples) // so that an example cannot pass for a criterion
		if err != nil {
			return turnout.Content{}, err
		}
		lines = append(lines, "Examples: "+string(quoted))
	}
	return turnout.Text(strings.Join(lines, "\n")), nil
}

// Noul returns the distribution of a yes-or-no answer.
func Noul(yes float64) turnout.Distribution {
	return turnout.Distribution{{Outcome: turnout.True, P: yes}, {Outcome: turnout.False, P: 1 - yes}}
}
