package qa

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
)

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
