package vote

import (
	"fmt"
	"slices"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/rank"
)

// A request stays near 10 KB whatever the page: larger ones cost more and are answered worse.
const (
	actionBytes   = 4000 // of the actions shown in a step's request
	foreseenBytes = 600  // of the values shown for each action in it
	followUpBytes = 7000 // of what a later request shows
	// optionOverhead is what the wire adds to an option's ID and description.
	optionOverhead = 6
	// maxShown leaves room for the groups within every host's 255 options.
	maxShown = 200
	// With a dozen groups of which one fills a follow-up, 17,000 links are three hops deep.
	maxGroups = 12
	groupSize = 100
)

// An item is something that can be picked.
type item struct {
	id     string
	action agent.Action
	// text describes it where its action does not.
	text  string
	score float64
	// needsValue marks an action whose value is a question of its own.
	needsValue bool
	// parts are the fields that filling a form comes to.
	parts []item
}

// A group is a run of items that were not shown.
type group struct {
	id    string
	items []item
}

// A menu offers every one of some items: the best outright, and the rest in groups.
type menu struct {
	shown  []item
	groups []group
}

// newMenu shows the best of the items that fit in budget bytes. The others stay in
// reading order, so that a group's first and last say what lies between. It takes
// over the slice.
func newMenu(items []item, budget int) menu {
	scores := make([]float64, len(items))
	for i := range items {
		scores[i] = items[i].score
	}
	var m menu
	shown := make([]bool, len(items))
	for _, i := range rank.Order(scores) {
		budget -= len(items[i].id) + len(items[i].describe()) + optionOverhead
		if budget < 0 && len(m.shown) > 0 || len(m.shown) == maxShown {
			break
		}
		m.shown, shown[i] = append(m.shown, items[i]), true
	}

	rest := items[:0]
	for i := range items {
		if !shown[i] {
			rest = append(rest, items[i])
		}
	}
	for run := range slices.Chunk(rest, max(groupSize, (len(rest)+maxGroups-1)/maxGroups)) {
		m.groups = append(m.groups, group{id: fmt.Sprintf("more_%d", len(m.groups)+1), items: run})
	}
	return m
}

func (m menu) item(id string) (item, bool) {
	if i := slices.IndexFunc(m.shown, func(it item) bool { return it.id == id }); i >= 0 {
		return m.shown[i], true
	}
	return item{}, false
}
