package suite

import (
	"cmp"
	"slices"
	"strings"
)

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
