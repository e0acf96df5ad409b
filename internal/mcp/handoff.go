package mcp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/jevenv"
)

// A handoff is the folder in which a secret is left for one call to take.
type handoff struct {
	// dirs are absolute. There are two by default, as jev-browser was renamed.
	dirs []string
	// passwordOrigin is the only place where a password is typed. No caller chooses it.
	passwordOrigin string
}

func newHandoff(jev *jevenv.Env) handoff {
	h := handoff{passwordOrigin: jev.Get("BROWSER_PASSWORD_ORIGIN")}
	if set := jev.Get("BROWSER_HANDOFF_DIR"); set != "" {
		if dir, err := filepath.Abs(set); err == nil {
			h.dirs = []string{dir}
		}
	} else if home, err := os.UserHomeDir(); err == nil {
		h.dirs = []string{filepath.Join(home, ".jev-browser", "handoff"), filepath.Join(home, ".discern-browser", "handoff")}
	}
	return h
}

// take reads and deletes a file that only this user could have left, directly in
// the folder. Any other is left alone.
func (h handoff) take(argument, path string) (string, error) {
	for _, dir := range h.dirs {
		if filepath.IsAbs(path) && filepath.Dir(path) == dir {
			value, err := takeFrom(dir, filepath.Base(path))
			if cause, ok := errors.AsType[*os.PathError](err); ok {
				err = cause.Err // its name may be the secret, by mistake
			}
			if err != nil {
				return "", fmt.Errorf("%s: %w", argument, err)
			}
			return value, nil
		}
	}
	return "", fmt.Errorf("%s must be the full path of a file directly in the handoff folder, %q", argument, h.dirs)
}

func takeFrom(dir, name string) (string, error) {
	info, err := os.Lstat(dir)
	if err != nil {
		return "", err
	}
	if !info.IsDir() || !isPrivate(info) {
		return "", errors.New("the handoff folder must be yours, with mode 0700, and not a link")
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	if info, err = root.Lstat(name); err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() || !isPrivate(info) {
		return "", errors.New("the file must be yours, with mode 0600, and neither a link nor linked to")
	}
	file, err := root.Open(name)
	if err != nil {
		return "", err
	}
	if opened, err := file.Stat(); err != nil || !os.SameFile(info, opened) {
		return "", errors.Join(errors.New("the file was replaced while it was being read"), file.Close())
	}
	value, err := app.ReadCredential("the file", file)
	return value, errors.Join(err, file.Close(), root.Remove(name))
}
