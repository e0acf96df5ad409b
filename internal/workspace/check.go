package workspace

import (
	"fmt"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
)

// A Checkup is what is wrong with a draft.
type Checkup struct {
	// Error is set if the draft could not be saved.
	Error       *Mistake          `json:"error,omitempty"`
	Diagnostics []flow.Diagnostic `json:"diagnostics"`
}

// Check diagnoses a draft of a flow, and finds the states that its cases miss in it.
func (f *Folder) Check(name string, draft flow.Definition) (Checkup, error) {
	set, err := f.caseSet(name)
	if err != nil {
		return Checkup{}, err
	}
	checkup := Checkup{Diagnostics: []flow.Diagnostic{}}
	parsed, err := flow.New(draft)
	if checkup.Error = mistake(err); checkup.Error == nil {
		checkup.Diagnostics = append(append(checkup.Diagnostics, parsed.Check()...), missingStates(parsed, set.cases)...)
	}
	return checkup, nil
}

// missingStates reports, once each, the states that cases name and draft lacks.
func missingStates(draft *flow.Flow, cases []suite.Case) []flow.Diagnostic {
	known := map[string]bool{"": true}
	for _, id := range draft.States() {
		known[id] = true
	}
	var found []flow.Diagnostic
	for _, c := range suite.Named(cases) {
		named := []string{c.Start}
		for _, step := range c.Turns {
			named = append(named, step.State...)
		}
		for _, id := range named {
			if !known[id] {
				known[id] = true
				message := fmt.Sprintf("the case %.80q expects %q, which the flow lacks; change the cases that name it, or bring the state back", c.Name, id)
				found = append(found, flow.Diagnostic{Code: "missing-state", State: id, Message: message})
			}
		}
	}
	return found
}
