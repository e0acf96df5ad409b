package suite

import (
	"cmp"
	"slices"
	"strings"
)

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

// A Cell counts the turns that should have ended in Expected and ended in Got.
type Cell struct {
	Expected string `json:"expected"`
	Got      string `json:"got"`
	Count    int    `json:"count"`
	// Cases has, for each of those turns, its case's index in [Report.Cases].
	Cases []int `json:"cases"`
}

// Matrix returns the cells of the confusion matrix that are not empty, right
// turns too. As in [Report.Confusions], a case counts up to its first turn astray.
func (r *Report) Matrix() []Cell {
	type pair struct{ expected, got string }
	cases := map[pair][]int{}
	for i, result := range r.Cases {
		for _, turn := range result.Turns {
			if len(turn.Expected) > 0 {
				p := pair{list(turn.Expected), list(turn.State)}
				if !turn.Astray { // it may have expected a parent, or one region of several
					p.got = p.expected
				}
				cases[p] = append(cases[p], i)
			}
			if turn.Astray {
				break
			}
		}
	}
	cells := make([]Cell, 0, len(cases))
	for p, indexes := range cases {
		cells = append(cells, Cell{Expected: p.expected, Got: p.got, Count: len(indexes), Cases: indexes})
	}
	slices.SortFunc(cells, func(a, b Cell) int {
		return cmp.Or(strings.Compare(a.Expected, b.Expected), strings.Compare(a.Got, b.Got))
	})
	return cells
}
