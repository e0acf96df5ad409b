// Package convert makes flows from other formats: a table of messages and
// labels, SCXML, XState's JSON, and the projects and workspace backups of Jev
// State. [XState] and [Mermaid] go the other way.
//
//	imported, err := convert.Import("intents.csv", convert.Options{})
//	if err != nil {
//		return err
//	}
//	support, err := flow.New(imported[0].Flow)
//
// What one side holds and the other cannot is listed in [Imported.Notes] or
// [Exported.Notes], never dropped in silence.
package convert

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"slices"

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

// States counts the flow's states, at any depth.
func (i Imported) States() int { return len(slices.Collect(i.Flow.All())) }

// Examples counts the examples of the flow's states.
func (i Imported) Examples() int {
	n := 0
	for state := range i.Flow.All() {
		n += len(state.Examples)
	}
	return n
}

// Stem returns the flow's name made safe as part of a file's name.
func (i Imported) Stem() string {
	words := strings.FieldsFunc(strings.ToLower(i.Flow.Name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		return "flow"
	}
	return fmt.Sprintf("%.50s", strings.Join(words, "-"))
}

// Exported is a flow in another format.
type Exported struct {
	Files []File `json:"files"`
	// Notes tell the user what the format cannot hold, or runs differently.
	Notes []string `json:"notes"`
}

// A File is part of an export. Its path is relative, with forward slashes.
type File struct {
	Path string `json:"path"`
	Text string `json:"text"`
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
	return Parse(path, text, opts)
}

// Parse is [Import] for a file's text.
func Parse(path string, text []byte, opts Options) (all []Imported, err error) {
	switch isJSON := yamlfile.IsJSON(path, text); {
	case isXML(text) || strings.EqualFold(filepath.Ext(path), ".scxml"):
		all, err = fromSCXML(path, text)
	case isJSON && isMachine(text):
		all, err = fromXState(path, text)
	case isJSON:
		all, err = fromJevState(path, text)
	default:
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

// unmarshal reads another tool's JSON, within the limits of a flow's own file.
func unmarshal(path string, text []byte, v any) error {
	if err := yamlfile.CheckSize(path, text); err != nil {
		return err
	}
	return yamlfile.UnmarshalJSON(path, text, v)
}

// nameOf returns the name of a flow whose file gives it none.
func nameOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
