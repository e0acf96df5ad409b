package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/fault"
)

const blankFlow = `version: 1
states:
  start:
    reply: Hello! How can I help?
`

// A NewFlow starts from a template, from another flow or, given neither, blank.
type NewFlow struct {
	Name        string `json:"name"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	Template    string `json:"template,omitempty"`
	CopyOf      string `json:"copy_of,omitempty"`
}

// Create adds a flow, with the cases of what it starts from.
func (f *Folder) Create(spec NewFlow) (FlowFile, error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	if err := f.checkFree(spec.Name); err != nil {
		return FlowFile{}, err
	}
	flowFile, casesFile, err := f.origin(spec)
	if err != nil {
		return FlowFile{}, err
	}
	parsed, err := flow.Parse(flowFile.name, flowFile.text)
	if err != nil {
		return FlowFile{}, fault.Invalid(err)
	}
	def := parsed.Definition()
	def.Name, def.Description = cmp.Or(spec.Title, def.Name), cmp.Or(spec.Description, def.Description)
	text, err := flowFile.stating(def)
	if err != nil {
		return FlowFile{}, err
	}
	files := []*content{{name: spec.Name + filepath.Ext(flowFile.name), data: flowFile.data, text: text}}
	if casesFile != nil {
		files = append(files, &content{name: spec.Name + casesSuffix + filepath.Ext(casesFile.name), data: casesFile.data, text: casesFile.text})
	}
	if err := f.createAll(files); err != nil {
		return FlowFile{}, err
	}
	return f.File(spec.Name)
}

// origin returns the files that a new flow starts from. It may have no cases.
func (f *Folder) origin(spec NewFlow) (flowFile, casesFile *content, err error) {
	switch {
	case spec.Template != "" && spec.CopyOf != "":
		return nil, nil, fault.Invalid(errors.New(`give "template" or "copy_of", not both`))
	case spec.Template != "":
		return template(spec.Template)
	case spec.CopyOf == "":
		return &content{name: "blank.yaml", text: []byte(blankFlow)}, nil, nil
	}
	set, err := f.caseSet(spec.CopyOf)
	switch {
	case err != nil:
		return nil, nil, err
	case set.file == nil:
		return set.flow.content, nil, nil
	}
	return set.flow.content, set.file.content, fault.Invalid(set.file.err)
}

// checkFree refuses a name that is in use, or that some system could not store.
func (f *Folder) checkFree(name string) error {
	if !isNewName(name) || isSuiteFile(name+".yaml") {
		return fault.Invalid(fmt.Errorf("%.80q cannot name a flow's file; use letters, digits, hyphens and underscores", name))
	}
	if occupant := f.occupant(name); occupant != "" {
		return taken(occupant)
	}
	return nil
}

// isNewName reports whether every system could keep a file called name.
func isNewName(name string) bool {
	return isName(name) && !strings.ContainsAny(name, `<>:"|?*`) && strings.Trim(name, " .") == name
}

// occupant returns a file that a flow called name would hide or adopt, if there is one.
func (f *Folder) occupant(name string) string {
	for _, ext := range casesExtensions {
		switch {
		case slices.Contains(flowExtensions, ext) && f.exists(name+ext):
			return name + ext
		case f.exists(name + casesSuffix + ext):
			return name + casesSuffix + ext
		}
	}
	return ""
}
