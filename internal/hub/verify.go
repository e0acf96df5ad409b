package hub

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
)

var errMismatch = errors.New("it is not the pinned file")

// check returns nil if the file at path is f. Unless thorough is set, it takes
// the word of a stamp that an earlier check left.
func check(path string, f File, thorough bool) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	stampPath := path + ".verified"
	stamp := fmt.Sprintf("v1 %s %d %d\n", f.SHA256, info.Size(), info.ModTime().UnixNano())
	if kept, err := os.ReadFile(stampPath); err == nil && string(kept) == stamp && !thorough {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := f.copy(io.Discard, file); err != nil {
		_ = os.Remove(stampPath) // or the next quick check might pass it
		return err
	}
	// A stamp that is torn or cannot be written only costs another reading.
	_ = os.WriteFile(stampPath, []byte(stamp), 0o644)
	return nil
}

// copy copies src to dst, and fails with errMismatch if that was not f.
func (f File) copy(dst io.Writer, src io.Reader) error {
	hash := sha256.New()
	size, err := io.Copy(io.MultiWriter(dst, hash), io.LimitReader(src, f.Size+1))
	switch {
	case err != nil:
		return err
	case size < f.Size:
		return fmt.Errorf("%w (%d of %d bytes)", errMismatch, size, f.Size)
	case hex.EncodeToString(hash.Sum(nil)) != f.SHA256:
		return fmt.Errorf("%w (its SHA-256 differs)", errMismatch)
	}
	return nil
}
