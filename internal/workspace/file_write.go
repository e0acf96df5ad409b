package workspace

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/textfile"
)

// newFileMode leaves permissions to the umask, as an editor does.
const newFileMode = 0o666

// maxLinks is as many links in a row as [os.Root] follows.
const maxLinks = 8

// encode returns text in the encoding that the file's byte-order mark declares.
func (c *content) encode(text []byte) ([]byte, error) {
	for mark, declared := range map[string]encoding.Encoding{
		"\xef\xbb\xbf": unicode.UTF8BOM,
		"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if bytes.HasPrefix(c.data, []byte(mark)) {
			return declared.NewEncoder().Bytes(text)
		}
	}
	return text, nil
}

// replace gives a file a new text in one step, unless it is no longer as old.
func (f *Folder) replace(old *file, text []byte) error {
	data, err := old.encode(text)
	if err != nil || bytes.Equal(data, old.data) {
		return err
	}
	if old.info.Mode()&0o200 == 0 {
		return fault.Forbidden("%s is read-only; make it writable, or edit a copy", old.name)
	}
	target := f.follow(old.name)
	draft := filepath.Join(filepath.Dir(target), ".turnout-"+rand.Text())
	if err := f.create(draft, data, old.info.Mode().Perm()); err != nil {
		return err
	}
	defer func() { _ = f.root.Remove(draft) }()                         // already gone, if the save succeeds
	if err := f.root.Chmod(draft, old.info.Mode().Perm()); err != nil { // whatever the umask
		return err
	}
	if err := f.checkUnchanged(old); err != nil { // last, to leave an editor the least time
		return err
	}
	return f.root.Rename(draft, target)
}

// remove deletes a file, unless it is no longer as old.
func (f *Folder) remove(old *file) error {
	if err := f.checkUnchanged(old); err != nil {
		return err
	}
	return f.root.Remove(old.name)
}

func (f *Folder) checkUnchanged(old *file) error {
	if data, err := f.read(old.name); err != nil || !bytes.Equal(data, old.data) {
		return stale(old.name)
	}
	return nil
}

func stale(name string) error {
	return fault.Conflict("%s has changed since it was read; load it again and repeat the change", name)
}

// follow returns the file that a link leads to, so that a save keeps the link.
func (f *Folder) follow(name string) string {
	for range maxLinks {
		target, err := f.root.Readlink(name)
		if err != nil {
			break
		}
		name = filepath.Join(filepath.Dir(name), target)
	}
	return name
}

// create writes a file that does not exist yet.
func (f *Folder) create(name string, data []byte, perm fs.FileMode) error {
	if len(data) > textfile.MaxSize {
		return fault.Invalid(fmt.Errorf("the file would be larger than %d MB; split it", textfile.MaxSize>>20))
	}
	w, err := f.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	switch {
	case errors.Is(err, fs.ErrExist):
		return taken(name)
	case errors.Is(err, fs.ErrPermission):
		return fault.Forbidden("the server may not write in the folder of flows; change the folder's permissions")
	case err != nil:
		return err
	}
	_, err = w.Write(data)
	if err = errors.Join(err, w.Sync(), w.Close()); err != nil {
		return errors.Join(err, f.root.Remove(name))
	}
	return nil
}

func taken(name string) error {
	return fault.Conflict("%s is already in the folder; choose another name", name)
}

// createAll writes all of the texts or none, each in the encoding of its data.
func (f *Folder) createAll(files []*content) error {
	for i, file := range files {
		data, err := file.encode(file.text)
		if err == nil {
			err = f.create(file.name, data, newFileMode)
		}
		if err != nil {
			for _, written := range files[:i] {
				err = errors.Join(err, f.root.Remove(written.name))
			}
			return err
		}
	}
	return nil
}
