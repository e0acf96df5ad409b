package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/convert"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/yamlfile"
)

// newFileMode leaves permissions to the umask, as an editor does.
const newFileMode = 0o666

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

// An Import describes one flow that was imported.
type Import struct {
	Name     string   `json:"name"`
	States   int      `json:"states"`
	Examples int      `json:"examples"`
	Cases    int      `json:"cases"`
	Notes    []string `json:"notes" nullable:"false"`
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

// Import adds the flows in a file: all of them or none, and never over another.
// The first is called name, which must be free. Without one, and after the
// first, each is named after itself, with a number if need be.
func (f *Folder) Import(name string, upload Upload) ([]Import, error) {
	arrivals, err := convertUpload(upload)
	if err != nil {
		return nil, fault.Invalid(err)
	}
	f.saving.Lock()
	defer f.saving.Unlock()
	var imports []Import
	var files []*content
	for i, a := range arrivals {
		stem := name
		if i > 0 || name == "" {
			stem = f.freeName(a.Stem(), imports)
		}
		if err := f.checkFree(stem); err != nil {
			return nil, err
		}
		files = append(files, &content{name: stem + a.ext, text: a.text})
		if len(a.Cases) > 0 {
			text, err := suite.Encode(a.ext, a.Cases)
			if err != nil {
				return nil, err
			}
			files = append(files, &content{name: stem + casesSuffix + a.ext, text: text})
		}
		imports = append(imports, Import{Name: stem, States: len(slices.Collect(a.Flow.All())), Examples: a.Examples(), Cases: len(a.Cases), Notes: append([]string{}, a.Notes...)})
	}
	return imports, f.createAll(files)
}

// An arrival is an imported flow and the text of its file.
type arrival struct {
	convert.Imported
	ext  string
	text []byte
}

// convertUpload takes a flow's own file as it is, and converts any other.
func convertUpload(upload Upload) ([]arrival, error) {
	filename, text, err := upload.read()
	if err != nil {
		return nil, err
	}
	if ext := strings.ToLower(filepath.Ext(filename)); slices.Contains(flowExtensions, ext) {
		parsed, err := flow.Parse(filename, text)
		if err == nil {
			def := parsed.Definition()
			def.Name = strings.TrimSuffix(filename, filepath.Ext(filename))
			return []arrival{{convert.Imported{Flow: def}, ext, text}}, nil
		}
		if !yamlfile.IsJSON(filename, text) {
			return nil, err
		}
	}
	all, err := convert.Parse(filename, text, convert.Options{Columns: upload.columns()})
	if err != nil {
		return nil, err
	}
	arrivals := make([]arrival, len(all))
	for i, imported := range all {
		arrivals[i] = arrival{Imported: imported, ext: ".yaml"}
		if arrivals[i].text, err = imported.Flow.Encode(".yaml"); err != nil {
			return nil, err
		}
	}
	return arrivals, nil
}

func (f *Folder) freeName(stem string, earlier []Import) string {
	name := stem
	for n := 2; f.occupant(name) != "" || slices.ContainsFunc(earlier, func(i Import) bool { return i.Name == name }); n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	return name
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

// createAll writes all of the texts or none, each in the encoding of its data.
func (f *Folder) createAll(files []*content) error {
	for i, file := range files {
		data, err := file.encode(file.text)
		if err == nil {
			err = f.create(file.name, data, newFileMode)
		}
		if err != nil {
			for _, written := range files[:i] {
				err = errors.Join(err, f.root.Remove(written.name))
			}
			return err
		}
	}
	return nil
}
