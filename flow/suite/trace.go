package suite

import (
	"fmt"
	"strings"
)

// Gist returns the case's first message, and the states that its last turn
// expected, to set beside [Result.State].
func (r Result) Gist() (message string, expected []string) {
	if len(r.Turns) == 0 {
		return "", nil
	}
	return r.Turns[0].Message, r.Turns[len(r.Turns)-1].Expected
}

// Trace tells the case turn by turn, for a person. In a case that did not pass
// it gives the criteria and the probabilities behind each turn.
func (r Result) Trace() string {
	var b strings.Builder
	shown := 0
	for i, turn := range r.Turns {
		fmt.Fprintf(&b, "%d. %q\n   %s\n", i+1, turn.Message, turn.Summary())
		width := 0
		for _, option := range turn.Options {
			width = max(width, len(option.ID))
		}
		for _, option := range turn.Options {
			line := fmt.Sprintf("     %.2f  %-*s  %s", option.Probability, width, option.ID, option.criteria())
			fmt.Fprintln(&b, strings.TrimRight(line, " "))
		}
		if turn.Reply != "" {
			fmt.Fprintf(&b, "   reply: %q\n", turn.Reply)
		}
		for _, failure := range turn.Failures {
			fmt.Fprintf(&b, "   ✗ %s\n", failure)
		}
		shown += len(turn.Failures)
	}
	for _, failure := range r.Failures[min(shown, len(r.Failures)):] {
		fmt.Fprintf(&b, "✗ %s\n", failure)
	}
	if r.Error != "" {
		fmt.Fprintf(&b, "✗ turn %d: %s\n", len(r.Turns)+1, r.Error)
	}
	return b.String()
}

func (w Weighed) criteria() string {
	var parts []string
	if w.When != "" {
		parts = append(parts, strings.Join(strings.Fields(w.When), " "))
	}
	for _, example := range w.Examples {
		parts = append(parts, fmt.Sprintf("%.60q", example))
	}
	if more := w.ExampleCount - len(w.Examples); more > 0 {
		parts = append(parts, fmt.Sprintf("+%d more", more))
	}
	return strings.Join(parts, " · ")
}
