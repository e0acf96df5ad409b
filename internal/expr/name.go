package expr

import (
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/lazy"
)

// The names that every expression has.
const (
	Known  = "known"  // the names that have a value
	Active = "active" // the IDs of the active states
)

var (
	identifier = lazy.Compile(`^[A-Za-z_]\w*$`)
	// celWords are CEL's keywords and the names of its types.
	celWords = strings.Fields(`true false null in as break const continue else for function if import
		let loop package namespace return var void while bool bytes double int list map string type uint null_type`)
)

// IsIdentifier reports whether name is made of letters, digits and underscores, and starts with no digit.
func IsIdentifier(name string) bool { return identifier.MatchString(name) }

// IsName reports whether a flow may call a value name.
func IsName(name string) bool {
	return IsIdentifier(name) && name != Known && name != Active && !slices.Contains(celWords, name)
}
