// Package typescript exports a flow as a project that runs without Turnout, on
// XState and the TypeSafe SDK.
//
//	project, err := typescript.Export(ctx, support, flow.Models{Decider: model}, cases)
//	if err != nil {
//		return err
//	}
//	for _, file := range project.Files {
//		fmt.Println(file.Path)
//	}
//
// The runner is the same for every flow. What differs is data: workflow.json,
// cases.json, and recorded.json, which lets the suite run with no key.
package typescript

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"io/fs"
	"slices"
	"strings"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/collect"
	"github.com/turnout/turnout/flow/convert"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/hosted"
)

// version is that of the project's three data files.
const version = 1

// The files are named, so that packages installed there for editing stay out.
//
//go:embed project/*.ts project/*.json project/README.md project/.gitignore project/.github project/.agents
var project embed.FS

type workflow struct {
	Version   int             `json:"version"`
	Threshold float64         `json:"threshold"`
	Wording   wording         `json:"wording"`
	Generate  *flow.Generate  `json:"generate,omitempty"`
	Machine   json.RawMessage `json:"machine"`
	Patterns  any             `json:"patterns"`
}

type wording struct {
	Instructions turnout.Content `json:"instructions"`
	StayID       string          `json:"stay_id"`
	Stay         string          `json:"stay"`
	ExamplesSent int             `json:"examples_sent"`
}

type caseFile struct {
	Version int          `json:"version"`
	Now     string       `json:"now"`
	Cases   []suite.Case `json:"cases"`
}

// Export returns the project's files. It plays the cases on the given models to
// record their answers, and fails if one cannot be played. Cases that fail their
// checks are exported, and counted in the notes.
func Export(ctx context.Context, f *flow.Flow, models flow.Models, cases []suite.Case) (convert.Exported, error) {
	machine, err := convert.XState(f.Definition())
	if err != nil {
		return convert.Exported{}, err
	}
	answers, notes, err := record(ctx, f, models, cases)
	if err != nil {
		return convert.Exported{}, err
	}

	out := convert.Exported{Notes: slices.Concat(machine.Notes, dialectNotes(f.Definition(), cases), notes)}
	for _, file := range []struct {
		path string
		data any
	}{
		{"workflow.json", workflowOf(f, machine.Files[0].Text)},
		{"cases.json", caseFile{version, suite.DefaultNow, append([]suite.Case{}, suite.Named(cases)...)}},
		{"recorded.json", answers},
	} {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(file.data); err != nil {
			return convert.Exported{}, err
		}
		out.Files = append(out.Files, convert.File{Path: file.path, Text: text.String()})
	}
	err = fs.WalkDir(project, "project", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := project.ReadFile(path)
		out.Files = append(out.Files, convert.File{Path: strings.TrimPrefix(path, "project/"), Text: string(text)})
		return err
	})
	return out, err
}

func workflowOf(f *flow.Flow, machine string) workflow {
	words := f.Wording()
	w := workflow{
		Version:   version,
		Threshold: f.Threshold(),
		Wording:   wording{words.Routing, words.StayID, words.Stay, hosted.ExamplesSent},
		Machine:   json.RawMessage(machine),
		Patterns:  collect.Patterns(),
	}
	if f.Generates() {
		w.Generate = &flow.Generate{Model: f.Definition().Generate.Model, Instructions: words.Replying}
	}
	return w
}
