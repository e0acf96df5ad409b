package steps

import (
	"errors"
	"fmt"

	"github.com/turnout/turnout/agent"
)

// maxCandidates is as many as a person will read in an error.
const maxCandidates = 5

// An impasse is why an instruction cannot be carried out.
type impasse struct {
	why  string
	near []agent.Control
	// absent is the phrase that matched nothing, if that is the cause. Its target
	// may yet be uncovered, or appear.
	absent string
}

func (i *impasse) Error() string { return i.why }

func cannot(format string, args ...any) *impasse { return &impasse{why: fmt.Sprintf(format, args...)} }

// among adds the controls that came nearest.
func (i *impasse) among(near []agent.Control) *impasse {
	i.near = near
	return i
}

// candidates describes the first of the controls that came nearest.
func (i *impasse) candidates() []string {
	var texts []string
	for _, c := range i.near[:min(len(i.near), maxCandidates)] {
		text := c.String()
		if c.Context == "" && c.Section != "" {
			text += " under " + quoted(c.Section)
		}
		texts = append(texts, text)
	}
	return texts
}

// isImpasse tells a step that cannot be done from a fault, such as the model's.
func isImpasse(err error) bool {
	_, ok := errors.AsType[*impasse](err)
	return ok
}

func isAbsent(err error) bool {
	i, ok := errors.AsType[*impasse](err)
	return ok && i.absent != ""
}

func (p *policy) blame(in instruction, err error) error {
	return fmt.Errorf("could not do step %d of %d, “%s”: %w", in.number, p.total, in.text, err)
}

func quoted(text string) string {
	text, _ = unquote(text)
	return "“" + text + "”"
}
