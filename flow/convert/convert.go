// Package convert makes flows from other formats: a table of messages and
// labels, and the projects and workspace backups of Jev State.
//
//	imported, err := convert.Import("intents.csv", convert.Options{})
//	if err != nil {
//		return err
//	}
//	support, err := flow.New(imported[0].Flow)
//
// What a format holds and a flow cannot is listed in [Imported.Notes], never
// dropped in silence.
package convert

import (
	"fmt"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/internal/yamlfile"
)

// Imported is one flow from another format, known to run.
type Imported struct {
	Flow  flow.Definition
	Cases []suite.Case
	// Notes tell the user what was changed or left behind.
	Notes []string
}

// Options adjust an import. The zero value is ready to use.
type Options struct {
	// Columns names a table's columns, where they do not have the usual names.
	Columns suite.Columns
}

// Import reads the flows in a file. Only a workspace backup holds more than one.
func Import(path string, opts Options) ([]Imported, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	var all []Imported
	if yamlfile.IsJSON(path, text) {
		all, err = fromJevState(path, text)
	} else {
		all, err = fromTable(path, text, opts.Columns)
	}
	if err != nil {
		return nil, err
	}
	for _, imported := range all {
		f, err := flow.New(imported.Flow)
		if err == nil {
			err = suite.Validate(f, imported.Cases)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: in %q, %w", path, imported.Flow.Name, err)
		}
	}
	return all, nil
}
