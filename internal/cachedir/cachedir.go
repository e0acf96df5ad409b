// Package cachedir finds Turnout's cache, and keeps files in it. Any number of
// processes may share the cache, and whatever it holds can be made again.
package cachedir

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// abandonedAfter is how long a partial file must lie untouched to be taken for
// the remains of a killed process.
const abandonedAfter = time.Hour

// Find returns dir if it is set, else TURNOUT_CACHE_DIR, else a folder in
// the user's cache.
func Find(dir string) (string, error) {
	if dir = cmp.Or(dir, os.Getenv("TURNOUT_CACHE_DIR")); dir != "" {
		return dir, nil
	}
	user, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("finding the cache folder: %w; set TURNOUT_CACHE_DIR", err)
	}
	return filepath.Join(user, "turnout"), nil
}

// WriteFile puts what write produces at path, whole or not at all, and makes
// the folder if need be. Of several writers at once, one wins.
func WriteFile(path string, write func(io.Writer) error) error {
	dir, partial := filepath.Dir(path), filepath.Base(path)+".partial-"
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	removeAbandoned(dir, partial)
	file, err := os.CreateTemp(dir, partial)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	// Readable by all, as a cache is often filled by one user and read by
	// another. Windows cannot rename a file until it is closed.
	if err := errors.Join(write(file), file.Chmod(0o644), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// NewestFirst lists what can be read of a cache's folder, by time of last change.
func NewestFirst(dir string) []fs.FileInfo {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files
}

// Trim removes a folder's oldest files until it is within both limits. It always keeps the newest.
func Trim(dir string, maxFiles int, maxBytes int64) {
	var bytes int64
	for i, file := range NewestFirst(dir) {
		if bytes += file.Size(); i > 0 && (i >= maxFiles || bytes > maxBytes) {
			_ = os.Remove(filepath.Join(dir, file.Name())) // another process may have it open
		}
	}
}

func removeAbandoned(dir, prefix string) {
	entries, _ := os.ReadDir(dir) // tidying is optional
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
