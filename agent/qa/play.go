package qa

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/secret"
	"github.com/turnout/turnout/internal/textfile"
)

const (
	// loadLimit is for a first page; one that takes longer is not coming.
	loadLimit       = time.Minute
	screenshotLimit = 10 * time.Second
)

// siteDown matches the errors of a site that does not answer, or whose gateway says so.
var siteDown = lazy.Compile(`^(?:a request failed with )?HTTP 50[234]|net::ERR_(?:CONNECTION_\w+|EMPTY_RESPONSE|TUNNEL_CONNECTION_FAILED|TIMED_OUT)`)

// A play is one attempt at a case, or at a role's sign-in.
type play struct {
	Attempt
	scope
	round    *round
	c        Case
	isRole   bool
	settings Settings
	legs     []leg
	files    []string

	page            *browser.Page
	due             time.Time
	log             *eventLog
	watcher         Watcher
	recorded, taken *recording

	read    []agent.Value
	errors  []string // that pages have shown
	console []string
	signIn  *browser.SignIn // that a role ended with
	// withheld is why an irreversible action, and so any other, may not be sent.
	withheld error
}

// gatedPage is a play's page, which takes no action once one has been withheld.
type gatedPage struct {
	agent.Env
	play *play
}

func (g gatedPage) Act(ctx context.Context, action agent.Action) (agent.Effect, error) {
	if g.play.withheld != nil {
		return agent.Effect{}, g.play.withheld
	}
	return g.Env.Act(ctx, action)
}

// stem returns the start of the names of the play's files.
func (p *play) stem() string {
	if p.isRole {
		return RolePrefix + fileName(p.c.Name)
	}
	return fileName(p.c.Name)
}

// attempt plays the case, and fills in the [Attempt].
func (p *play) attempt(ctx context.Context) {
	start := time.Now()
	p.Course, p.Trace = Replayed, []string{}
	name := fmt.Sprintf("%s-r%d", p.stem(), p.Repeat)
	if p.Retry > 0 {
		name += fmt.Sprintf("-retry%d", p.Retry)
	}
	p.log = &eventLog{dir: p.Out, name: name}

	err := p.prepareAndRun(ctx)
	if ctx.Err() != nil && err != nil {
		err = errInterrupted
	}
	if p.Passed = err == nil; errors.As(err, new(failure)) {
		p.Failure = err.Error()
	} else if err != nil {
		p.Error = err.Error()
	}
	if p.Passed && len(p.Difference) > 0 {
		p.Course = Healed
	}
	p.Answer, p.Seconds = strings.Join(p.sight(agent.View{}, nil).answers(), "; "), time.Since(start).Seconds()
	p.Attempt = p.scrubbed(p.Attempt)
	p.Log, err = p.log.close(p.c.Name, p.Attempt, p.hidden)
	p.round.note(err)
}

func (p *play) scrubbed(a Attempt) Attempt { return secret.Scrubbed(p.hidden, a) }

var errInterrupted = errors.New("the run was interrupted")

func (p *play) prepareAndRun(ctx context.Context) (err error) {
	signIn, err := p.prepare()
	if err != nil {
		return err
	}
	defer func() {
		if err := p.cleanUp(ctx, p.c.Cleanup); err != nil {
			p.round.note(fmt.Errorf("cleaning up after %q: %w", p.c.Name, err))
		}
	}()
	if p.scope, _, err = p.setUp(ctx, p.c.Setup); err != nil {
		return err
	}
	if err := p.open(ctx, signIn); err != nil {
		return err
	}
	defer p.page.Close()
	if p.Watch != nil {
		p.watcher = p.Watch(p.c.Name, Attempt{Repeat: p.Repeat, Retry: p.Retry, Log: p.log.file()}, p.page)
	}
	if p.watcher.Done != nil {
		defer p.watcher.Done()
	}
	if err := p.run(ctx); err != nil {
		p.photograph(ctx)
		return err
	}
	return nil
}

