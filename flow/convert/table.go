package convert

import (
	"fmt"
	"slices"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/labelled"
)

// A group is the rows that share a label, however each spells it.
type group struct {
	spellings []string // in order of appearance
	uses      map[string]int
	examples  []string
}

// label returns the commonest spelling.
func (g *group) label() string {
	return slices.MaxFunc(g.spellings, func(a, b string) int { return g.uses[a] - g.uses[b] })
}

// fromTable makes a start state with one destination for each label. Rows with
// no label become examples of staying.
func fromTable(path string, text []byte, columns labelled.Columns) ([]Imported, error) {
	rows, err := labelled.Parse(path, text, columns)
	if err != nil {
		return nil, err
	}
	var (
		groups []*group
		byFold = map[string]*group{}
		stays  []string
	)
	for _, row := range rows {
		if row.Label == "" {
			stays = append(stays, row.Text)
			continue
		}
		g := byFold[labelled.Fold(row.Label)]
		if g == nil {
			if len(groups)+1 == maxStates { // one more is the start
				return nil, fmt.Errorf("%s: %w, or see that the label column holds labels", path, errTooManyStates)
			}
			g = &group{uses: map[string]int{}}
			groups, byFold[labelled.Fold(row.Label)] = append(groups, g), g
		}
		if g.uses[row.Label]++; g.uses[row.Label] == 1 {
			g.spellings = append(g.spellings, row.Label)
		}
		g.examples = append(g.examples, row.Text)
	}
	if len(groups) == 0 {
		return nil, fmt.Errorf("%s: no row has a label; give each message the state that it should lead to", path)
	}

	start := flow.State{ID: "start", Reply: "How can I help?"}
	for byFold[labelled.Fold(start.ID)] != nil {
		start.ID += "_here"
	}
	var imported Imported
	var destinations []flow.State
	for _, g := range groups {
		start.To = append(start.To, flow.Transition{Target: g.label()})
		destinations = append(destinations, flow.State{ID: g.label(), Examples: g.examples, Final: true})
		if len(g.spellings) > 1 {
			imported.Notes = append(imported.Notes, fmt.Sprintf("The labels %q are one state, %q.", g.spellings, g.label()))
		}
	}
	if len(stays) > 0 {
		imported.Notes = append(imported.Notes, fmt.Sprintf("Rows with no label (%d) are examples of staying.", len(stays)))
	}
	imported.Flow = flow.Definition{
		Name:    nameOf(path),
		Initial: start.ID,
		Stay:    flow.Stay{Examples: stays},
		States:  append([]flow.State{start}, destinations...),
	}
	return []Imported{imported}, nil
}
