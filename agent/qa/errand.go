package qa

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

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

// delegate is [round.play] with all the work done elsewhere.
func (r *round) delegate(ctx context.Context) {
	o := r.opts
	e := Errand{
		Suite: *r.suite, Repeat: r.repeat, Tokens: newTokens(),
		Mode: o.Mode, BaseURL: o.BaseURL, Facts: o.Facts, MaxSteps: o.MaxSteps, Retries: o.Retries,
	}
	e.Suite.Cases, e.Suite.Roles = nil, nil
	if len(r.suite.Setup) > 0 {
		e.Stage = settingUp
		out, err := o.Elsewhere(ctx, e)
		if e.Saved, e.Unready = out.Saved, out.Unready; err != nil {
			e.Unready = "setting up: " + err.Error()
		}
	}
	e.Stage = playing
	r.eachLane(func(lane []int) {
		if ctx.Err() == nil {
			r.send(ctx, e, lane)
		}
	})
	if len(r.suite.Cleanup) > 0 {
		e.Stage = cleaningUp
		out, err := o.Elsewhere(context.WithoutCancel(ctx), e)
		if r.problems = append(r.problems, out.Problems...); err != nil {
			r.note(fmt.Errorf("cleaning up: %w", err))
		}
	}
}

// send has a lane played. Each of its cases that the deputy did not end is an error.
func (r *round) send(ctx context.Context, e Errand, lane []int) {
	var out Outcome
	err := r.pack(&e, lane)
	if err == nil {
		out, err = r.opts.Elsewhere(ctx, e)
	}
	if out.cutOff(); ctx.Err() != nil {
		err = errInterrupted
	}
	for len(out.Cases) < len(lane) {
		why := cmp.Or(err, errors.New("it was not played"))
		out.Cases = append(out.Cases, []Attempt{{Repeat: r.repeat, Error: why.Error(), Course: Fresh, Trace: []string{}}})
	}
	if r.suite.Path != "" {
		r.note(out.Recordings.write(RecordingsDir(r.suite.Path)))
	}
	if r.opts.Out != "" {
		r.note(out.Out.write(r.opts.Out))
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	r.problems = append(r.problems, out.Problems...)
	for i, role := range r.suite.Roles {
		r.roles[i] = withSignIn(r.roles[i], out.Roles[role.Name])
	}
	for at, i := range lane {
		for n, a := range out.Cases[at] {
			if r.cases[i] = append(r.cases[i], a); r.opts.OnAttempt != nil {
				r.opts.OnAttempt(r.suite.Cases[i].Name, a, n+1 == len(out.Cases[at]))
			}
		}
	}
}

// withSignIn adds a deputy's attempts at a role. Each deputy signs in for itself;
// the report shows the last of a repeat, with the usage of them all.
func withSignIn(all, latest []Attempt) []Attempt {
	for len(all) > 0 && len(latest) > 0 && all[len(all)-1].Repeat == latest[0].Repeat {
		latest[0].Usage, all = latest[0].Usage.Plus(all[len(all)-1].Usage), all[:len(all)-1]
	}
	return append(all, latest...)
}

// pack adds a lane's cases to an errand, with their roles and files.
func (r *round) pack(e *Errand, lane []int) (err error) {
	var recordings []string
	uploads := slices.Clone(r.suite.Files)
	for _, i := range lane {
		c := r.suite.Cases[i]
		e.Suite.Cases, uploads, recordings = append(e.Suite.Cases, c), append(uploads, c.Files...), append(recordings, fileName(c.Name))
		if c.Role != "" && e.Suite.role(c.Role).Name == "" {
			e.Suite.Roles, recordings = append(e.Suite.Roles, r.suite.role(c.Role)), append(recordings, RolePrefix+fileName(c.Role))
		}
	}
	e.Files = files{}
	if r.suite.Path != "" {
		e.File = filepath.Base(r.suite.Path)
		for _, name := range recordings {
			uploads = append(uploads, filepath.Join(RecordingsDir(e.File), name+".yaml"))
		}
	}
	for _, name := range uploads {
		err = cmp.Or(err, e.Files.read(filepath.Dir(r.suite.Path), name))
	}
	return err
}
