package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/agent/browser"
	"github.com/turnout/turnout/agent/qa"
	"github.com/turnout/turnout/internal/fault"
	"github.com/turnout/turnout/internal/store"
	"github.com/turnout/turnout/internal/tracing"
	"github.com/turnout/turnout/provider"
)

// maxSuiteRuns is few, as each has several pages open at once.
const maxSuiteRuns = 2

// A suitePlay is a suite run under way.
type suitePlay struct {
	viewer *Viewer
	file   string

	mu       sync.Mutex
	run      store.SuiteRun
	attempts []EndedAttempt
	logs     map[string]*recorder // of attempts that await their verdict, by name
	lost     error                // why something could not be stored
}

// An EndedAttempt is one playing of a case. Last reports that no retry follows.
type EndedAttempt struct {
	Case    string     `json:"case"`
	Attempt qa.Attempt `json:"attempt"`
	Last    bool       `json:"last"`
}

// Start begins a run of the suite in the named file, as that is now.
func (s *Suites) Start(ctx context.Context, file string, spec store.SuiteSpec) (store.SuiteRun, error) {
	suite, err := s.choose(file, spec)
	if err != nil {
		return store.SuiteRun{}, err
	}
	var p *provider.Provider
	if spec.Mode != qa.Strict {
		if p, err = s.viewer.providers.Get(ctx, spec.Provider); err != nil {
			return store.SuiteRun{}, err
		}
	}
	opts := qa.Options{Mode: spec.Mode, Repeat: spec.Repeat, Retries: spec.Retries, Getenv: s.viewer.providers.base.Getenv}
	if opts.BaseURL, err = s.baseURL(suite, spec.BaseURL); err != nil {
		return store.SuiteRun{}, err
	}
	if u, err := url.Parse(spec.BaseURL); err == nil && u.User != nil {
		u.User = nil
		spec.BaseURL = u.String()
	}
	if err := s.viewer.db.Ping(ctx); err != nil { // or saving would wait for it
		return store.SuiteRun{}, err
	}

	run := store.SuiteRun{ID: store.NewID(), Suite: file, Status: store.Running, Spec: spec, Total: len(suite.Cases) * max(spec.Repeat, 1), CreatedAt: store.Now()}
	play := &suitePlay{viewer: s.viewer, file: file, run: run, logs: map[string]*recorder{}}
	life, leave, err := s.playing.join(run.ID, play, play.admit)
	if err != nil {
		return store.SuiteRun{}, err
	}
	if err := play.save(nil); err != nil {
		leave()
		return store.SuiteRun{}, err
	}
	go func() {
		defer leave()
		if err := play.conclude(play.perform(tracing.Continue(life, ctx), suite, p, opts)); err != nil {
			slog.ErrorContext(life, "the end of a suite run was not stored", "run", run.ID, "error", err)
		}
	}()
	return run, nil
}

// choose returns a suite with only the cases that spec asks for.
func (s *Suites) choose(file string, spec store.SuiteSpec) (*qa.Suite, error) {
	suite, err := s.viewer.folder.Suite(file)
	if err != nil {
		return nil, err
	}
	if spec.Cases != nil {
		if suite.Cases, err = namedCases(suite.Cases, spec.Cases); err != nil {
			return nil, fault.Invalid(fmt.Errorf("%s: %w", file, err))
		}
	}
	if suite, err = suite.Select(qa.Selection{Tags: spec.Tags}); err != nil {
		return nil, fault.Invalid(err)
	}
	return suite, fault.Invalid(checkVariables(suite))
}

// namedCases returns the cases with the given names, in the suite's order.
func namedCases(all []qa.Case, names []string) (named []qa.Case, _ error) {
	if len(names) == 0 {
		return nil, errors.New("there are no cases to run; choose one")
	}
	unmet := make(map[string]bool, len(names))
	for _, name := range names {
		unmet[name] = true
	}
	for _, c := range all {
		if unmet[c.Name] {
			named, unmet[c.Name] = append(named, c), false
		}
	}
	if i := slices.IndexFunc(names, func(name string) bool { return unmet[name] }); i >= 0 {
		return nil, fmt.Errorf("the suite has no case named %.80q", names[i])
	}
	return named, nil
}

