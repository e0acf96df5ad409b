// Package testenv finds what tests need from outside the repository.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Data returns the path of a file among the public test data, which is not
// part of the repository. It skips the test if TURNOUT_TEST_DATA is unset.
func Data(t testing.TB, elem ...string) string {
	t.Helper()
	return filepath.Join(Dir(t, "TURNOUT_TEST_DATA"), filepath.Join(elem...))
}

// Dir returns the folder that a variable names, and skips the test if it is unset.
func Dir(t testing.TB, variable string) string {
	t.Helper()
	dir := os.Getenv(variable)
	if dir == "" {
		t.Skipf("%s is not set; docs/development.md says what it points to", variable)
	}
	return dir
}

// Actionlint returns the checker of GitHub workflows, and skips the test if there is none.
func Actionlint(t testing.TB) string {
	t.Helper()
	binary, err := exec.LookPath(cmp.Or(os.Getenv("TURNOUT_TEST_ACTIONLINT"), "actionlint"))
	if err != nil {
		t.Skipf("install actionlint from conda-forge, or set TURNOUT_TEST_ACTIONLINT: %v", err)
	}
	return binary
}
