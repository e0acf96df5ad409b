package convert

import (
	"errors"
	"fmt"
	"slices"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/labelled"
)

// A group is the rows that share a label, however each spells it.
type group struct {
	fold             string   // what the spellings have in common
	labels, examples []string // of each row
}

// label returns the commonest spelling, and all of them in order of appearance.
func (g *group) label() (commonest string, spellings []string) {
	uses := map[string]int{}
	for _, label := range g.labels {
		if uses[label]++; uses[label] == 1 {
			spellings = append(spellings, label)
		}
	}
	return slices.MaxFunc(spellings, func(a, b string) int { return uses[a] - uses[b] }), spellings
}

// groupRows returns the groups in order of appearance, and the messages that have no label.
func groupRows(rows []labelled.Row) (groups []*group, unlabelled []string, err error) {
	byFold := map[string]*group{}
	for _, row := range rows {
		if row.Label == "" {
			unlabelled = append(unlabelled, row.Text)
			continue
		}
		fold := labelled.Fold(row.Label)
		if byFold[fold] == nil {
			if len(groups)+1 == maxStates { // one more is the start
				return nil, nil, fmt.Errorf("%w, or see that the label column holds labels", errTooManyStates)
			}
			byFold[fold] = &group{fold: fold}
			groups = append(groups, byFold[fold])
		}
		byFold[fold].labels = append(byFold[fold].labels, row.Label)
		byFold[fold].examples = append(byFold[fold].examples, row.Text)
	}
	if len(groups) == 0 {
		return nil, nil, errors.New("no row has a label; give each message the state that it should lead to")
	}
	return groups, unlabelled, nil
}

// contradictions tells of the messages that stand under more than one label, as the model can learn only one.
func contradictions(rows []labelled.Row) []string {
	first, conflicts := map[string]labelled.Row{}, 0
	var example string
	for _, row := range rows {
		if other, seen := first[row.Text]; !seen {
			first[row.Text] = row
		} else if labelled.Fold(other.Label) != labelled.Fold(row.Label) {
			if conflicts++; conflicts == 1 {
				example = fmt.Sprintf("line %d has %q where line %d has %q", row.Line, row.Label, other.Line, other.Label)
			}
		}
	}
	if conflicts == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Rows that repeat a message under another label (%d) are all kept: %s. Keep one of each.", conflicts, example)}
}

// fromTable makes a start state with one destination for each label. Rows with
// no label become examples of staying.
func fromTable(path string, text []byte, columns labelled.Columns) ([]Imported, error) {
	rows, err := labelled.Parse(path, text, columns)
	if err != nil {
		return nil, err
	}
	groups, stays, err := groupRows(rows)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}

	start := flow.State{ID: "start", Reply: "How can I help?", To: make([]flow.Transition, len(groups))}
	for fold := start.ID; slices.ContainsFunc(groups, func(g *group) bool { return g.fold == fold }); fold = labelled.Fold(start.ID) {
		start.ID += "_here"
	}
	states := append(make([]flow.State, 0, 1+len(groups)), start)
	var notes []string
	for i, g := range groups {
		label, spellings := g.label()
		start.To[i].Target = label
		states = append(states, flow.State{ID: label, Examples: g.examples, Final: true})
		if len(spellings) > 1 {
			notes = append(notes, fmt.Sprintf("The labels %q are one state, %q.", spellings, label))
		}
	}
	if len(stays) > 0 {
		notes = append(notes, fmt.Sprintf("Rows with no label (%d) are examples of staying.", len(stays)))
	}
	notes = append(notes, contradictions(rows)...)
	def := flow.Definition{Name: nameOf(path), Initial: start.ID, Stay: flow.Stay{Examples: stays}, States: states}
	return []Imported{{Flow: def, Notes: notes}}, nil
}
