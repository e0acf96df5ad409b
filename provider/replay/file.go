package replay

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/turnout/turnout/internal/jsonsize"
	"github.com/turnout/turnout/internal/plainjson"
	"github.com/turnout/turnout/internal/textfile"
)

// read takes in the lines of a file.
func (c *contents) read(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("reading the recording: %w; make one with --record", err)
	}
	number := 0
	for text := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		number++
		var l line
		err := jsonsize.Unmarshal(text, &l)
		switch {
		case number == 1 && l.Version == 0:
			return fmt.Errorf("%s is not a Turnout recording; name another file", path)
		case l.Version > formatVersion:
			return fmt.Errorf("%s is a recording of version %d, and this Turnout reads version %d; upgrade Turnout", path, l.Version, formatVersion)
		case len(bytes.TrimSpace(text)) == 0:
		case err != nil && !bytes.HasSuffix(text, []byte("\n")):
			// A run was killed in the middle of its last line.
		case err != nil || !c.add(l):
			return fmt.Errorf("%s:%d: this line of the recording is damaged; delete it, and --record will ask again", path, number)
		}
	}
	return nil
}

// create makes sure that the file exists and can be written, before anything is paid for.
func (r *Recording) create() error {
	if err := os.MkdirAll(filepath.Dir(r.path), 0o777); err != nil {
		return err
	}
	if info, err := os.Stat(r.path); err == nil && !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	return r.write(nil)
}

// keep adds lines to the contents and to the end of the file. The caller holds the lock.
func (r *Recording) keep(lines ...line) error {
	for _, l := range lines {
		r.add(l)
	}
	if err := r.write(lines); err != nil {
		return fmt.Errorf("adding to the recording: %w", err)
	}
	return nil
}

// write appends lines, opening the file anew in case another run has replaced it.
func (r *Recording) write(lines []line) error {
	data, err := encode(lines)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(r.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

// tidy replaces the file, in one step, with its lines in order. It reads the file
// first, to keep what another run has added meanwhile.
func (r *Recording) tidy() error {
	if err := r.read(r.path); err != nil {
		return err
	}
	data, err := encode(r.lines())
	if err != nil {
		return err
	}
	if err := textfile.Write(r.path, data); err != nil {
		return fmt.Errorf("saving the recording %w", err)
	}
	return nil
}

func encode(lines []line) ([]byte, error) {
	var data []byte
	for _, l := range lines {
		text, err := plainjson.Marshal(l)
		if err != nil {
			return nil, err
		}
		data = append(append(data, text...), '\n')
	}
	return data, nil
}
