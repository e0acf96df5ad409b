package qa

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
)

// A Deputy does the errands of one run, several at once. It signs in once for
// each role and repeat, and keeps the cookies to itself.
type Deputy struct {
	Browser Browser
	// Options give the models, the environment and who watches. The rest comes with each errand.
	Options Options

	signIns sync.Map // *sharedSignIn by signInKey
}

type signInKey struct {
	repeat int
	role   string
}

// A sharedSignIn is played by the first case that needs it and is not interrupted.
type sharedSignIn struct {
	mu     sync.Mutex
	played bool
	signIn *browser.SignIn
	err    error
}

// Do does an errand. It calls note as each case of a group ends, and before any
// irreversible action, which is sent only if note succeeds. To take over from a
// deputy that was lost, pass its last note as before: no case that it ended, or
// had committed to such an action, is played again.
func (d *Deputy) Do(ctx context.Context, e Errand, before Outcome, note func(Outcome) error) (Outcome, error) {
	dir, err := os.MkdirTemp("", "turnout-errand-")
	if err != nil {
		return Outcome{}, err
	}
	defer os.RemoveAll(dir)
	r, err := d.unpack(e, dir)
	if err != nil {
		return Outcome{}, err
	}
	own := r.begin(e.Tokens)
	switch {
	case e.Stage == playing:
		if r.saved = e.Saved; e.Unready != "" {
			r.unready = errors.New(e.Unready)
		}
		before.cutOff()
		return (&deputyRound{round: r, given: e, out: before, note: note}).play(ctx, d)
	case r.unready != nil:
	case e.Stage == settingUp:
		_, r.saved, r.unready = own.setUp(ctx, r.suite.Setup)
	default:
		r.cleanUp(ctx, own.plusAll(e.Saved))
	}
	out := Outcome{Saved: r.saved, Problems: r.problems}
	if r.unready != nil {
		out.Unready = r.hidden.Scrub(r.unready.Error())
	}
	return out, nil
}

// unpack makes a round of an errand, with its files in dir.
func (d *Deputy) unpack(e Errand, dir string) (*round, error) {
	opts := Options{
		Decider: d.Options.Decider, Writer: d.Options.Writer, Getenv: d.Options.Getenv, Watch: d.Options.Watch,
		Out: filepath.Join(dir, "out"), Mode: e.Mode, BaseURL: e.BaseURL, Facts: e.Facts, MaxSteps: e.MaxSteps, Retries: e.Retries,
	}
	e.Suite.Path = filepath.Join(dir, "suite", filepath.Base(cmp.Or(e.File, "qa.yaml")))
	if err := e.Files.write(filepath.Dir(e.Suite.Path)); err != nil {
		return nil, err
	}
	r, err := newRun(d.Browser, &e.Suite, opts)
	return &round{run: r, repeat: e.Repeat}, err
}

// A deputyRound plays one errand's cases, and keeps its outcome up to date.
type deputyRound struct {
	*round
	given Errand
	out   Outcome
	note  func(Outcome) error
}

func (e *deputyRound) play(ctx context.Context, d *Deputy) (Outcome, error) {
	e.commit, e.signIns = e.commitTo, map[string]func() (*browser.SignIn, error){}
	for i, role := range e.suite.Roles {
		found, _ := d.signIns.LoadOrStore(signInKey{e.repeat, role.Name}, new(sharedSignIn))
		shared := found.(*sharedSignIn)
		e.signIns[role.Name] = func() (*browser.SignIn, error) {
			shared.mu.Lock()
			defer shared.mu.Unlock()
			if !shared.played {
				shared.signIn, shared.err = e.playRole(ctx, i)
				shared.played = ctx.Err() == nil
			}
			return shared.signIn, shared.err
		}
	}
	for i := len(e.out.Cases); i < len(e.suite.Cases); i++ {
		e.try(ctx, e.suite.Cases[i], false, &e.cases[i])
		e.out.Cases = append(e.out.Cases, e.cases[i])
		err := cmp.Or(ctx.Err(), e.gather())
		if err == nil && i+1 < len(e.suite.Cases) {
			err = e.note(e.out)
		}
		if err != nil {
			return e.out, err
		}
	}
	return e.out, nil
}

// commitTo writes down what is to be reported of a case, should nothing more be heard of it.
func (e *deputyRound) commitTo(p *play, risk agent.Risk) error {
	if p.isRole {
		return fmt.Errorf("a sign-in may not %s on workers, as each of them signs in; move that to a case", risk.Action)
	}
	a := p.Attempt
	a.Irreversible, a.Error = true, fmt.Sprintf("cut off after it was cleared to %s, which is irreversible, so it was not run again; see whether that took effect", risk.Action)
	err := e.gather()
	out := e.out
	out.Committed = append(slices.Clone(e.cases[len(out.Cases)]), p.scrubbed(a))
	return cmp.Or(err, e.note(out))
}

// gather adds the sign-ins, problems and files so far to the outcome.
func (e *deputyRound) gather() error {
	if e.out.Out == nil {
		e.out.Out = files{}
	}
	if e.out.Recordings == nil {
		e.out.Recordings = files{}
	}
	if e.out.Roles == nil {
		e.out.Roles = map[string][]Attempt{}
	}
	for i, attempts := range e.roles {
		if len(attempts) > 0 {
			e.out.Roles[e.suite.Roles[i].Name] = attempts
		}
	}
	e.out.Problems, e.problems = append(e.out.Problems, e.problems...), nil

	recordings := files{}
	err := errors.Join(e.out.Out.readAll(e.opts.Out), recordings.readAll(RecordingsDir(e.suite.Path)))
	for name, content := range recordings {
		if !bytes.Equal(content, e.given.Files[RecordingsDir(e.given.File)+"/"+name]) {
			e.out.Recordings[name] = content
		}
	}
	return err
}
