package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/labelled"
)

// SaveCases replaces a flow's cases, unless their file has changed. A case that
// the flow cannot play may stay as it is, so that they can be mended one by one.
func (f *Folder) SaveCases(name, revision string, cases []suite.Case) (CasesFile, error) {
	return f.editCases(name, func(set *caseSet) ([]suite.Case, error) {
		if revision != set.revision() {
			return nil, stale("the file of cases")
		}
		given := map[string]bool{}
		for _, c := range cases {
			if given[c.Name] && c.Name != "" {
				return nil, fault.Invalid(fmt.Errorf("two cases are called %q; rename one", c.Name))
			}
			given[c.Name] = true
		}
		return set.withoutImpliedNames(cases), nil
	})
}

// AddCase appends a case. If its name is taken, it gets a number.
func (f *Folder) AddCase(name string, c suite.Case) (CasesFile, error) {
	return f.editCases(name, func(set *caseSet) ([]suite.Case, error) { return set.plus(c), nil })
}

// ImportCases appends the cases of a table or a suite.
func (f *Folder) ImportCases(name string, upload Upload) (CasesFile, error) {
	filename, text, err := upload.read()
	if err != nil {
		return CasesFile{}, err
	}
	return f.editCases(name, func(set *caseSet) ([]suite.Case, error) {
		cases, err := suite.Parse(set.flow.loaded.Flow, filename, text, upload.columns())
		return set.plus(cases...), fault.Invalid(err)
	})
}

// editCases replaces a flow's cases with those that edit makes of them.
func (f *Folder) editCases(name string, edit func(*caseSet) ([]suite.Case, error)) (CasesFile, error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	set, err := f.caseSet(name)
	switch {
	case err != nil:
		return CasesFile{}, err
	case set.flow.loaded == nil:
		return CasesFile{}, fault.Invalid(set.flow.problem)
	}
	cases, err := edit(set)
	if err != nil {
		return CasesFile{}, err
	}
	if set.cases == nil { // what cannot be read must not be written over
		return CasesFile{}, fault.Invalid(set.problem)
	}
	if err := suite.Validate(set.flow.loaded.Flow, set.novel(cases)); err != nil {
		return CasesFile{}, fault.Invalid(err)
	}
	if err := f.writeCases(set, cases); err != nil {
		return CasesFile{}, err
	}
	return f.CasesFile(name)
}

func (f *Folder) writeCases(set *caseSet, cases []suite.Case) error {
	switch {
	case len(cases) == 0 && set.file == nil:
		return nil
	case len(cases) == 0: // an empty suite would not load
		return f.remove(set.file)
	case set.file == nil:
		return f.createSuite(set, cases)
	case labelled.IsTable(set.file.name):
		if text, ok := set.asTable(cases); ok {
			return f.replace(set.file, text)
		}
		return f.outgrowTable(set, cases)
	}
	text, err := set.asSuite(cases)
	if err != nil {
		return fault.Invalid(err)
	}
	return f.replace(set.file, text)
}

func (f *Folder) createSuite(set *caseSet, cases []suite.Case) error {
	text, err := suite.Encode(set.suiteName(), cases)
	if err != nil {
		return err
	}
	if got, _ := suite.Parse(set.flow.loaded.Flow, set.suiteName(), text, suite.Columns{}); !sameCases(got, cases) {
		return fault.Invalid(errors.New("a case holds text that a file cannot keep; remove its unusual characters"))
	}
	return f.create(set.suiteName(), text, newFileMode)
}

// outgrowTable moves the cases to a suite file. The table, whose other columns
// a suite has no place for, is kept under a name that is not read.
func (f *Folder) outgrowTable(set *caseSet, cases []suite.Case) error {
	if err := f.checkUnchanged(set.file); err != nil {
		return err
	}
	if err := f.createSuite(set, cases); err != nil {
		return err
	}
	kept := set.file.name + ".bak"
	for n := 2; f.exists(kept); n++ {
		kept = fmt.Sprintf("%s.%d.bak", set.file.name, n)
	}
	return f.root.Rename(set.file.name, kept)
}

// asSuite returns the suite file changed to hold cases.
func (s *caseSet) asSuite(cases []suite.Case) ([]byte, error) {
	if s.file.blank() {
		return suite.Encode(s.file.name, cases)
	}
	return suite.Update(s.file.name, s.file.text, cases)
}

// asTable returns the table changed to hold cases, if it then reads as just those.
func (s *caseSet) asTable(cases []suite.Case) ([]byte, bool) {
	text, err := labelled.Rewrite(s.file.text, rows(s.cases), rows(cases))
	if err != nil {
		return nil, false
	}
	got, _ := suite.Parse(s.flow.loaded.Flow, s.file.name, text, suite.Columns{})
	return text, sameCases(got, cases)
}

// rows returns as much of the cases as a table can hold.
func rows(cases []suite.Case) []labelled.Row {
	rows := make([]labelled.Row, len(cases))
	for i, c := range cases {
		rows[i] = labelled.Row{Text: c.Turns[0].Say, Label: strings.Join(c.Turns[0].State, " ")}
	}
	return rows
}

// plus returns the set's cases and then more, whose names are made their own.
func (s *caseSet) plus(more ...suite.Case) []suite.Case {
	all := slices.Concat(s.cases, more)
	named := suite.Named(all)
	for i := len(s.cases); i < len(all); i++ {
		if all[i].Name == "" || namedByMessage(all[i]) {
			named[i].Name = ""
		}
		all[i] = named[i]
	}
	return all
}

// withoutImpliedNames undoes [suite.Named], so that the file gains no name that
// nobody gave.
func (s *caseSet) withoutImpliedNames(cases []suite.Case) []suite.Case {
	implied := map[string]bool{}
	for i, c := range suite.Named(s.cases) {
		implied[c.Name] = s.cases[i].Name == ""
	}
	cases = slices.Clone(cases)
	for i, c := range cases {
		if was, known := implied[c.Name]; was || !known && namedByMessage(c) {
			cases[i].Name = ""
		}
	}
	return cases
}

func namedByMessage(c suite.Case) bool { return len(c.Turns) > 0 && c.Name == c.Turns[0].Say }

// novel returns the cases that the set does not hold as they are, with names.
func (s *caseSet) novel(cases []suite.Case) []suite.Case {
	held := make(map[string]bool, len(s.cases))
	for _, c := range s.cases {
		held[fingerprint(c)] = true
	}
	return suite.Named(slices.DeleteFunc(slices.Clone(cases), func(c suite.Case) bool { return held[fingerprint(c)] }))
}

func sameCases(a, b []suite.Case) bool {
	return slices.EqualFunc(a, b, func(a, b suite.Case) bool { return fingerprint(a) == fingerprint(b) })
}

func fingerprint(c suite.Case) string {
	text, _ := json.Marshal(c) // text and flags always encode
	return string(text)
}
