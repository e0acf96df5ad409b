package workspace

import (
	"io/fs"
	"strings"

	"github.com/turnout/turnout/examples"
	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/lazy"
)

// A Template describes a flow from which a new one can start.
type Template struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description"`
	States      int    `json:"states"`
	Cases       int    `json:"cases"`
}

// Templates lists the example flows that are built in.
func Templates() ([]Template, error) {
	files, err := examples.Files.ReadDir(".")
	if err != nil {
		return nil, err
	}
	var templates []Template
	for _, file := range files {
		name, ok := strings.CutSuffix(file.Name(), ".yaml")
		if !ok || !isName(name) {
			continue
		}
		flowFile, casesFile, err := template(name)
		if err != nil {
			return nil, err
		}
		parsed, err := flow.Parse(flowFile.name, flowFile.text)
		if err != nil {
			return nil, err
		}
		cases, err := suite.Parse(parsed, casesFile.name, casesFile.text, suite.Columns{})
		if err != nil {
			return nil, err
		}
		templates = append(templates, describe(name, parsed, cases))
	}
	return templates, nil
}

// schemaLine points editors at a file that only the examples' own folder has beside it.
var schemaLine = lazy.Compile(`\A# yaml-language-server:.*\n`)

// template returns a template's two files.
func template(name string) (flowFile, casesFile *content, err error) {
	read := func(name string) *content {
		text, err := fs.ReadFile(examples.Files, name)
		if err != nil {
			return nil
		}
		return &content{name: name, text: []byte(schemaLine.ReplaceAllString(string(text), ""))}
	}
	for _, ext := range casesExtensions {
		if casesFile = read(name + casesSuffix + ext); casesFile != nil {
			return read(name + ".yaml"), casesFile, nil
		}
	}
	return nil, nil, fault.NotFound("there is no template called %.80q", name)
}

func describe(name string, f *flow.Flow, cases []suite.Case) Template {
	return Template{Name: name, Title: f.Name(), Description: f.Definition().Description, States: len(f.States()), Cases: len(cases)}
}
