package app

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/turnout/turnout/flow/convert"
	"github.com/turnout/turnout/flow/suite"
)

// An ImportSpec says what to import and where to put it.
type ImportSpec struct {
	convert.Options
	From string
	// To is a flow file, or a folder in which each flow is named after itself.
	// Given a file, the flows after the first are written beside it.
	To string
	// Replace allows files that exist to be overwritten.
	Replace bool
}

// An Import describes one flow that was written.
type Import struct {
	Path      string   `json:"path"`
	CasesPath string   `json:"cases_path,omitempty"`
	States    int      `json:"states"`
	Examples  int      `json:"examples"`
	Cases     int      `json:"cases"`
	Notes     []string `json:"notes,omitempty"`
}

// ImportFlows converts a file and writes its flows and their cases. If any file
// is in the way, it writes none.
func ImportFlows(spec ImportSpec) ([]Import, error) {
	all, err := convert.Import(spec.From, spec.Options)
	if err != nil {
		return nil, err
	}
	var imports []Import
	var files []pendingFile
	taken := map[string]bool{}
	for _, imported := range all {
		summary := Import{
			Path:   spec.pathFor(imported.Stem(), taken),
			States: imported.States(), Examples: imported.Examples(), Cases: len(imported.Cases), Notes: imported.Notes,
		}
		taken[summary.Path] = true
		text, err := imported.Flow.Encode(summary.Path)
		if err != nil {
			return nil, err
		}
		files = append(files, pendingFile{summary.Path, text})

		if len(imported.Cases) > 0 {
			ext := filepath.Ext(summary.Path)
			summary.CasesPath = strings.TrimSuffix(summary.Path, ext) + ".test" + ext
			if text, err = suite.Encode(summary.CasesPath, imported.Cases); err != nil {
				return nil, err
			}
			files = append(files, pendingFile{summary.CasesPath, text})
		}
		imports = append(imports, summary)
	}
	return imports, writeAll(files, spec.Replace)
}

// pathFor returns where the flow called name goes, given the paths that earlier ones have taken.
func (s ImportSpec) pathFor(name string, taken map[string]bool) string {
	ext := filepath.Ext(s.To)
	stem := strings.TrimSuffix(s.To, ext)
	switch {
	case !slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(ext)):
		stem, ext = filepath.Join(s.To, name), ".yaml"
	case len(taken) > 0:
		stem += "-" + name
	}
	path := stem + ext
	for n := 2; taken[path]; n++ {
		path = fmt.Sprintf("%s-%d%s", stem, n, ext)
	}
	return path
}
