package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
	_ "modernc.org/sqlite" // the driver
)

const (
	// A write waits this long for another process, such as a restore.
	waitForLock = "_pragma=busy_timeout(30000)"
	// Each commit is flushed, through the drive's own cache on macOS too. What is
	// deleted is overwritten, and its space can be given back.
	writerOptions = waitForLock + "&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=fullfsync(1)" +
		"&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_pragma=auto_vacuum(INCREMENTAL)&_pragma=journal_size_limit(67108864)"
	readerOptions = waitForLock + "&_pragma=query_only(1)"

	// spareReaders serve turns while backups and long reports hold connections.
	spareReaders = 4

	// lockPoll is how often a process asks again for a lock that another holds.
	lockPoll = 20 * time.Millisecond
)

// sqlite is the engine of a history in a file.
type sqlite struct {
	*committer
	reader *sql.DB
	// locks is a folder beside the file, through which its processes know of each other.
	locks string
}

func openSQLite(_ context.Context, path string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil {
		return nil, err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, err
	}
	// As a URL, a path may hold "?" and "#". On Windows it needs a slash before the drive.
	name := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()

	writer, err := sql.Open("sqlite", name+"?"+writerOptions)
	if err != nil {
		return nil, err
	}
	writer.SetMaxOpenConns(1)
	reader, err := sql.Open("sqlite", name+"?"+readerOptions)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	readers := runtime.GOMAXPROCS(0) + spareReaders
	reader.SetMaxOpenConns(readers)
	reader.SetMaxIdleConns(readers)
	return &DB{Writer: writer, Reader: reader, engine: &sqlite{committer: newCommitter(writer), reader: reader, locks: path + "-locks"}}, nil
}

func (s *sqlite) close() error {
	s.stop()
	return errors.Join(s.reader.Close(), s.writer.Close())
}

// lock takes the lock of the given name, which lasts at most as long as this process.
func (s *sqlite) lock(ctx context.Context, name string) (*flock.Flock, error) {
	if err := os.MkdirAll(s.locks, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(s.locks, name))
	_, err := lock.TryLockContext(ctx, lockPoll)
	return lock, err
}

func (s *sqlite) alone(ctx context.Context, f func() error) error {
	lock, err := s.lock(ctx, "alone")
	if err != nil {
		return err
	}
	return errors.Join(f(), lock.Close())
}

// createPrivate makes the file, if there is none, readable by its user alone.
// SQLite gives its log the same permissions. An existing file is not opened,
// since closing it would drop the locks that this process holds on it.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

func (s *sqlite) bytes(ctx context.Context) (n int64, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`).Scan(&n)
	return n, err
}

// shrinkStep is 4 MB of pages, which are given back in a few milliseconds.
const shrinkStep = 1000

// shrink gives the file's free pages back to the file system.
func (s *sqlite) shrink(ctx context.Context) error {
	var free int
	err := s.reader.QueryRowContext(ctx, `PRAGMA freelist_count`).Scan(&free)
	for ; free > 0 && err == nil; free -= shrinkStep {
		err = s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, fmt.Sprintf(`PRAGMA incremental_vacuum(%d)`, shrinkStep))
			return err
		})
	}
	return err
}