// prepare gathers the case's values and its recording, and returns its role's sign-in.
func (p *play) prepare() (signIn *browser.SignIn, err error) {
	suite := p.round.suite
	p.settings, p.legs = p.c.over(suite.Settings), p.c.legs()
	for _, name := range p.settings.Files {
		path, err := filepath.Abs(filepath.Join(filepath.Dir(suite.Path), name))
		if err != nil {
			return nil, err
		}
		p.files = append(p.files, path)
	}
	p.recorded, p.taken = new(recording), &recording{Version: recordingVersion, Case: p.c.Name}
	if suite.Path != "" && p.Mode != Rerecord {
		if p.recorded, err = loadRecording(p.recordingPath()); err != nil {
			return nil, err
		}
	}
	if p.scope, err = p.round.scopeOf(p.c); err != nil || p.c.Role == "" {
		return nil, err
	}
	return p.round.signIns[p.c.Role]()
}

func (p *play) recordingPath() string {
	return filepath.Join(RecordingsDir(p.round.suite.Path), p.stem()+".yaml")
}

func (p *play) open(ctx context.Context, signIn *browser.SignIn) (err error) {
	if p.URL, err = p.address(p.c.Start); err != nil {
		return fmt.Errorf("the start: %w", err)
	}
	p.origin = cmp.Or(p.origin, agent.Origin(p.URL))
	ctx, cancel := context.WithTimeout(ctx, loadLimit)
	defer cancel()
	p.page, err = p.round.browser.Open(ctx, p.URL, browser.PageOptions{Secrets: p.hidden.Values(), SignIn: signIn, DownloadDir: p.log.downloads()})
	return err
}

func (p *play) run(ctx context.Context) (err error) {
	p.due = time.Now().Add(duration(p.settings.Timeout, agent.DefaultMaxTime))
	for _, l := range p.legs {
		err := p.walk(ctx, l)
		if i := slices.IndexFunc(p.errors, siteDown.MatchString); i >= 0 && errors.As(err, new(failure)) && !p.expects(p.errors[i]) {
			return fmt.Errorf("the site is down: %s", p.errors[i])
		}
		if err != nil {
			return err
		}
	}
	if p.isRole {
		if p.signIn, err = p.page.SignIn(ctx); err != nil {
			return err
		}
	}
	p.record()
	return nil
}

// record saves the way that a case passed, if the recording does not have it.
func (p *play) record() {
	isNew := p.Course == Fresh || len(p.Difference) > 0 || p.Usage.Calls > 0
	if !isNew || p.round.suite.Path == "" || p.Mode == Strict {
		return
	}
	if err := p.taken.scrubbed(p.hidden).save(p.recordingPath()); err != nil {
		p.round.note(fmt.Errorf("saving the recording of %q: %w", p.c.Name, err))
	}
}

func (p *play) hear(e agent.Event) {
	switch e.Kind {
	case agent.EventObserve:
		p.errors = append(p.errors, keep(e.Glance.Errors, func(text string) bool { return !slices.Contains(p.errors, text) })...)
		p.readConsole()
	case agent.EventDecide:
		if answer := e.Decision.Answers[0]; answer.Provider != fromMemory {
			p.Provider, p.Model = answer.Provider, answer.Model
		}
	case agent.EventGate:
		if p.round.commit != nil && e.Note == "allowed" {
			p.withheld = cmp.Or(p.withheld, p.round.commit(p, *e.Risk))
		}
	case agent.EventVerify:
		if step := e.Outcome; step.Action.Verb != agent.Wait {
			p.Steps, p.Trace = p.Steps+1, append(p.Trace, step.String())
			p.Irreversible = p.Irreversible || step.Irreversible && !step.Skipped
		}
	}
	e = secret.Scrubbed(p.hidden, e)
	if p.log.events = append(p.log.events, e); p.watcher.Hear != nil {
		e.Facts = nil // one may yet turn out to be a password, and a watcher has no use for them
		p.watcher.Hear(e)
	}
}

// hide makes a secret of a value that is about to be typed into a password field.
func (p *play) hide(password string) {
	if isBlank(password) || slices.Contains(p.hidden.Values(), password) {
		return
	}
	p.hidden.Add(password)
	p.page.KeepSecret(password)
	if p.watcher.Forget != nil {
		p.watcher.Forget(password)
	}
}

// photograph keeps a picture of a page that failed, if one can be had.
func (p *play) photograph(ctx context.Context) {
	if p.Out == "" || ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, screenshotLimit)
	defer cancel()
	name := p.log.name + ".jpg"
	if image, err := p.page.Screenshot(ctx); err == nil && image != nil && textfile.Write(filepath.Join(p.Out, name), image) == nil {
		p.Screenshot = name
	}
}
