package qa

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
)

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
