package workspace

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/turnout/turnout/internal/textfile"
)

// clockGrain is the coarsest that file systems keep time. Until a file is this
// old it can change again and keep its time, so it is read each time.
const clockGrain = 2 * time.Second

// A file is what a file held at one moment.
type file struct {
	*content
	info    fs.FileInfo
	settled bool // an unchanged info proves an unchanged content
}

// A content is the same pointer for as long as its file's bytes are the same.
type content struct {
	name     string
	revision string
	data     []byte
	text     []byte // data as UTF-8
	err      error  // why there is no text
	foreign  bool   // it is known to be no flow; guarded by the entry's lock
}

// refresh returns the file as it is now, or nil if the folder has no such
// regular file. The caller holds e.mu.
func (f *Folder) refresh(e *entry, name string) *file {
	info, err := f.root.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		delete(e.files, name)
		return nil
	}
	known := e.files[name]
	if known != nil && known.settled && unchanged(known.info, info) {
		return known
	}
	now := &file{info: info, settled: time.Since(info.ModTime()) > clockGrain}
	data, err := f.read(name)
	if known != nil && (known.data == nil) == (err != nil) && bytes.Equal(known.data, data) {
		now.content = known.content
	} else {
		sum := sha256.Sum256(data)
		now.content = &content{name: name, revision: hex.EncodeToString(sum[:16]), data: data, err: err}
		if err == nil {
			now.text, now.err = textfile.Decode(name, data)
		}
	}
	e.files[name] = now
	return now
}

func unchanged(a, b fs.FileInfo) bool {
	return os.SameFile(a, b) && a.ModTime().Equal(b.ModTime()) && a.Size() == b.Size() && a.Mode() == b.Mode()
}

// read returns a file's bytes, or enough of them to show that it is too large.
func (f *Folder) read(name string) ([]byte, error) {
	r, err := f.root.Open(name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(io.LimitReader(r, textfile.MaxSize+1))
}

func (f *Folder) exists(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}

func (c *content) blank() bool { return c.err == nil && len(bytes.TrimSpace(c.text)) == 0 }
