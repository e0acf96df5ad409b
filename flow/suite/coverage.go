package suite

import (
	"cmp"
	"slices"
	"strings"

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

// A Confusion counts the cases that first went astray in the same way.
type Confusion struct {
	Expected string `json:"expected"`
	Got      string `json:"got"`
	// Stayed reports that Got is simply where the conversation already was.
	Stayed bool `json:"stayed"`
	Count  int  `json:"count"`
	// Example is the first message that did it.
	Example string `json:"example"`
}

// confusions returns every confusion, the commonest first.
func confusions(results []Result) []Confusion {
	found := []Confusion{}
	index := map[Confusion]int{}
	for _, result := range results {
		// Later turns start from the wrong place, and say nothing about the criteria.
		first := slices.IndexFunc(result.Turns, func(p Played) bool { return p.Astray })
		if first < 0 || len(result.Turns[first].Expected) == 0 {
			continue
		}
		turn := result.Turns[first]
		pair := Confusion{Expected: list(turn.Expected), Got: list(turn.State), Stayed: !turn.Moved}
		if _, seen := index[pair]; !seen {
			index[pair] = len(found)
			found = append(found, pair)
			found[index[pair]].Example = turn.input()
		}
		found[index[pair]].Count++
	}
	slices.SortFunc(found, func(a, b Confusion) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.Expected, b.Expected), strings.Compare(a.Got, b.Got))
	})
	return found
}
