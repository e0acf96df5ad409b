package qa

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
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
		if err := s.validate(func(_ any, format string, args ...any) error { return fmt.Errorf(format, args...) }); err != nil {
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

// role returns the role with a name, or the zero Role.
func (s *Suite) role(name string) Role {
	if i := slices.IndexFunc(s.Roles, func(r Role) bool { return r.Name == name }); i >= 0 {
		return s.Roles[i]
	}
	return Role{}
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

// A round is one repeat of a whole suite.
type round struct {
	*run
	repeat int

	shared  scope
	saved   values // by the suite's set-up
	unready error  // why no case can start
	signIns map[string]func() (*browser.SignIn, error)
	// commit, if set, is called before an irreversible action, which an error keeps from being sent.
	commit func(*play, agent.Risk) error
}

// tokens are a round's {run}, and the {unique} of its set-up and clean-up.
type tokens struct {
	Run    string `json:"run"`
	Unique string `json:"unique"`
}

func newTokens() tokens { return tokens{token(), token()} }

// begin returns the scope of the suite's own requests.
func (r *round) begin(t tokens) scope {
	r.shared, r.unready = newScope(r.suite, &r.opts, &r.hidden, t.Run)
	own := r.shared
	own.unique = t.Unique
	own, err := own.with(r.suite.Facts, r.suite.Secrets)
	r.unready = cmp.Or(r.unready, err)
	return own
}

func (r *round) cleanUp(ctx context.Context, own scope) {
	if err := own.cleanUp(ctx, r.suite.Cleanup); err != nil {
		r.note(fmt.Errorf("cleaning up: %w", err))
	}
}

func (r *round) play(ctx context.Context) {
	if own := r.begin(newTokens()); r.unready == nil {
		own, r.saved, r.unready = own.setUp(ctx, r.suite.Setup)
		defer r.cleanUp(ctx, own)
	}
	r.signIns = map[string]func() (*browser.SignIn, error){}
	for i, role := range r.suite.Roles {
		r.signIns[role.Name] = sync.OnceValues(func() (*browser.SignIn, error) { return r.playRole(ctx, i) })
	}
	r.eachLane(func(lane []int) {
		for _, i := range lane {
			if ctx.Err() == nil {
				r.try(ctx, r.suite.Cases[i], false, &r.cases[i])
			}
		}
	})
}

// eachLane calls play for as many lanes at once as may run.
func (r *round) eachLane(play func(lane []int)) {
	all := lanes(r.suite.Cases)
	slices.SortStableFunc(all, func(a, b []int) int { return len(b) - len(a) }) // a long group would otherwise finish alone
	var g errgroup.Group
	g.SetLimit(r.opts.Parallel)
	for _, lane := range all {
		g.Go(func() error {
			play(lane)
			return nil
		})
	}
	_ = g.Wait() // no lane fails
}

// try plays a case until it passes or may not be retried, and returns the last play.
func (r *round) try(ctx context.Context, c Case, isRole bool, attempts *[]Attempt) *play {
	for retry := 0; ; retry++ {
		p := &play{Attempt: Attempt{Repeat: r.repeat, Retry: retry}, scope: r.shared, round: r, c: c, isRole: isRole}
		p.attempt(ctx)
		last := p.Passed || p.Irreversible || retry == r.opts.Retries || ctx.Err() != nil

		r.mu.Lock()
		*attempts = append(*attempts, p.Attempt)
		if r.opts.OnAttempt != nil && !isRole {
			r.opts.OnAttempt(c.Name, p.Attempt, last)
		}
		r.mu.Unlock()
		if last {
			return p
		}
	}
}

// scopeOf returns a case's values, with a {unique} of their own.
func (r *round) scopeOf(c Case) (scope, error) {
	sc := r.shared
	sc.hidden = r.hiddenFrom(c)
	sc, err := sc.with(r.suite.Facts, r.suite.Secrets)
	if err := cmp.Or(r.unready, err); err != nil {
		return sc, err
	}
	role := r.suite.role(c.Role)
	return sc.plusAll(r.saved).with(slices.Concat(role.Facts, c.Facts), slices.Concat(role.Secrets, c.Secrets))
}

func (r *round) playRole(ctx context.Context, i int) (*browser.SignIn, error) {
	role := r.suite.Roles[i]
	p := r.try(ctx, role.asCase(), true, &r.roles[i])
	switch {
	case p.Failure != "":
		return nil, fail("could not sign in as %s: %s", role.Name, p.Failure)
	case p.Error != "":
		return nil, errors.New("could not sign in as " + role.Name + ": " + p.Error)
	}
	return p.signIn, nil
}

func (r Role) asCase() Case {
	return Case{Name: r.Name, Settings: Settings{Facts: r.Facts, Secrets: r.Secrets}, Script: r.Script}
}
