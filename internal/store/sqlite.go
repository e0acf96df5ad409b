package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver
)

//go:embed migrations/sqlite/*.sql
var migrations embed.FS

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
)

func openSQLite(ctx context.Context, path string) (writer, reader *sql.DB, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return nil, nil, err
	}
	if err := createPrivate(path); err != nil {
		return nil, nil, err
	}
	// As a URL, a path may hold "?" and "#". On Windows it needs a slash before the drive.
	name := (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()

	if writer, err = sql.Open("sqlite", name+"?"+writerOptions); err != nil {
		return nil, nil, err
	}
	writer.SetMaxOpenConns(1)
	if err = migrate(ctx, writer); err == nil {
		reader, err = sql.Open("sqlite", name+"?"+readerOptions)
	}
	if err != nil {
		return nil, nil, errors.Join(err, writer.Close())
	}
	readers := runtime.GOMAXPROCS(0) + spareReaders
	reader.SetMaxOpenConns(readers)
	reader.SetMaxIdleConns(readers)
	return writer, reader, nil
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

func migrate(ctx context.Context, writer *sql.DB) error {
	files, err := fs.Sub(migrations, "migrations/sqlite")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, writer, files)
	if err != nil {
		return err
	}
	found, known, err := provider.GetVersions(ctx)
	if err != nil {
		return err
	}
	if found > known {
		return fmt.Errorf("it was written by a newer Turnout (its version is %d, and this one reads %d); upgrade Turnout", found, known)
	}
	_, err = provider.Up(ctx)
	return err
}

const sizeInBytes = `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`

// shrinkStep is 4 MB of pages, which are given back in a few milliseconds.
const shrinkStep = 1000

// shrink gives the file's free pages back to the file system.
func (db *DB) shrink(ctx context.Context) error {
	var free int
	err := db.Reader.QueryRowContext(ctx, `PRAGMA freelist_count`).Scan(&free)
	for ; free > 0 && err == nil; free -= shrinkStep {
		_, err = db.exec(ctx, fmt.Sprintf(`PRAGMA incremental_vacuum(%d)`, shrinkStep))
	}
	return err
}
