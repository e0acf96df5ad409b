// Package testenv finds what tests need from outside the repository.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Data returns the path of a file among the public test data, which is not
// part of the repository. It skips the test if TURNOUT_TEST_DATA is unset.
func Data(t testing.TB, elem ...string) string {
	t.Helper()
	dir := os.Getenv("TURNOUT_TEST_DATA")
	if dir == "" {
		t.Skip("TURNOUT_TEST_DATA is not set; docs/development.md says what it points to")
	}
	return filepath.Join(dir, filepath.Join(elem...))
}
