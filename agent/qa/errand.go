package qa

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/textfile"
)

// An Errand is a part of a run for a [Deputy] to do on another machine: the
// suite's set-up, its clean-up, a case or a group. As JSON it has all that the
// deputy needs, and no secret.
type Errand struct {
	Stage stage `json:"stage"`
	// Suite has only the cases to play. File is its file's name, if it has one, and
	// Files are the uploads and recordings that they need from its folder.
	Suite Suite  `json:"suite"`
	Files files  `json:"files,omitempty"`
	File  string `json:"file,omitempty"`

	Mode     Mode         `json:"mode"`
	BaseURL  string       `json:"base_url,omitempty"`
	Facts    []agent.Fact `json:"facts,omitempty"`
	MaxSteps int          `json:"max_steps,omitempty"`
	Retries  int          `json:"retries,omitempty"`

	Repeat int    `json:"repeat"`
	Tokens tokens `json:"tokens"`
	// Saved is what the suite's set-up saved, and Unready why that failed.
	Saved   values `json:"saved,omitempty"`
	Unready string `json:"unready,omitempty"`
}

type stage string

const (
	settingUp  stage = "set-up"
	playing    stage = "cases"
	cleaningUp stage = "clean-up"
)

// An Outcome is what came of an [Errand], or has so far.
type Outcome struct {
	// Cases has the attempts at each case that has ended, and Roles those at the sign-ins, by name.
	Cases [][]Attempt          `json:"cases,omitempty"`
	Roles map[string][]Attempt `json:"roles,omitempty"`
	// Committed has the attempts at the next case, if that is about to send an irreversible action.
	Committed []Attempt `json:"committed,omitempty"`
	Problems  []string  `json:"problems,omitempty"`
	Saved     values    `json:"saved,omitempty"`
	Unready   string    `json:"unready,omitempty"`
	// Recordings are those that changed, and Out is the logs, screenshots and downloads.
	Recordings files `json:"recordings,omitempty"`
	Out        files `json:"out,omitempty"`
}

// cutOff ends the case that had committed itself when its deputy was lost.
func (o *Outcome) cutOff() {
	if o.Committed != nil {
		o.Cases, o.Committed = append(o.Cases, o.Committed), nil
	}
}

// files are contents, by paths with slashes that stay within some folder.
type files map[string][]byte

// read adds a file, unless there is none.
func (f files) read(dir, name string) error {
	content, err := os.ReadFile(filepath.Join(dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	f[filepath.ToSlash(name)] = content
	return err
}

func (f files) write(dir string) (err error) {
	for name, content := range f {
		if !filepath.IsLocal(name) {
			return fmt.Errorf("the file %q is outside its folder", name)
		}
		err = errors.Join(err, textfile.Write(filepath.Join(dir, name), content))
	}
	return err
}

// readAll adds the files in a folder, if there is one, and below it.
func (f files) readAll(dir string) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil || entry.IsDir():
			return err
		}
		return f.read(dir, name)
	})
}
