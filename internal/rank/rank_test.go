package rank

import (
	"slices"
	"testing"
)

func TestRareWordsAndShortTextsComeFirst(t *testing.T) {
	texts := []string{"The home page", "Orders and returns policy page", "Help page", "Order", "配送状況"}
	best := func(query string) []int {
		return Order(Scores(query, len(texts), func(i int) []Field { return []Field{{texts[i], 1}} }))
	}
	for query, want := range map[string][]int{
		"the ordering page": {1, 3, 2, 0, 4},
		"my orders":         {3, 1, 0, 2, 4},
		"配送":                {4, 0, 1, 2, 3},
	} {
		if got := best(query); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", query, got, want)
		}
	}
}
