package qa

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/secret"
)

// Run plays a suite. A case that fails or cannot be judged is part of the
// report. An error means a mistake in the suite or the options, or that ctx
// ended; then there is a report too, in which what was not played is an error.
func Run(ctx context.Context, b Browser, s *Suite, opts Options) (*Report, error) {
	r, err := newRun(b, s, opts)
	if err != nil {
		return nil, err
	}
	play := (*round).play
	if opts.Elsewhere != nil {
		play = (*round).delegate
	}
	start := time.Now()
	for repeat := 1; repeat <= r.opts.Repeat && len(s.Cases) > 0 && ctx.Err() == nil; repeat++ {
		play(&round{run: r, repeat: repeat}, ctx)
	}
	return r.report(start), ctx.Err()
}

// A run is the state of one call of [Run].
type run struct {
	browser Browser
	suite   *Suite
	opts    Options
	hidden  secret.Set

	mu           sync.Mutex
	cases, roles [][]Attempt // in the suite's order
	problems     []string
}

func newRun(b Browser, s *Suite, opts Options) (*run, error) {
	opts, err := opts.withDefaults()
	if err != nil {
		return nil, err
	}
	r := &run{browser: b, suite: s, opts: opts, cases: make([][]Attempt, len(s.Cases)), roles: make([][]Attempt, len(s.Roles))}
	if err := r.check(); err != nil {
		return nil, r.hidden.Error(err)
	}
	return r, nil
}

// check finds what would stop the run, before any page is opened.
func (r *run) check() error {
	s := r.suite
	if len(s.Cases) > 0 { // a shard may be empty
		if err := s.validate(unplaced); err != nil {
			return err
		}
	}
	if r.opts.Elsewhere != nil { // the variables are the deputies' to check
		return r.checkPortable()
	}
	sc, err := newScope(s, &r.opts, &r.hidden, token())
	err = cmp.Or(sc.checkVariables(s.Facts, s.Secrets), err)
	for _, c := range s.Cases {
		role := s.role(c.Role)
		err = cmp.Or(err, sc.checkVariables(role.Facts, role.Secrets), sc.checkVariables(c.Facts, c.Secrets))
		if _, bad := sc.address(c.Start); bad != nil && !placeholder.MatchString(c.Start) {
			err = cmp.Or(err, fmt.Errorf("%s:%d: the start of %q: %w", cmp.Or(s.Path, s.Name), c.Line, c.Name, bad))
		}
	}
	if err == nil && r.opts.Out != "" {
		err = os.MkdirAll(r.opts.Out, 0o777)
	}
	return err
}

// hiddenFrom returns the run's secrets so far, and the passwords that a case spells out.
func (r *run) hiddenFrom(c Case) *secret.Set {
	hidden := new(secret.Set)
	hidden.Add(r.hidden.Values()...)
	for _, l := range c.legs() {
		hidden.Add(agent.Task{Goal: l.goal()}.Hidden()...)
	}
	return hidden
}

// note keeps a problem that is no case's verdict.
func (r *run) note(problem error) {
	if problem != nil {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.problems = append(r.problems, r.hidden.Scrub(problem.Error()))
	}
}
