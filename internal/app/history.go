package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/textfile"
)

// maxPruneDays is a century: any longer is a slip of the finger.
const maxPruneDays = 36500

// OpenHistory opens or creates the history at db, a path or a postgres:// URL, or, if
// that is empty, the [DefaultHistory] of dir.
func OpenHistory(ctx context.Context, dir, db string) (*store.DB, error) {
	if db == "" { // real conversations must not end up in the user's repository
		db = DefaultHistory(dir)
		if err := textfile.Write(filepath.Join(filepath.Dir(db), ".gitignore"), []byte("*\n")); err != nil {
			return nil, fmt.Errorf("%w; name a place for the history with --db", err)
		}
	}
	return store.Open(ctx, db)
}

// BackupName is the name for a backup made now.
func BackupName() string {
	return "turnout-history-" + time.Now().UTC().Format("20060102-150405") + ".jsonl.gz"
}

// BackupTo writes a backup to a new file, which is private to its user. It
// overwrites nothing, and leaves no file if it fails.
func BackupTo(ctx context.Context, db *store.DB, path string) (store.Counts, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return store.Counts{}, fmt.Errorf("%s exists; give the backup another name", path)
	} else if err != nil {
		return store.Counts{}, err
	}
	saved, err := db.Backup(ctx, file)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return store.Counts{}, errors.Join(err, os.Remove(path))
	}
	return saved, nil
}

// RestoreUpload restores a backup that may be slow to arrive. It goes to a
// temporary file first, so that turns do not wait on the network.
func RestoreUpload(ctx context.Context, db *store.DB, upload io.Reader) (store.Restored, error) {
	file, err := os.CreateTemp("", "turnout-restore-")
	if err != nil {
		return store.Restored{}, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	size, err := io.Copy(file, upload)
	if err != nil {
		return store.Restored{}, fmt.Errorf("receiving the backup: %w", err)
	}
	return db.Restore(ctx, io.NewSectionReader(file, 0, size))
}

// Prune removes what is older than so many days or, in a dry run, counts it.
func Prune(ctx context.Context, db *store.DB, days int, dryRun bool) (store.Counts, error) {
	if days < 0 || days > maxPruneDays {
		return store.Counts{}, fault.Invalid(fmt.Errorf("the age is %d days; it must be from 0 to %d", days, maxPruneDays))
	}
	cutoff := time.Now().AddDate(0, 0, -days)
	if dryRun {
		return db.Prunable(ctx, cutoff)
	}
	return db.Prune(ctx, cutoff)
}
