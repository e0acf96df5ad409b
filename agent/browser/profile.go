package browser

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	profilePrefix = "turnout-profile-"
	// lockName is locked for as long as the profile's owner lives. claimName is
	// made after that, so that a profile is not taken for abandoned at its birth.
	lockName, claimName = "turnout.lock", "turnout.claimed"
	// unclaimedAge is how old a profile must be for its owner to have died between the two.
	unclaimedAge = time.Hour
	// A killed browser's helpers may write to the profile, or hold it open, a moment longer.
	removeTries, removePause = 40, 25 * time.Millisecond
)

// A profile is a temporary folder for a browser's data.
type profile struct {
	dir  string
	lock *flock.Flock
}

func profileAt(dir string) profile { return profile{dir, flock.New(filepath.Join(dir, lockName))} }

func newProfile() (profile, error) {
	dir, err := os.MkdirTemp("", profilePrefix)
	if err != nil {
		return profile{}, err
	}
	p := profileAt(dir)
	if err := errors.Join(p.lock.Lock(), os.WriteFile(filepath.Join(dir, claimName), nil, 0o600)); err != nil {
		return profile{}, errors.Join(err, p.remove())
	}
	return p, nil
}

func (p profile) remove() (err error) {
	// Chromium keeps one socket in a folder of its own, which it clears only if it is not killed.
	if socket, err := os.Readlink(filepath.Join(p.dir, "SingletonSocket")); err == nil && filepath.Base(socket) == "SingletonSocket" {
		for _, path := range []string{socket, filepath.Join(filepath.Dir(socket), "SingletonCookie"), filepath.Dir(socket)} {
			_ = os.Remove(path) // they hold no data
		}
	}
	p.lock.Close() // first, as Windows removes no open file
	for range removeTries {
		if err = os.RemoveAll(p.dir); err == nil {
			break
		}
		time.Sleep(removePause)
	}
	return err
}

// removeAbandonedProfiles clears up after our processes that were killed. What
// it cannot remove is left for the next start.
func removeAbandonedProfiles() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), profilePrefix) {
			continue
		}
		p := profileAt(filepath.Join(os.TempDir(), entry.Name()))
		if _, err := os.Stat(filepath.Join(p.dir, claimName)); err != nil {
			if info, err := entry.Info(); err != nil || time.Since(info.ModTime()) < unclaimedAge {
				continue
			}
		}
		if free, _ := p.lock.TryLock(); free {
			_ = p.remove()
		}
	}
}
