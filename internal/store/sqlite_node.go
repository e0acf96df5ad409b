package store

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// On SQLite a node is alive while it holds the lock on a file that bears its name.
const nodePrefix = "node-"

// nodeLock takes a digest, as a node's name may have come from a backup.
func nodeLock(node string) string { return nodePrefix + digestOf(node) }

func (s *sqlite) join(ctx context.Context, node string, _ func(Note)) (leave func(), err error) {
	var lock *flock.Flock
	err = s.alone(ctx, func() (err error) { // or a file that is about to be locked could be swept away
		if err := s.sweepLocks(); err != nil {
			return err
		}
		lock, err = s.lock(ctx, nodeLock(node))
		return err
	})
	return func() {
		_ = lock.Close() // the process's end would release it too
		_ = os.Remove(lock.Path())
	}, err
}

// sweepLocks removes the files of the nodes that have died.
func (s *sqlite) sweepLocks() error {
	files, err := os.ReadDir(s.locks)
	for _, file := range files {
		if strings.HasPrefix(file.Name(), nodePrefix) {
			if _, err := s.held(file.Name()); err != nil {
				return err
			}
		}
	}
	return err
}

func (s *sqlite) present(_ context.Context, node string) (bool, error) { return s.held(nodeLock(node)) }

// held reports whether a lock is held, and otherwise removes its file.
func (s *sqlite) held(name string) (bool, error) {
	lock := flock.New(filepath.Join(s.locks, name))
	if free, err := lock.TryRLock(); !free {
		return true, err
	}
	defer os.Remove(lock.Path())
	return false, lock.Close()
}

func (*sqlite) grace() time.Duration { return 0 }

// tell has no way to the other processes, which find changes by looking.
func (*sqlite) tell(Note) {}
