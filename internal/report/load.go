package report

import (
	"fmt"

	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/internal/yamlfile"
)

// maxSize is room for the report of the largest suite that can be read.
const maxSize = 1 << 30

// Load reads a report that was saved as JSON, and refuses it if its field
// version is past the newest known.
func Load(path string, report any, version *int, newest int) error {
	text, err := textfile.ReadUpTo(path, maxSize)
	if err != nil {
		return err
	}
	if err := yamlfile.UnmarshalJSON(path, text, report); err != nil {
		return err
	}
	if *version > newest {
		return fmt.Errorf("%s: the report is of version %d and this Turnout reads %d; upgrade Turnout", path, *version, newest)
	}
	return nil
}
