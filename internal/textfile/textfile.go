// Package textfile reads and writes the text files that users keep.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is room for some 400,000 example messages.
const MaxSize = 32 << 20

// Read returns a file's text as UTF-8, without a byte-order mark.
func Read(path string) ([]byte, error) { return ReadUpTo(path, MaxSize) }

// ReadUpTo is [Read] for a kind of file that has a size limit of its own.
func ReadUpTo(path string, limit int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, describe(path, err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > int64(limit) {
		return nil, tooLarge(path, limit)
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1)) // a pipe has no size
	if err != nil {
		return nil, describe(path, err)
	}
	return decode(path, data, limit)
}

// Decode is [Read] for bytes that are already at hand. Errors start with name.
func Decode(name string, data []byte) ([]byte, error) { return decode(name, data, MaxSize) }

func decode(name string, data []byte, limit int) ([]byte, error) {
	if len(data) > limit {
		return nil, tooLarge(name, limit)
	}
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: this is not UTF-8 text; save the file as UTF-8", name, Line(text, len(text)))
	}
	return text, nil
}

func tooLarge(name string, limit int) error {
	return fmt.Errorf("%s: the file is larger than %d MB; split it", name, limit>>20)
}

// Line returns the number of the line that holds the byte at offset.
func Line(text []byte, offset int) int {
	return 1 + bytes.Count(text[:min(offset, len(text))], []byte("\n"))
}

// Write replaces a file in one step, so that a crash leaves the old text or the
// new. It makes the folders on the way, and writes through a link or to a device.
func Write(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	write := maybe.WriteFile
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		write = os.WriteFile
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return describe(path, err)
	}
	if err := write(path, data, 0o666); err != nil {
		return describe(path, err)
	}
	return nil
}

// describe puts the path first and leaves out the name of the system call.
func describe(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
