package app

import (
	"bytes"
	"fmt"
	"os"

	"github.com/turnout/turnout/internal/textfile"
)

// A pendingFile is part of an import or an export, not yet written.
type pendingFile struct {
	path string
	text []byte
}

// writeAll writes files, or none of them if one is in the way and may not be replaced.
func writeAll(files []pendingFile, replace bool) error {
	for _, file := range files {
		if !replace && file.blocked() {
			return fmt.Errorf("%s exists and differs; choose another name, or pass --force to replace it", file.path)
		}
	}
	for _, file := range files {
		if err := textfile.Write(file.path, file.text); err != nil {
			return err
		}
	}
	return nil
}

// blocked reports whether writing the file might lose something. A device or a
// pipe, such as /dev/stdout, holds nothing to lose, and reading it would not end.
func (f pendingFile) blocked() bool {
	if info, err := os.Stat(f.path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	old, err := os.ReadFile(f.path)
	return err != nil || !bytes.Equal(old, f.text)
}