// baseURL returns what is to replace a suite's own, and starts the demo shop if that is meant.
func (s *Suites) baseURL(suite *qa.Suite, given string) (string, error) {
	if isDemo(suite) && cmp.Or(strings.TrimSuffix(given, "/"), suite.BaseURL) == suite.BaseURL {
		return s.viewer.demo.serve(onAnyPort)
	}
	if given != "" {
		if err := agent.CheckURL(given); err != nil {
			return "", fault.Invalid(err)
		}
	}
	s.viewer.demo.serveIfMeant(cmp.Or(given, suite.BaseURL))
	return given, nil
}

func (play *suitePlay) admit(others []*suitePlay) error {
	switch {
	case slices.ContainsFunc(others, func(other *suitePlay) bool { return other.file == play.file }):
		return fault.Conflict("%s is already running; stop that run, or wait for it", play.file)
	case len(others) >= maxSuiteRuns:
		return fault.Conflict("%d suites are running, which is the most; stop one, or wait for it", maxSuiteRuns)
	}
	return nil
}

// perform plays the suite. Its files are only needed until the history has the logs.
func (play *suitePlay) perform(life context.Context, suite *qa.Suite, p *provider.Provider, opts qa.Options) (_ *qa.Report, err error) {
	if opts.Out, err = os.MkdirTemp("", "turnout-qa-"); err != nil {
		return nil, err
	}
	defer os.RemoveAll(opts.Out)
	opts.Watch = func(name string, a qa.Attempt, page *browser.Page) qa.Watcher { return play.watch(life, name, a, page) }
	opts.OnAttempt = func(name string, a qa.Attempt, last bool) {
		play.update(func() error {
			play.count(EndedAttempt{name, a, last})
			return errors.Join(play.judge(life, name, a, opts.Out), play.save(nil))
		})
	}
	report, err := (&QA{Suite: suite}).Run(life, play.viewer.chromium, p, opts)
	if report != nil {
		for _, signIn := range report.SignIns {
			for _, a := range signIn.Attempts {
				play.update(func() error { return play.judge(life, signIn.Name, a, opts.Out) })
			}
		}
	}
	return report, blame(life, err)
}

// update makes a change under the lock, and remembers if it failed.
func (play *suitePlay) update(change func() error) {
	play.mu.Lock()
	defer play.mu.Unlock()
	play.lost = cmp.Or(play.lost, change())
}

func (play *suitePlay) save(report *qa.Report) error {
	if report == nil {
		play.run.Seconds = time.Since(play.run.CreatedAt).Seconds()
	}
	if err := play.viewer.node.persist(func() error { return play.viewer.db.SaveSuiteRun(context.Background(), play.run, report) }); err != nil {
		return fmt.Errorf("saving results: %w", err)
	}
	play.viewer.node.publish(suiteRunNews, play.run.ID, play.run)
	return nil
}

func (play *suitePlay) count(ended EndedAttempt) {
	run, a := &play.run, ended.Attempt
	play.attempts, run.Usage = append(play.attempts, ended), run.Usage.Plus(a.Usage)
	if !ended.Last {
		return
	}
	run.Done++
	switch {
	case a.Error != "":
		run.Errors++
	case !a.Passed:
		run.Failed++
	default:
		run.Passed++
		if a.Course == qa.Healed {
			run.Healed++
		}
		if a.Retry > 0 {
			run.Flaky++
		}
	}
}

// conclude stores how the run ended, and its report if it has one.
func (play *suitePlay) conclude(report *qa.Report, early error) error {
	play.mu.Lock()
	defer play.mu.Unlock()
	run := &play.run
	if report != nil {
		run.Passed, run.Failed, run.Errors, run.Healed, run.Flaky = report.Passed, report.Failed, report.Errors, len(report.Healed), len(report.Flaky)
		run.Seconds, run.Usage = report.Seconds, report.Usage
		if early == nil && len(report.Problems) > 0 { // or it would look green where CI's would be red
			early = errors.New(strings.Join(report.Problems, "; "))
		}
	}
	run.Status, run.Error = finalStatus(cmp.Or(play.lost, early))
	return play.save(report)
}
