package statechart

import (
	"slices"
	"strings"
)

// DoneState starts the event that a state raises when it finishes: done.state.ID.
const DoneState = "done.state"

// Matches reports whether an event descriptor takes the event: foo and foo.*
// match foo and foo.bar, and * matches all.
func Matches(descriptor, event string) bool {
	stem := Stem(descriptor)
	rest, found := strings.CutPrefix(event, stem)
	return stem == "" || found && (rest == "" || rest[0] == '.')
}

// Stem returns what a descriptor's events start with: foo for foo.*, and nothing for *.
func Stem(descriptor string) string {
	return strings.TrimSuffix(strings.TrimSuffix(descriptor, "*"), ".")
}

func (t *Transition) matches(event string) bool {
	return slices.ContainsFunc(t.Events, func(descriptor string) bool { return Matches(descriptor, event) })
}
