package workspace

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"path"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/convert"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/internal/yamlfile"
)

// An Upload is a file from somebody's computer.
type Upload struct {
	Filename string `json:"filename"`
	Content  []byte `json:"content_base64"`
	// TextColumn and LabelColumn name a table's columns, if they have unusual names.
	TextColumn  string `json:"text_column,omitempty"`
	LabelColumn string `json:"label_column,omitempty"`
}

func (u Upload) read() (filename string, text []byte, err error) {
	filename = path.Base(strings.ReplaceAll(u.Filename, `\`, "/"))
	text, err = textfile.Decode(filename, u.Content)
	return filename, text, fault.Invalid(err)
}

func (u Upload) columns() suite.Columns {
	return suite.Columns{Text: u.TextColumn, Label: u.LabelColumn}
}

// An Import describes one flow that was imported.
type Import struct {
	Name     string   `json:"name"`
	States   int      `json:"states"`
	Examples int      `json:"examples"`
	Cases    int      `json:"cases"`
	Notes    []string `json:"notes" nullable:"false"`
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
	named := map[string]bool{}
	for i, a := range arrivals {
		stem := name
		if i > 0 || name == "" {
			stem = f.freeName(a.Stem(), named)
		}
		if err := f.checkFree(stem); err != nil {
			return nil, err
		}
		named[stem] = true
		files = append(files, &content{name: stem + a.ext, text: a.text})
		if len(a.Cases) > 0 {
			text, err := suite.Encode(a.ext, a.Cases)
			if err != nil {
				return nil, err
			}
			files = append(files, &content{name: stem + casesSuffix + a.ext, text: text})
		}
		imports = append(imports, Import{Name: stem, States: a.States(), Examples: a.Examples(), Cases: len(a.Cases), Notes: append([]string{}, a.Notes...)})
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

// freeName returns stem, with a number if an earlier flow of the import has it or it is in the folder.
func (f *Folder) freeName(stem string, earlier map[string]bool) string {
	name := stem
	for n := 2; earlier[name] || f.occupant(name) != ""; n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	return name
}
