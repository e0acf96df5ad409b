package suite

import (
	"slices"

	"github.com/turnout/turnout/flow"
)

// Coverage says how much of a flow the passing cases went through. A way that
// was taken by mistake is not tested, so failing cases do not count.
type Coverage struct {
	States              Fraction `json:"states"`
	Transitions         Fraction `json:"transitions"`
	UnvisitedStates     []string `json:"unvisited_states"`
	UntestedTransitions []string `json:"untested_transitions"`
}

// A Fraction is how many of something were covered.
type Fraction struct {
	Covered int `json:"covered"`
	Total   int `json:"total"`
}

func cover(f *flow.Flow, results []Result) Coverage {
	visited, taken := set{}, set{}
	note := func(turn flow.Turn) {
		for _, name := range turn.Transitions {
			taken[name] = true
		}
		for _, id := range slices.Concat(turn.From, turn.Entered) {
			visited[id] = true
		}
	}
	for _, result := range results {
		if !result.Passed {
			continue
		}
		if result.Opening != nil {
			note(*result.Opening)
		}
		for _, turn := range result.Turns {
			note(turn.Turn)
		}
	}
	var c Coverage
	c.States, c.UnvisitedStates = gaps(f.States(), visited)
	c.Transitions, c.UntestedTransitions = gaps(f.Transitions(), taken)
	return c
}

func gaps(all []string, covered set) (Fraction, []string) {
	missing := slices.DeleteFunc(append([]string{}, all...), func(name string) bool { return covered[name] })
	return Fraction{Covered: len(all) - len(missing), Total: len(all)}, missing
}
