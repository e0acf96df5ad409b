package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
)

// jevFile is any file that Jev State saves with a project in it: a bare project
// or workspace, or either in its wrapper.
type jevFile struct {
	jevProject
	jevWorkspace
	Project   *jevProject   `json:"project"`
	Workspace *jevWorkspace `json:"workspace"`
}

type jevWorkspace struct {
	Projects      []jevProject `json:"projects"`
	Conversations []jevHistory `json:"conversations"`
	Reports       []jevHistory `json:"reports"`
}

type jevHistory struct {
	ProjectID string `json:"projectId"`
}

type jevProject struct {
	ID           string     `json:"id"`
	Name         string     `json:"name"`
	Description  string     `json:"description"`
	Instructions string     `json:"instructions"`
	Initial      string     `json:"initial"`
	Threshold    *float64   `json:"threshold"`
	States       []jevState `json:"states"`
	Agent        struct {
		Enabled bool `json:"enabled"`
		flow.Generate
	} `json:"agent"`
	Cases []jevCase `json:"cases"`
}

type jevState struct {
	ID          string         `json:"id"`
	Label       string         `json:"label"`
	Description string         `json:"description"`
	Reply       string         `json:"reply"`
	Keywords    []string       `json:"keywords"`
	Transitions []string       `json:"transitions"`
	Terminal    bool           `json:"terminal"`
	Position    *flow.Position `json:"position"`
}

type jevCase struct {
	Name             string   `json:"name"`
	Turns            []string `json:"turns"`
	ExpectedState    string   `json:"expectedState"`
	ResponseIncludes string   `json:"responseIncludes"`
	ExpectedPath     []string `json:"expectedPath"` // null, read as "", where any state will do
}

func fromJevState(path string, text []byte) ([]Imported, error) {
	var file jevFile
	if err := unmarshal(path, text, &file); err != nil {
		return nil, err
	}
	workspace := cmp.Or(file.Workspace, &file.jevWorkspace)
	if project := cmp.Or(file.Project, &file.jevProject); project.States != nil {
		workspace.Projects = []jevProject{*project}
	}
	if len(workspace.Projects) == 0 {
		return nil, fmt.Errorf("%s: there is no Jev State project here; export a project, or back up a workspace that has one", path)
	}

	states := 0
	for _, project := range workspace.Projects {
		states += max(len(project.States), 1)
	}
	if states > maxStates {
		return nil, fmt.Errorf("%s: %w", path, errTooManyStates)
	}

	all := make([]Imported, len(workspace.Projects))
	talks, runs := countByProject(workspace.Conversations), countByProject(workspace.Reports)
	for i, project := range workspace.Projects {
		all[i] = project.convert()
		conversations, reports := talks[project.ID], runs[project.ID]
		if conversations+reports > 0 {
			all[i].Notes = append(all[i].Notes, fmt.Sprintf("Past conversations (%d) and reports (%d) are not part of a flow, and stay in the backup.", conversations, reports))
		}
	}
	return all, nil
}

func countByProject(history []jevHistory) map[string]int {
	counts := map[string]int{}
	for _, h := range history {
		counts[h.ProjectID]++
	}
	return counts
}

func (p jevProject) convert() Imported {
	imported := Imported{Flow: flow.Definition{
		Name:         p.Name,
		Description:  p.Description,
		Instructions: p.Instructions,
		Initial:      p.Initial,
		Threshold:    p.Threshold,
	}}
	switch {
	case p.Agent.Enabled:
		imported.Flow.Generate = &p.Agent.Generate
	case p.Agent.Generate != flow.Generate{}:
		imported.Notes = append(imported.Notes, `Generated replies were off, so their settings are left out; add "generate" to turn them on.`)
	}
	for _, state := range p.States {
		imported.Flow.States = append(imported.Flow.States, state.convert())
	}
	for _, c := range p.Cases {
		imported.Cases = append(imported.Cases, c.convert())
	}
	imported.Cases = suite.Named(imported.Cases) // Jev State lets two cases share a name
	return imported
}

func (s jevState) convert() flow.State {
	state := flow.State{
		ID:       s.ID,
		Label:    s.Label,
		When:     s.Description,
		Examples: slices.DeleteFunc(s.Keywords, func(word string) bool { return strings.TrimSpace(word) == "" }),
		Reply:    s.Reply,
		Final:    s.Terminal,
		Position: s.Position,
	}
	for _, target := range s.Transitions {
		state.To = append(state.To, flow.Transition{Target: target})
	}
	return state
}

func (c jevCase) convert() suite.Case {
	steps := make([]suite.Step, len(c.Turns))
	for i, message := range c.Turns {
		steps[i].Say = message
		if i < len(c.ExpectedPath) && c.ExpectedPath[i] != "" {
			steps[i].State = []string{c.ExpectedPath[i]}
		}
	}
	if n := len(steps); n > 0 {
		steps[n-1].State = []string{c.ExpectedState}
		if c.ResponseIncludes != "" {
			steps[n-1].ReplyContains = []string{c.ResponseIncludes}
		}
	}
	return suite.Case{Name: c.Name, Turns: steps}
}
