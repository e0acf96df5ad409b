package suite

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/labelled"
	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/internal/yamlfile"
)

// Version is the version of the suite file format.
const Version = 1

type file struct {
	Version int    `json:"version"`
	Cases   []Case `json:"cases"`
}

// Columns names a table's message and label columns. One that is left empty is
// found by its usual names.
type Columns = labelled.Columns

// Beside returns the path of a flow's own cases: support.test.yaml for
// support.yaml. If they exist under another extension, it returns that.
func Beside(flowPath string) string {
	own := filepath.Ext(flowPath)
	stem := strings.TrimSuffix(flowPath, own) + ".test"
	for _, ext := range []string{own, ".yaml", ".yml", ".json", ".csv", ".tsv"} {
		for _, path := range []string{stem + ext, stem + strings.ToUpper(ext)} {
			if _, err := os.Stat(path); err == nil {
				return path
			}
		}
	}
	return stem + own
}

// Load reads cases for f from YAML, JSON or a table of messages and labels. In
// a table each row is a case of one message, and an empty label means stay.
func Load(f *flow.Flow, path string, columns Columns) ([]Case, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	cases, err := Parse(f, path, text, columns)
	if err != nil {
		return nil, err
	}
	return cases, nil
}

// Parse is [Load] for a file's text. If the text can be read but f cannot play
// one of its cases, Parse returns all of them with the error, to be mended.
func Parse(f *flow.Flow, path string, text []byte, columns Columns) ([]Case, error) {
	if labelled.IsTable(path) {
		return parseTable(f, path, text, columns)
	}
	var suite file
	source, err := yamlfile.Decode(path, text, Version, &suite)
	if err != nil {
		return nil, err
	}
	if len(suite.Cases) == 0 {
		return []Case{}, source.Errorf(&suite.Cases, `the suite is empty; add a case under "cases"`)
	}
	v, lines := newValidator(f, source), map[string]int{}
	for i := range suite.Cases {
		c := &suite.Cases[i]
		c.File, c.Line = path, source.Line(c)
		if first, taken := lines[c.Name]; taken && c.Name != "" && err == nil {
			err = source.Errorf(c, "the case on line %d is also called %q; rename one", first, c.Name)
		}
		lines[c.Name] = c.Line
		err = cmp.Or(err, v.validate(c))
	}
	return suite.Cases, err
}

// Encode returns the text of a suite file called name: JSON if the name ends in
// .json, and otherwise YAML.
func Encode(name string, cases []Case) ([]byte, error) {
	return yamlfile.Encode(name, file{Version: Version, Cases: cases})
}

// Update returns text, that of a YAML or JSON suite file called name, changed to
// hold cases. Comments, order and layout stay as they are wherever the cases do
// not differ.
func Update(name string, text []byte, cases []Case) ([]byte, error) {
	return yamlfile.Update(name, text, Version, func(old file) file { return file{old.Version, cases} })
}

func parseTable(f *flow.Flow, path string, text []byte, columns Columns) ([]Case, error) {
	rows, err := labelled.Parse(path, text, columns)
	if errors.Is(err, labelled.ErrNoRows) {
		return []Case{}, err
	} else if err != nil {
		return nil, err
	}
	spellings := map[string][]string{}
	for _, id := range f.States() {
		spellings[labelled.Fold(id)] = append(spellings[labelled.Fold(id)], id)
	}
	cases := make([]Case, len(rows))
	for i, row := range rows {
		step := Step{Say: row.Text, State: []string{row.Label}}
		if row.Label == "" {
			step.State, step.Moved = nil, new(false)
		} else if ids := spellings[labelled.Fold(row.Label)]; len(ids) == 1 {
			step.State = ids
		}
		cases[i] = Case{Turns: []Step{step}, File: path, Line: row.Line}
	}
	v := newValidator(f, nil)
	for i := range cases {
		if err := v.validate(&cases[i]); err != nil {
			return cases, &yamlfile.Error{File: path, Line: cases[i].Line, Err: err}
		}
	}
	return cases, nil
}

// Named returns the cases with a name of its own for each: its first message if
// it had none, and a number after a name that is taken.
func Named(cases []Case) []Case {
	cases = slices.Clone(cases)
	uses := make(map[string]int, len(cases))
	for i := range cases {
		c := &cases[i]
		if c.Name == "" && len(c.Turns) > 0 {
			c.Name = c.Turns[0].input()
		}
		for base := c.Name; uses[c.Name] > 0; {
			uses[base]++
			c.Name = fmt.Sprintf("%s (%d)", base, uses[base])
		}
		uses[c.Name] = 1
	}
	return cases
}
