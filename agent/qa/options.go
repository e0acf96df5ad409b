package qa

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
)

// A Browser opens pages, each in a context of its own. A [*browser.Browser] is one.
type Browser interface {
	Open(ctx context.Context, url string, opts browser.PageOptions) (*browser.Page, error)
}

// A Mode says what recordings are for.
type Mode string

// The modes.
const (
	// Heal follows recordings, lets the model take over where a page has changed,
	// and records what passed. It is the default.
	Heal Mode = "heal"
	// Strict fails a case that has no recording or leaves it. It asks no model and writes no recording.
	Strict Mode = "strict"
	// Rerecord follows no recording, and records what passed.
	Rerecord Mode = "rerecord"
)

// Options adjust a run. Only Decider is required, and a strict run needs not even that.
type Options struct {
	Decider turnout.Decider
	// Writer, if set, writes a field's text when no given value fits.
	Writer turnout.Writer
	Mode   Mode

	// BaseURL replaces the suite's, and Facts those of the same name.
	BaseURL string
	Facts   []agent.Fact
	// Getenv reads the variables that facts and secrets name. Nil means [os.Getenv].
	Getenv func(string) string
	// MaxSteps holds where the suite sets none.
	MaxSteps int
	// Approve is who a case that says `irreversible: ask` asks. Without it, that refuses.
	Approve func(ctx context.Context, risk agent.Risk) (bool, error)

	// Parallel is how many cases run at once; by default, [DefaultParallel].
	Parallel int
	// Repeat is how often the whole suite runs, set-up and sign-ins included; by default, once.
	Repeat int
	// Retries is how often a case that did not pass starts again, unless it has done something irreversible.
	Retries int

	// Out, if set, is a folder for each attempt's event log, and the screenshots of failures.
	Out string
	// Watch, if set, is called once the page of an attempt at a case or a role is
	// open. The attempt has only its Repeat, Retry and Log so far.
	Watch func(name string, attempt Attempt, page *browser.Page) Watcher
	// OnAttempt, if set, is told of each attempt at a case as it ends, one at a
	// time. last reports that no retry follows.
	OnAttempt func(name string, attempt Attempt, last bool)

	// Elsewhere, if set, has a [Deputy] do each part of the run. The browser, the
	// models and the variables are then the deputies', and nobody can be asked to
	// approve. With an error, it may return the last note of a deputy that was lost.
	Elsewhere func(ctx context.Context, e Errand) (Outcome, error)
}

// A Watcher follows one attempt as it is played. Any of its functions may be nil.
type Watcher struct {
	// Hear is told of each event.
	Hear func(agent.Event)
	// Forget is told of a value that is about to be typed into a password field,
	// and was no secret until then. The events so far may hold it.
	Forget func(password string)
	// Done is called before the page closes.
	Done func()
}

// DefaultParallel keeps a small CI machine busy without starving its pages.
const DefaultParallel = 4

// MaxParallel is the most cases that can run at once.
const MaxParallel = 64

// Past these, a number is a slip of the hand.
const maxRepeat, maxRetries = 1000, 10

func (o Options) withDefaults() (Options, error) {
	o.Mode, o.Parallel, o.Repeat = cmp.Or(o.Mode, Heal), cmp.Or(o.Parallel, DefaultParallel), cmp.Or(o.Repeat, 1)
	if o.Getenv == nil {
		o.Getenv = os.Getenv
	}
	switch {
	case o.Mode != Heal && o.Mode != Strict && o.Mode != Rerecord:
		return o, fmt.Errorf("there is no mode %q; use heal, strict or rerecord", o.Mode)
	case o.Decider == nil && o.Elsewhere == nil && o.Mode != Strict:
		return o, errors.New("a run that is not strict needs a Decider")
	case o.Parallel < 1 || o.Parallel > MaxParallel:
		return o, fmt.Errorf("%d cases cannot run at once; choose from 1 to %d", o.Parallel, MaxParallel)
	case o.Repeat < 1 || o.Repeat > maxRepeat:
		return o, fmt.Errorf("a suite cannot run %d times; choose from 1 to %d", o.Repeat, maxRepeat)
	case o.Retries < 0 || o.Retries > maxRetries:
		return o, fmt.Errorf("a case cannot be retried %d times; choose from 0 to %d", o.Retries, maxRetries)
	case o.MaxSteps < 0:
		return o, errors.New("the most steps must be above 0")
	}
	return o, nil
}
