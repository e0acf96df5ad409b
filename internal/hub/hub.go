// Package hub keeps pinned copies of Hugging Face models in the user's cache.
//
// [Fetch] downloads what is missing and returns the folder. A file is checked
// against its SHA-256 once, and then known by its size and modification time,
// so that a warm start reads none of it.
package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/turnout/turnout/internal/cachedir"
)

const (
	defaultEndpoint = "https://huggingface.co"
	// defaultPatience outlasts a mirror that is itself fetching the file.
	defaultPatience = time.Minute
)

// Options says where models come from and go to. The zero value is ready to use.
type Options struct {
	// CacheDir is Turnout's cache. See [cachedir.Find] for the default.
	CacheDir string
	// Endpoint is the hub's address. The default is HF_ENDPOINT, else Hugging Face.
	Endpoint string
	// Progress is told about downloads, if it is not nil.
	Progress io.Writer
	// Repair reads every cached file in full, and downloads again any that is damaged.
	Repair bool
	// Patience is how long a download may go without a byte. The default is a minute.
	Patience time.Duration
}

// Dir returns the folder that holds m, or would once it is fetched.
func Dir(m Model, opts Options) (string, error) {
	cache, err := cachedir.Find(opts.CacheDir)
	if err != nil {
		return "", err
	}
	return filepath.Join(cache, "models", m.Name, m.Revision), nil
}

// Cached reports whether m is in the cache, whole and undamaged.
func Cached(m Model, opts Options) bool {
	dir, err := Dir(m, opts)
	if err != nil {
		return false
	}
	for _, f := range m.Files {
		if check(f.in(dir), f, false) != nil {
			return false
		}
	}
	return true
}

// Fetch returns the folder that holds m, first downloading whatever it lacks.
// A cached file that has been damaged is an error, unless opts.Repair is set.
// Any number of processes may fetch at once.
func Fetch(ctx context.Context, m Model, opts Options) (dir string, err error) {
	if dir, err = Dir(m, opts); err != nil {
		return "", err
	}
	missing := m
	missing.Files = nil
	for _, f := range m.Files {
		switch err := check(f.in(dir), f, opts.Repair); {
		case err == nil:
		case errors.Is(err, fs.ErrNotExist), opts.Repair:
			missing.Files = append(missing.Files, f)
		case errors.Is(err, errMismatch):
			return "", fmt.Errorf("%s is damaged: %w; run `turnout model pull %s` to repair it", f.in(dir), err, m.Name)
		default:
			return "", fmt.Errorf("reading the model cache: %w; set TURNOUT_CACHE_DIR to a folder that you can use", err)
		}
	}
	if len(missing.Files) == 0 {
		return dir, nil
	}

	opts.Endpoint = strings.TrimRight(cmp.Or(opts.Endpoint, os.Getenv("HF_ENDPOINT"), defaultEndpoint), "/")
	opts.Patience = cmp.Or(opts.Patience, defaultPatience)
	err = download(ctx, missing, dir, opts)
	switch _, onDisk := errors.AsType[*fs.PathError](err); {
	case err == nil:
		return dir, nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case onDisk:
		return "", fmt.Errorf("saving the model %s: %w; set TURNOUT_CACHE_DIR to a writable folder with %d MB free", m.Name, err, m.Megabytes())
	}
	return "", fmt.Errorf("downloading the model %s: %w; try again, set HF_ENDPOINT to a mirror, name a copy with --model FOLDER, "+
		"match words alone with --provider lexical, or use a hosted provider such as --provider jev", m.Name, err)
}

func (f File) in(dir string) string { return filepath.Join(dir, filepath.FromSlash(f.Path)) }
