// Package spell turns a misspelt name into advice.
package spell

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	maxListed = 12  // more names than this would bury the error
	maxLength = 200 // nobody mistypes a longer name, and comparing is quadratic
)

// Advice returns the end of a sentence about a name that is not among known:
// `did you mean "billing"?` if one is close, and otherwise what there is.
func Advice(name string, known []string) string {
	if closest := closest(name, known); closest != "" {
		return fmt.Sprintf("did you mean %q?", closest)
	}
	if len(known) > maxListed {
		return fmt.Sprintf("use one of %s and %d more", strings.Join(known[:maxListed], ", "), len(known)-maxListed)
	}
	return "use one of " + strings.Join(known, ", ")
}

func closest(name string, known []string) string {
	if len(name) > maxLength {
		return ""
	}
	best, bestDistance := "", max(2, len(name)/3)+1
	for _, candidate := range known {
		distance := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(candidate))
		if distance < bestDistance && distance < len(name) {
			best, bestDistance = candidate, distance
		}
	}
	return best
}
