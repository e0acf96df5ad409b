package convert

import "github.com/turnout/turnout/flow"

// Differs returns a function that tells whether XState would run a transition from a state of def differently.
func Differs(def flow.Definition) func(source, list string, t flow.Transition) bool {
	c := compare(def)
	return func(source, list string, t flow.Transition) bool { return c.difference(c.byID[source], list, t) != "" }
}
