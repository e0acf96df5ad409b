package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/labelled"
	"github.com/turnout/turnout/internal/yamlfile"
)

// casesSuffix follows a flow's name in the name of its cases' file.
const casesSuffix = ".test"

// casesExtensions come after the flow's own, as in [suite.Beside].
var casesExtensions = slices.Concat(flowExtensions, []string{".csv", ".tsv", ".CSV", ".TSV"})

// A caseSet is one content of a flow's cases, read for one version of the flow.
type caseSet struct {
	flow    *version
	file    *file        // nil if there is none
	cases   []suite.Case // as the file has them; nil if it cannot be read
	problem error
}

// A CasesFile is a flow's cases as an editor needs them.
type CasesFile struct {
	// File is where the first case will go, if there is no file yet.
	File string `json:"file"`
	// Revision is empty if there is no file yet.
	Revision string `json:"revision"`
	Format   string `json:"format" enum:"yaml,json,csv"`
	// Cases each have a name of their own. Those that the flow cannot play are among them.
	Cases []suite.Case `json:"cases"`
	Error *Mistake     `json:"error,omitempty"`
}

// Cases returns a flow's cases, each with a name of its own; none if it has no
// file of them. It fails if the flow cannot play them all.
func (f *Folder) Cases(name string) ([]suite.Case, error) {
	set, err := f.caseSet(name)
	if err != nil {
		return nil, err
	}
	if set.problem != nil {
		return nil, fault.Invalid(set.problem)
	}
	return suite.Named(set.cases), nil
}

// CasesFile returns the file of a flow's cases as it is now.
func (f *Folder) CasesFile(name string) (CasesFile, error) {
	set, err := f.caseSet(name)
	if err != nil {
		return CasesFile{}, err
	}
	out := CasesFile{File: set.suiteName(), Revision: set.revision(), Cases: append([]suite.Case{}, suite.Named(set.cases)...), Error: mistake(set.problem)}
	if set.file != nil {
		out.File = set.file.name
	}
	out.Format = formatOf(out.File)
	return out, nil
}

func formatOf(name string) string {
	switch {
	case labelled.IsTable(name):
		return "csv"
	case yamlfile.IsJSON(name, nil):
		return "json"
	}
	return "yaml"
}

// Download returns the name and the bytes of a flow's file, or of its cases'.
// No cell of a table is left as a formula.
func (f *Folder) Download(name string, cases bool) (filename string, data []byte, err error) {
	set, err := f.caseSet(name)
	switch {
	case err != nil:
		return "", nil, err
	case !cases:
		return set.flow.name, set.flow.data, nil
	case set.file == nil:
		return "", nil, fault.NotFound("%s has no cases yet; add one first", name)
	case labelled.IsTable(set.file.name):
		if data, err = labelled.Defuse(set.file.text); err == nil {
			data, err = set.file.encode(data)
		}
		return set.file.name, data, fault.Invalid(cmp.Or(set.file.err, err))
	}
	return set.file.name, set.file.data, nil
}

func (f *Folder) caseSet(name string) (*caseSet, error) {
	v, err := f.version(name)
	if err != nil {
		return nil, err
	}
	e, err := f.entry(name)
	if err != nil {
		return nil, err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	set := &caseSet{flow: v}
	for _, ext := range append([]string{filepath.Ext(v.name)}, casesExtensions...) {
		if set.file = f.refresh(e, name+casesSuffix+ext); set.file != nil {
			break
		}
	}
	switch last := e.cases; {
	case set.file == nil || set.file.blank():
		set.cases = []suite.Case{}
	case last != nil && last.file != nil && last.file.content == set.file.content && last.flow.content == v.content:
		set.cases, set.problem = last.cases, last.problem
	case set.file.err != nil:
		set.problem = set.file.err
	case v.loaded == nil:
		set.problem = v.problem
	default:
		set.cases, set.problem = suite.Parse(v.loaded.Flow, set.file.name, set.file.text, suite.Columns{})
	}
	e.cases = set
	return set, nil
}

func (s *caseSet) revision() string {
	if s.file == nil {
		return ""
	}
	return s.file.revision
}

// suiteName names the file that the cases get if they have none, or outgrow a table.
func (s *caseSet) suiteName() string {
	ext := filepath.Ext(s.flow.name)
	return strings.TrimSuffix(s.flow.name, ext) + casesSuffix + ext
}
