package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/textfile"
)

// sourceExtensions are those of flows and cases, and of no report.
var sourceExtensions = []string{".yaml", ".yml", ".csv", ".tsv"}

// checkReportPaths refuses a report that would replace an input or another report,
// as when a flag lacks its value and takes the next argument. Paths may be empty.
func checkReportPaths(inputs []string, reports ...string) error {
	for i, path := range reports {
		if info, err := os.Stat(path); path == "" || err == nil && !info.Mode().IsRegular() { // such as /dev/stdout
			continue
		}
		same := func(other string) bool { return other != "" && sameFile(path, other) }
		switch {
		case slices.ContainsFunc(inputs, same):
			return fmt.Errorf("a report would replace %s, which this run reads; give it a name of its own", path)
		case slices.ContainsFunc(reports[:i], same):
			return fmt.Errorf("two reports would be saved as %s; give each a name of its own", path)
		case slices.Contains(sourceExtensions, strings.ToLower(filepath.Ext(path))):
			return fmt.Errorf("%s is a name for a flow or cases; end a report's in .json, .xml, .md or .html", path)
		}
	}
	return nil
}

// sameFile reports whether two paths name one file, which need not exist yet.
func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return filepath.Clean(a) == filepath.Clean(b) || errA == nil && errB == nil && os.SameFile(first, second)
}

// saveAs writes a report in one form, if a path was given for that form.
func saveAs(path string, form func() ([]byte, error)) error {
	if path == "" {
		return nil
	}
	text, err := form()
	if err != nil {
		return err
	}
	return textfile.Write(path, text)
}
