package suite

import (
	"fmt"
	"strings"

	"github.com/turnout/turnout/flow"
)

// Gist returns the case's first message, and the states that its last turn
// expected, to set beside [Result.State].
func (r Result) Gist() (message string, expected []string) {
	if len(r.Turns) == 0 {
		return "", nil
	}
	return r.Turns[0].input(), r.Turns[len(r.Turns)-1].Expected
}

// Trace tells the case turn by turn, for a person. In a case that did not pass
// it gives the criteria and the probabilities behind each turn.
func (r Result) Trace() string {
	var b strings.Builder
	shown := 0
	for i, turn := range r.Turns {
		fmt.Fprintf(&b, "%d. %q\n   %s\n", i+1, turn.input(), turn.summary())
		width := 0
		for _, option := range turn.Options {
			width = max(width, len(option.ID))
		}
		question := ""
		for _, option := range turn.Options {
			if option.Question != question {
				question = option.Question
				fmt.Fprintf(&b, "    %s\n", question)
			}
			line := fmt.Sprintf("     %.2f  %-*s  %s", option.Probability, width, option.ID, option.criteria())
			fmt.Fprintln(&b, strings.TrimRight(line, " "))
		}
		for _, effect := range Effects(turn.Turn) {
			fmt.Fprintf(&b, "   %s\n", effect)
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

// Effects tells the values that a turn collected and the actions that it called
// for, a line each.
func Effects(turn flow.Turn) []string {
	var lines []string
	for _, name := range turn.Collected {
		if value, known := turn.Values[name]; known { // the same turn may have forgotten it
			lines = append(lines, fmt.Sprintf("value: %s = %s", name, spelt(value)))
		}
	}
	for _, call := range turn.Actions {
		line := "action: " + call.Name
		if len(call.Args) > 0 {
			line += " " + spelt(call.Args)
		}
		lines = append(lines, line)
	}
	return lines
}

func (p Played) input() string {
	step := Step{Say: p.Message, Wait: p.Wait}
	if p.Event != nil {
		step.Event = p.Event.Name
	}
	return step.input()
}

func (p Played) summary() string {
	if len(p.Transitions) > 1 {
		return fmt.Sprintf("%s, by %s", p.Summary(), strings.Join(p.Transitions, ", "))
	}
	return p.Summary()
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
