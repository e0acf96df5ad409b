// Package workspace is the folder of flows and browser suites that a server runs and edits.
//
// The files are the truth, and people edit them by hand while the server runs.
// So every read looks at the disk, a save names the revision that it builds on
// and changes only the lines that it must, and no name or link leads outside
// the folder.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/turnout/turnout/internal/fault"
)

// maxNameLength leaves room for a suffix within the 255 bytes of a file's name.
const maxNameLength = 200

// flowExtensions are in order of precedence, should two files share a stem.
var flowExtensions = []string{".yaml", ".yml", ".json", ".YAML", ".YML", ".JSON"}

// A Folder holds flows, each named after its file's stem. It is safe for
// concurrent use. What it returns is shared, and must not be changed.
type Folder struct {
	root    *os.Root
	entries sync.Map   // name → *entry
	suites  entry      // the files of all browser suites
	saving  sync.Mutex // held from a save's look at the revision to its write
}

// An entry is what was last read under one name.
type entry struct {
	mu    sync.Mutex
	files map[string]*file
	flow  *version
	cases *caseSet
}

// Open opens a folder and reads its flows.
func Open(dir string) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("opening the folder of flows: %w", err)
	}
	f := &Folder{root: root, suites: entry{files: map[string]*file{}}}
	if _, err := f.revisions(); err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return f, nil
}

// Close releases the folder.
func (f *Folder) Close() error { return f.root.Close() }

// names lists, in order, the stems of the files that could be flows.
func (f *Folder) names() ([]string, error) {
	files, err := fs.ReadDir(f.root.FS(), ".")
	if err != nil {
		return nil, fmt.Errorf("listing the folder of flows: %w", err)
	}
	var names []string
	for _, file := range files {
		ext := filepath.Ext(file.Name())
		if name := strings.TrimSuffix(file.Name(), ext); slices.Contains(flowExtensions, ext) && isName(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// isName reports whether name can be the stem of a flow's file.
func isName(name string) bool {
	return filepath.IsLocal(name) && len(name) <= maxNameLength &&
		!strings.ContainsAny(name, `/\`) && !strings.ContainsFunc(name, unicode.IsControl) &&
		!strings.HasPrefix(name, ".") && !strings.HasSuffix(strings.ToLower(name), casesSuffix)
}

// entry returns the entry for name. Only a name that has a file gets one, so
// that asking for others costs no memory.
func (f *Folder) entry(name string) (*entry, error) {
	if e, ok := f.entries.Load(name); ok {
		return e.(*entry), nil
	}
	if !isName(name) || !slices.ContainsFunc(flowExtensions, func(ext string) bool { return f.exists(name + ext) }) {
		return nil, noSuchFlow(name)
	}
	e, _ := f.entries.LoadOrStore(name, &entry{files: map[string]*file{}})
	return e.(*entry), nil
}

func noSuchFlow(name string) error {
	return fault.NotFound("there is no flow called %.80q in the folder", name)
}
