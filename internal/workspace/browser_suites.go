package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/fault"
)

// suiteSuffixes end the names of browser suites. A new one gets the first.
var suiteSuffixes = []string{".qa.yaml", ".qa.yml", ".qa.jsonl"}

func isSuiteFile(name string) bool {
	return isName(name) && slices.ContainsFunc(suiteSuffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// SuiteFile returns name if that is a suite's file name, and otherwise makes it one.
func SuiteFile(name string) string {
	if isSuiteFile(name) {
		return name
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, ".yaml"), ".qa") + suiteSuffixes[0]
}

// suiteFile returns a suite's file as it is now, or nil. A flow that happens to
// be named like a suite is none.
func (f *Folder) suiteFile(name string) *file {
	if !isSuiteFile(name) {
		return nil
	}
	if v, err := f.version(strings.TrimSuffix(name, filepath.Ext(name))); err == nil && v.name == name {
		return nil
	}
	f.suites.mu.Lock()
	defer f.suites.mu.Unlock()
	return f.refresh(&f.suites, name)
}

// Suites lists the files of the browser suites, in order.
func (f *Folder) Suites() ([]string, error) {
	all, err := f.suiteRevisions()
	return slices.Sorted(maps.Keys(all)), err
}

func (f *Folder) suiteRevisions() (map[string]Change, error) {
	files, err := fs.ReadDir(f.root.FS(), ".")
	if err != nil {
		return nil, fmt.Errorf("listing the folder's suites: %w", err)
	}
	all := map[string]Change{}
	for _, listed := range files {
		if found := f.suiteFile(listed.Name()); found != nil {
			all[found.name] = Change{Name: found.name, Revision: found.revision}
		}
	}
	f.suites.mu.Lock()
	defer f.suites.mu.Unlock()
	maps.DeleteFunc(f.suites.files, func(name string, _ *file) bool { return all[name] == Change{} })
	return all, nil
}

// Suite reads a browser suite, which is the caller's own. One that does not load is a [fault.ErrInvalid].
func (f *Folder) Suite(name string) (*qa.Suite, error) {
	found := f.suiteFile(name)
	if found == nil {
		return nil, fault.NotFound("there is no suite called %.80q in the folder", name)
	}
	if found.err != nil {
		return nil, fault.Invalid(found.err)
	}
	suite, err := qa.Parse(name, found.text)
	if err != nil {
		return nil, fault.Invalid(err)
	}
	// A run opens these by their paths, where the folder cannot vouch for them.
	used := append([]string{qa.RecordingsDir(name)}, suite.Files...)
	for _, c := range suite.Cases {
		used = append(used, c.Files...)
	}
	for _, path := range used {
		if _, err := f.root.Stat(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fault.Invalid(fmt.Errorf("%s needs %s, which must be in the folder and not a link out of it: %w", name, path, err))
		}
	}
	suite.Path = filepath.Join(f.root.Name(), name)
	return suite, nil
}

// EditSuite gives a suite's file the text that edit makes of it. If there is no
// such file, edit gets no text, and the file is made.
func (f *Folder) EditSuite(name string, edit func(text []byte) ([]byte, error)) error {
	if !isSuiteFile(name) || !isNewName(name) {
		return fault.Invalid(errors.New("that cannot name a suite's file; use letters, digits, hyphens and underscores"))
	}
	f.saving.Lock()
	defer f.saving.Unlock()
	old := f.suiteFile(name)
	if old == nil {
		text, err := edit(nil)
		if err != nil {
			return err
		}
		return f.create(name, text, newFileMode)
	}
	if old.err != nil {
		return fault.Invalid(old.err)
	}
	text, err := edit(old.text)
	if err != nil {
		return err
	}
	return f.replace(old, text)
}
