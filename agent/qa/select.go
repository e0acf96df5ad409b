package qa

import (
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/spell"
)

// A Selection picks some of a suite's cases.
type Selection struct {
	// Tags keeps the cases with any of them, and Name those whose name contains it.
	Tags []string
	Name string
	// Shard counts from 1 to Shards. Without Shards, all is one.
	Shard, Shards int
}

// Select returns the suite with only the selected cases. A tag or a name that
// matches nothing is a mistake; a shard may be empty.
func (s *Suite) Select(sel Selection) (*Suite, error) {
	if sel.Shards != 0 && (sel.Shard < 1 || sel.Shard > sel.Shards) {
		return nil, fmt.Errorf("there is no shard %d of %d; they count from 1", sel.Shard, sel.Shards)
	}
	var tags []string
	for _, c := range s.Cases {
		tags = append(tags, c.Tags...)
	}
	slices.Sort(tags)
	for _, tag := range sel.Tags {
		if !hasFold(tags, tag) {
			return nil, fmt.Errorf("no case has the tag %q; %s", tag, spell.Advice(tag, slices.Compact(tags)))
		}
	}
	matching := slices.DeleteFunc(slices.Clone(s.Cases), func(c Case) bool {
		tagged := len(sel.Tags) == 0 || slices.ContainsFunc(sel.Tags, func(tag string) bool { return hasFold(c.Tags, tag) })
		return !tagged || !strings.Contains(strings.ToLower(c.Name), strings.ToLower(sel.Name))
	})
	if len(matching) == 0 {
		return nil, fmt.Errorf("no selected case has %q in its name", sel.Name)
	}

	var kept []int
	for i, lane := range lanes(matching) {
		if sel.Shards == 0 || i%sel.Shards == sel.Shard-1 {
			kept = append(kept, lane...)
		}
	}
	slices.Sort(kept)
	selected := *s
	selected.Cases = make([]Case, len(kept))
	for i, at := range kept {
		selected.Cases[i] = matching[at]
	}
	return &selected, nil
}

func hasFold(all []string, text string) bool {
	return slices.ContainsFunc(all, func(s string) bool { return strings.EqualFold(s, text) })
}

// lanes returns the indexes of the cases, cut into what may run side by side:
// a group, or a case that is in none.
func lanes(cases []Case) [][]int {
	var all [][]int
	groups := map[string]int{}
	for i, c := range cases {
		if lane, known := groups[c.Group]; known && c.Group != "" {
			all[lane] = append(all[lane], i)
		} else {
			groups[c.Group], all = len(all), append(all, []int{i})
		}
	}
	return all
}
